// Moves sleepers between memory and the host's records. Scripts cannot tell: an object in memory
// never refers to one that is paged out, and a search pages in what it finds.
//
// Objects whose kind or level the text lacks are kept in the same way, unseen. Failures stop the
// game.
#ifndef GAME_PAGING_PAGING_H
#define GAME_PAGING_PAGING_H
#include "game/paging/forms.h"

// page_in.c

// These bring in what the objects refer to as well. Numbers that are not paged out are passed over.
bool game_page_in(Game *game, const GameNumbers *numbers);
bool game_unpack_objects(Game *game, GamePackedList *objects); // Frees the list.
bool game_page_in_near_players(Game *game);

// As game_archive_datum and game_archive_scripts, but reading first brings in what they refer to.
void game_archive_held_datum(GameArchive *archive, GdlDatum *datum);
void game_archive_held_scripts(GameArchive *archive, GameObject *object);

// For a search, before it asks the objects in memory.
void game_page_in_within(Game *game, const GameSearch *search);
void game_page_in_nearest(Game *game, const GameSearch *search);
int64_t game_count_out_of_memory(Game *game, const GameSearch *search); // It has no flag.
bool game_may_find_paged(const Game *game, const GameSearch *search);

double game_distance_to_focus(const Game *game, int level, CoreVec3 point); // The nearest.
// How near a focus objects are kept in memory: within the radius, or `sight` times their size.
double game_kept_radius(const Game *game, int level);
double game_kept_sight(const Game *game);

// page_out.c
void game_page_out_far_sleepers(Game *game); // If there are many. Not while a tree is running.
#endif
