// The files of built-ins. A new file is one row of table.c.
#ifndef GAME_CALLS_TABLE_H
#define GAME_CALLS_TABLE_H
#include "gdl/behavior/machine.h"

extern const GdlHostCall *const game_calls[]; // As GdlHost takes them.
#endif
