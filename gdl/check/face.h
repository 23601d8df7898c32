// Checks the Game definition.
#ifndef GDL_CHECK_FACE_H
#define GDL_CHECK_FACE_H
#include "gdl/load/loader.h"

void gdl_check_face(GdlLoader *loader); // If the game has one.
#endif
