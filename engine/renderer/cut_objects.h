// Leaves out of a cutaway the objects and lights that stand outside its box.
#ifndef ENGINE_RENDERER_CUT_OBJECTS_H
#define ENGINE_RENDERER_CUT_OBJECTS_H
#include "core/base/arena.h"
#include "render/options.h"

// Each part of an object is kept whole or not at all, by its middle. The scene then points into
// the arena. False when out of memory.
bool engine_cut_objects(RenderScene *scene, CoreBox box, CoreArena *arena);
#endif
