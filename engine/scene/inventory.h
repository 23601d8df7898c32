// Which of a palette's materials a scene has any use for.
#ifndef ENGINE_SCENE_INVENTORY_H
#define ENGINE_SCENE_INVENTORY_H
#include "engine/scene/scene.h"

// By id. Set for each base, but for the blocks that a Minecraft save has added and that neither it
// nor the edits hold. Reads all of such a save. Freed with free(), and NULL when out of memory.
bool *engine_scene_inventory(const EngineScene *scene);
#endif
