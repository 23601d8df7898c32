// Checks a Screen definition, after all that it links to.
#ifndef GDL_CHECK_SCREENS_H
#define GDL_CHECK_SCREENS_H
#include "gdl/load/messages.h"

void gdl_check_screen(GdlLoader *loader, GdlEntry *entry);
#endif
