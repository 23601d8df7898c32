// A game's part of its zip: the files that it reads, and no others.
#ifndef APP_PACK_GAME_FILES_H
#define APP_PACK_GAME_FILES_H
#include "app/pack/zip.h"

// `inputs` has all that opening the game at `path` read. `scenes` is the folder of the library.
void app_pack_game(AppZip *zip, const char *path, const CoreManifest *inputs, const char *scenes);
#endif
