// The sections of a saved game that have files of their own. save.c lists them all.
#ifndef GAME_SAVE_SECTIONS_H
#define GAME_SAVE_SECTIONS_H
#include "game/paging/forms.h"

// roster.c
void game_archive_objects(GameArchive *archive);
void game_archive_fixtures(GameArchive *archive);
void game_archive_hidden_parts(GameArchive *archive);
void game_archive_players_work(GameArchive *archive);
void game_archive_inventory(GameArchive *archive);

// levels.c

// For a section that lists the levels that have something. What it holds of a level that the text
// lacks is read into a spare while skimming, and kept as bytes.
void game_archive_each_level(GameArchive *archive, bool (*has_any)(const Game *, const GameLevel *),
                             void (*archive_level)(GameArchive *, GameLevel *));
void game_archive_levels(GameArchive *archive);

// matter.c
void game_archive_heat(GameArchive *archive);
void game_archive_rubble(GameArchive *archive);
#define GAME_PERCHES_SECTION "perches"
void game_archive_perches(GameArchive *archive);
bool game_has_perches(const Game *game);

// particles.c
void game_archive_particles(GameArchive *archive);
#endif
