// What a player is shown in place of a definition's name.
#ifndef GDL_BEHAVIOR_TITLES_H
#define GDL_BEHAVIOR_TITLES_H
#include "gdl/behavior/machine.h"

typedef struct {
    char text[256]; // A name of 127 bytes fits, with a space after each.
} GdlTitle;

// The "Title" of the first definition of this name that has one, or else the name in words:
// "IronPick" gives "Iron pick". What does not fit is cut off.
GdlTitle gdl_title_of(const GdlMachine *machine, const GdlString *name);
#endif
