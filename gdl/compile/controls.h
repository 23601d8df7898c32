// Which buttons and axes a game reads, as far as its text tells.
#ifndef GDL_COMPILE_CONTROLS_H
#define GDL_COMPILE_CONTROLS_H
#include "gdl/behavior/program.h"

#define GDL_USE_BUTTON "Use" // The engine reads it, whatever the game does.

// From the least sure to the most.
typedef enum {
    GDL_UNREAD,
    GDL_PERHAPS_READ, // It could be a name that is worked out in play.
    GDL_READ,
} GdlReadership;

GdlReadership gdl_control_readership(const GdlProgram *program, const char *name, bool is_axis);
#endif
