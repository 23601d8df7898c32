// Compiles the expressions of every screen, and lists those that the engine looks for.
#ifndef GDL_COMPILE_SCREENS_H
#define GDL_COMPILE_SCREENS_H
#include "gdl/load/messages.h"

void gdl_compile_screens(GdlLoader *loader); // After the trees.
#endif
