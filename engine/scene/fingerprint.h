// Tells whether a part of a scene has changed, without reading its cells.
#ifndef ENGINE_SCENE_FINGERPRINT_H
#define ENGINE_SCENE_FINGERPRINT_H
#include "engine/scene/types.h"

// As vxk_world_fingerprint.
bool engine_scene_fingerprint(const EngineScene *scene, CoreBox box, uint64_t *fingerprint,
                              CoreError *error);
#endif
