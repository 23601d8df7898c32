// The layout of a packed game's folder, which also holds the program.
#ifndef APP_PACK_PACKED_H
#define APP_PACK_PACKED_H
#include "core/os/path.h"

#define APP_PACKED_GAME_FOLDER "game"
#define APP_PACKED_START                                                                           \
    "voxkiln-start.txt" // Its line is the name of the main file in that folder.

bool app_beside_program(const char *name, char path[PATH_MAX]);
bool app_find_packed_game(char path[PATH_MAX]); // False unless this program is part of one.
#endif
