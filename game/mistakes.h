// The game's side of the warnings that its scripts get in play. Each is a part of a GdlHost.
#ifndef GAME_MISTAKES_H
#define GAME_MISTAKES_H
#include "gdl/behavior/machine.h"

bool game_has_name(void *context, GdlNaming naming, const GdlString *name);
void game_explain_name(void *context, GdlNaming naming, const GdlString *name, CoreError *cause);
void game_warn_at(void *context, GdlPlace place, const char *summary);
#endif
