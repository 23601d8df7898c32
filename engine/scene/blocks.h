// Minecraft's blocks in a scene, beyond those that its model was read with.
#ifndef ENGINE_SCENE_BLOCKS_H
#define ENGINE_SCENE_BLOCKS_H
#include "engine/scene/scene.h"

// Gives the blocks that the world's edits hold their boxes and tiles again.
bool engine_scene_restore_blocks(EngineScene *scene, CoreError *error);
// Finds the block that `text` starts with, as "minecraft:oak_stairs[facing=east]", and adds it to
// the palette. Only a colon may come next. `length` is 0 if it is no block, or the scene is not
// Minecraft's or has no world.
bool engine_scene_find_block(EngineScene *scene, const char *text, size_t *length,
                             CoreMaterialId *id, CoreError *error);
#endif
