// Rubble that has settled on an object is perched: it falls again when no object holds it up.
#ifndef GAME_COLLAPSE_PERCHES_H
#define GAME_COLLAPSE_PERCHES_H
#include "game/collapse/bystanders.h"
#include "game/collapse/support.h"

// Does the cell share a face with one of the set?
bool game_is_beside(const GameCellSet *set, CoreCell cell);

// Drops from `perched` the cells that are gone or supported, and moves to `disturbed` those whose
// piece touches no object that could hold it. False when out of memory.
bool game_review_perches(GameCellSet *perched, GameSupport *support, GameBystanders bystanders,
                         GameCellSet *disturbed);
#endif
