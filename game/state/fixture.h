// What an object keeps once it has been cells.
#ifndef GAME_STATE_FIXTURE_H
#define GAME_STATE_FIXTURE_H
#include "core/cells/grid.h"

enum { GAME_MAX_FIXTURE_CELLS = 512 }; // All are read again after an edit among them.

typedef struct {
    CoreBox box;                                 // Where it is cells, or last was.
    uint64_t owned[GAME_MAX_FIXTURE_CELLS / 64]; // A bit for each cell, as in a CoreGrid.
    bool is_cells, is_broken;
    int64_t next_use; // The tick from which a walker may use it again.
    uint64_t
        checked; // The source's count of changes when it was last looked at, plus 1. Not saved.
} GameFixture;

static inline bool game_fixture_owns_number(const GameFixture *fixture, size_t index) {
    return fixture->owned[index / 64] >> index % 64 & 1;
}

static inline bool game_fixture_owns(const GameFixture *fixture, CoreCell cell) {
    return fixture->is_cells && core_box_contains(fixture->box, cell) &&
           game_fixture_owns_number(fixture,
                                    core_grid_index(&(CoreGrid){.box = fixture->box}, cell));
}
#endif
