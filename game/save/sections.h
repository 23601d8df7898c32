// The sections of a saved game that have files of their own. save.c lists them all.
#ifndef GAME_SAVE_SECTIONS_H
#define GAME_SAVE_SECTIONS_H
#include "game/paging/forms.h"

// roster.c
void game_archive_objects(GameArchive *archive);
void game_archive_fixtures(GameArchive *archive);
void game_archive_hidden_parts(GameArchive *archive);
void game_archive_players_work(GameArchive *archive);
bool game_has_unknown_makers(const Game *game);
void game_archive_unknown_makers(GameArchive *archive);
void game_guess_makers(Game *game); // For a save that does not say what the player placed.

// players.c
void game_archive_players(GameArchive *archive);     // Who they are, which the objects need.
void game_archive_whereabouts(GameArchive *archive); // Their names and levels, and who is away.
bool game_needs_whereabouts(const Game *game);
void game_archive_belongings(GameArchive *archive); // What the next five leave out.
void game_archive_controls(GameArchive *archive, GamePlayer *player);
void game_archive_inventory(GameArchive *archive, GamePlayer *player);
void game_archive_hud(GameArchive *archive, GamePlayer *player);
void game_archive_prompts(GameArchive *archive, GamePlayer *player);
void game_archive_exile(GameArchive *archive, GamePlayer *player);
void game_settle_exiles(Game *game); // Once all is read.

// levels.c

// For a section that lists the levels that have something. What it holds of a level that the text
// lacks is read into a spare while skimming, and kept as bytes.
void game_archive_each_level(GameArchive *archive, bool (*has_any)(const Game *, const GameLevel *),
                             void (*archive_level)(GameArchive *, GameLevel *));
// Is such a section needed?
bool game_any_level_has(const Game *game, const char *section,
                        bool (*has_any)(const Game *, const GameLevel *));
void game_archive_levels(GameArchive *archive);

// stages.c
void game_archive_touches(GameArchive *archive);
void game_archive_stages(GameArchive *archive); // What is kept of the live levels but the main one.
bool game_has_other_stages(const Game *game);

// matter.c
void game_archive_cell_set(GameArchive *archive, GameCellSet *set);
void game_archive_heat(GameArchive *archive);
void game_archive_rubble(GameArchive *archive);
#define GAME_PERCHES_SECTION "perches"
void game_archive_perches(GameArchive *archive);
bool game_has_perches(const Game *game);
#define GAME_CARGO_SECTION "cargo"
void game_archive_cargo(GameArchive *archive); // Loose cells, and what falling ones hold.
bool game_has_cargo(const Game *game);
#define GAME_CRACKS_SECTION "cracks"
void game_archive_cracks(GameArchive *archive);
bool game_has_cracks(const Game *game);

// cells.c
#define GAME_CELLS_SECTION "cells"
void game_archive_cells(GameArchive *archive);
bool game_has_cells(const Game *game);

// liquids.c
#define GAME_LIQUIDS_SECTION "liquids"
void game_archive_liquids(GameArchive *archive);
bool game_has_stirring_liquids(const Game *game);

// resets.c
#define GAME_RESETS_SECTION "resets"
void game_archive_resets(GameArchive *archive);
bool game_has_resets(const Game *game);

// screens.c
void game_archive_screens(GameArchive *archive);
bool game_has_screens(const Game *game);

// particles.c
void game_archive_particles(GameArchive *archive);
#endif
