// The program's part of a packed game: itself under the game's name, its libraries and their
// licences.
#ifndef APP_PACK_PROGRAM_H
#define APP_PACK_PROGRAM_H
#include "app/pack/zip.h"

// From the folder of the build for Windows, which is this program's own there.
void app_pack_windows_program(AppZip *zip, const char *name);
// From this program, as it is loaded.
void app_pack_linux_program(AppZip *zip, const char *name);
#endif
