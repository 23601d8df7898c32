// The saved form of the players' displays. A game that has none leaves the section out.
#ifndef GAME_SAVE_DISPLAYS_H
#define GAME_SAVE_DISPLAYS_H
#include "game/records/archive.h"

bool game_has_displays(const Game *game);
void game_archive_displays(GameArchive *archive);
#endif
