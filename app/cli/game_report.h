// The state of a game, as `run` prints it: see docs/commands.md.
#ifndef APP_CLI_GAME_REPORT_H
#define APP_CLI_GAME_REPORT_H
#include "app/cli/json.h"
#include "game/game.h"

AppStatus app_print_game_as_json(Game *game, int64_t ticks, const char *hash);
void app_print_game(Game *game, int64_t ticks, const char *hash);
#endif
