// Checks a call of Screen.Open against the screen that it names. Any other call passes.
#ifndef GDL_CHECK_OPENINGS_H
#define GDL_CHECK_OPENINGS_H
#include "gdl/load/messages.h"

void gdl_check_opening(GdlLoader *loader, const GdlCall *call);
#endif
