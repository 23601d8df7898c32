// The state of a game, as `run` prints it: see docs/commands.md.
#ifndef APP_CLI_GAME_REPORT_H
#define APP_CLI_GAME_REPORT_H
#include "include/voxkiln.h"

#include <jansson.h>

// The JSON ends with the members of `more`, which may be NULL, and may have its own "players".
bool app_print_game(VxkWorld *world, uint64_t hash, bool as_json, json_t *more, VxkError *error);
#endif
