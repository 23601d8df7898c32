// Keeps a game in its scene's world.
#ifndef ENGINE_SCENE_GAME_STORAGE_H
#define ENGINE_SCENE_GAME_STORAGE_H
#include "engine/scene/scene.h"
#include "game/game.h"

GameStorage engine_game_storage(EngineScene *scene);
bool engine_stage_game(EngineScene *scene, Game *game, CoreError *error);
// For a world of format 1, and a scene of the text that it holds.
bool engine_migrate_game(EngineScene *scene, CoreError *error);
#endif
