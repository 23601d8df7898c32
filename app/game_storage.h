// Keeps a game in its scene's world.
#ifndef APP_GAME_STORAGE_H
#define APP_GAME_STORAGE_H
#include "app/world.h"
#include "game/game.h"

GameStorage app_game_storage(AppScene *scene);
bool app_stage_game(AppScene *scene, Game *game, CoreError *error);
// For a world of format 1, and a scene of the text that it holds.
bool app_migrate_game(AppScene *scene, CoreError *error);
#endif
