// The state of a game, as `run` prints it: see docs/commands.md.
#ifndef APP_GAME_REPORT_H
#define APP_GAME_REPORT_H
#include "app/json.h"
#include "game/game.h"

json_t *app_game_to_json(const Game *game, int64_t ticks, const char *hash); // NULL: out of memory.
void app_print_game(const Game *game, int64_t ticks, const char *hash);
#endif
