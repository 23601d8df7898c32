// Opening and closing a player's screen.
#ifndef GAME_SCREENS_OPENING_H
#define GAME_SCREENS_OPENING_H
#include "game/state/state.h"

// NULL unless the text has a screen of that name which can be opened.
const GdlDefinition *game_find_screen(const Game *game, const char *name);

// In place of any other. If it is open already, only its arguments change.
void game_open_screen(Game *game, GamePlayer *player, const GdlDefinition *definition,
                      const GdlDatum arguments[GDL_MAX_OPENING_ARGUMENTS]);
bool game_close_screen(Game *game, GamePlayer *player); // False if none was open.

// The player's open screen, unless what it stands on has gone since the last tick. Or NULL.
const GameOpenScreen *game_lasting_screen(Game *game, const GamePlayer *player);

void game_forget_shown(const Game *game); // Something may have changed.
// The first step of a tick, even of a paused game: closes the screens that cannot last, and takes
// the buttons that open and close them.
void game_tend_screens(Game *game);
#endif
