// A game moves liquids tick by tick. With no game, they come to rest at once when they are asked
// to.
#ifndef ENGINE_SCENE_LIQUIDS_H
#define ENGINE_SCENE_LIQUIDS_H
#include "core/base/error.h"
#include "engine/scene/types.h"

// For any scene. Call it after edits and before showing the cells; a save does too. It does nothing
// while a game runs, or if nothing was edited. Otherwise it is an edit: nothing may be reading.
bool engine_scene_settle_liquids(EngineScene *scene, CoreError *error);

bool engine_watch_liquids(EngineScene *scene, CoreError *error); // Once its edits are open.
bool engine_hand_liquids_to_game(EngineScene *scene, CoreError *error);
#endif
