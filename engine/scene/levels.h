// A game may be in several levels at once. The scene shows one, and keeps the others hidden, each
// with its landscape and edits. All are saved together.
#ifndef ENGINE_SCENE_LEVELS_H
#define ENGINE_SCENE_LEVELS_H
#include "engine/scene/scene.h"
#include "game/state/facts.h"

// Would engine_scene_hold_level close the level that is shown, to show this one?
bool engine_scene_must_replace_level(const EngineScene *scene, const GdlLevel *level);
// Opens it if need be, and keeps it open until it is released.
bool engine_scene_hold_level(EngineScene *scene, const GdlLevel *level, GameGround *ground,
                             CoreError *error);
void engine_scene_release_levels(EngineScene *scene,
                                 const Game *game); // Those it has left. NULL for all.
// One that is open, or else nothing changes. It closes none, so what reads the last stays sound.
void engine_scene_show_level(EngineScene *scene, const GdlLevel *level);
// The hidden ones that were released. Their edits go with the next save.
bool engine_scene_close_released_levels(EngineScene *scene, CoreError *error);
#endif
