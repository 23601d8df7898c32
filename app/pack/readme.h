// The note that tells a friend what to do with a packed game.
#ifndef APP_PACK_README_H
#define APP_PACK_README_H
#include "app/pack/zip.h"

void app_pack_readme(AppZip *zip, const char *name, bool is_for_windows);
#endif
