// The state of a game, as `run` prints it: see docs/commands.md.
#ifndef APP_CLI_GAME_REPORT_H
#define APP_CLI_GAME_REPORT_H
#include "include/voxkiln.h"

bool app_print_game(VxkWorld *world, uint64_t hash, bool as_json, VxkError *error);
#endif
