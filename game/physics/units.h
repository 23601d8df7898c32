// Boxes in fixed point. Integers make contact exact: a box rests on a face with no gap, and no
// tolerance is needed anywhere. Internal to physics.
#ifndef GAME_PHYSICS_UNITS_H
#define GAME_PHYSICS_UNITS_H
#include "core/math/cell.h"

#include <string.h>

// With 31 bits for the cell, a position and the half of one still fit a double's 53.
enum { GAME_UNIT_BITS = 20, GAME_UNITS = 1 << GAME_UNIT_BITS };

typedef struct {
    int64_t low[3], high[3];
} GameExtent;

// To the nearest unit. `cells` must lie within the world's width of 0.
static inline int64_t game_to_units(double cells) {
    return ((int64_t)(cells * (2 * GAME_UNITS)) - (cells < 0) + 1) >> 1;
}
static inline double game_from_units(int64_t units) { return (double)units / GAME_UNITS; }
static inline int64_t game_cell_units(int32_t cell) { return (int64_t)cell * GAME_UNITS; }
static inline int32_t game_floor_cell(int64_t units) { return (int32_t)(units >> GAME_UNIT_BITS); }
static inline int32_t game_ceiling_cell(int64_t units) {
    return game_floor_cell(units + GAME_UNITS - 1);
}
static inline int64_t game_least(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t game_greatest(int64_t a, int64_t b) { return a > b ? a : b; }

#define GAME_WORLD_LOW game_cell_units(CORE_WORLD_MIN)
#define GAME_WORLD_HIGH game_cell_units(CORE_WORLD_MAX + 1)

static inline CoreBox game_extent_cells(const GameExtent *box) {
    return (CoreBox){core_cell(game_floor_cell(box->low[0]), game_floor_cell(box->low[1]),
                               game_floor_cell(box->low[2])),
                     core_cell(game_ceiling_cell(box->high[0]), game_ceiling_cell(box->high[1]),
                               game_ceiling_cell(box->high[2]))};
}
static inline GameExtent game_extent_of_cells(CoreBox cells) {
    GameExtent box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = game_cell_units(cells.low.at[axis]);
        box.high[axis] = game_cell_units(cells.high.at[axis]);
    }
    return box;
}
static inline bool game_extent_equal(const GameExtent *a, const GameExtent *b) {
    return memcmp(a, b, sizeof *a) == 0;
}
static inline void game_extent_shift(GameExtent *box, int axis, int64_t distance) {
    box->low[axis] += distance;
    box->high[axis] += distance;
}
static inline GameExtent game_extent_union(const GameExtent *a, const GameExtent *b) {
    GameExtent both;
    for (int axis = 0; axis < 3; axis++) {
        both.low[axis] = game_least(a->low[axis], b->low[axis]);
        both.high[axis] = game_greatest(a->high[axis], b->high[axis]);
    }
    return both;
}
// How far one must move along the axis to clear the other: 0 if they meet, and less if apart.
static inline int64_t game_extent_depth(const GameExtent *a, const GameExtent *b, int axis) {
    return game_least(a->high[axis] - b->low[axis], b->high[axis] - a->low[axis]);
}
// The least depth of the three axes.
static inline int64_t game_extent_overlap(const GameExtent *a, const GameExtent *b) {
    return game_least(game_extent_depth(a, b, 0),
                      game_least(game_extent_depth(a, b, 1), game_extent_depth(a, b, 2)));
}
// Heights that grow against gravity: `up` is 1, or -1 where things fall upwards.
static inline int64_t game_foot(const GameExtent *box, int up) {
    return up > 0 ? box->low[1] : -box->high[1];
}
static inline int64_t game_head(const GameExtent *box, int up) {
    return up > 0 ? box->high[1] : -box->low[1];
}
// One layer of a box's cells, which may lie outside it.
static inline CoreBox game_layer(CoreBox cells, int axis, int32_t layer) {
    cells.low.at[axis] = layer;
    cells.high.at[axis] = layer + 1;
    return cells;
}
#endif
