// Boxes in fixed point, and how they slide until they meet something. Integers make contact exact:
// a box rests on a face with no gap, and no tolerance is needed anywhere. Internal to physics.
#ifndef GAME_PHYSICS_EXTENT_H
#define GAME_PHYSICS_EXTENT_H
#include "game/physics/body.h"

// With 31 bits for the cell, a position and the half of one still fit a double's 53.
enum { GAME_UNIT_BITS = 20, GAME_UNITS = 1 << GAME_UNIT_BITS };

typedef struct {
    int64_t low[3], high[3];
} GameExtent;

// What can stop a box.
typedef struct {
    GameTerrain *terrain;
    const GameExtent *obstacles; // The static bodies within reach.
    size_t obstacle_count;
} GameSurroundings;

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

static inline CoreBox game_extent_cells(const GameExtent *box) {
    return (CoreBox){core_cell(game_floor_cell(box->low[0]), game_floor_cell(box->low[1]),
                               game_floor_cell(box->low[2])),
                     core_cell(game_ceiling_cell(box->high[0]), game_ceiling_cell(box->high[1]),
                               game_ceiling_cell(box->high[2]))};
}
static inline void game_extent_shift(GameExtent *box, int axis, int64_t distance) {
    box->low[axis] += distance;
    box->high[axis] += distance;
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

// Always inside the world, and within the limits of size.
GameExtent game_extent_of(const GameBody *body);
CoreVec3 game_extent_position(const GameExtent *box);

// Moves the box along an axis as far as it can go, up to `distance`. Returns how far that was.
int64_t game_extent_sweep(GameExtent *box, const GameSurroundings *around, int axis,
                          int64_t distance);
// Moves a box that is in solid cells to the nearest free place. False if none is within reach.
bool game_extent_leave_cells(GameExtent *box, GameTerrain *terrain);
CoreBox game_extent_escape_cells(const GameExtent *box); // All that it looks at for that.
// Sweeps it out of each obstacle that it overlaps, by the shortest way that is open.
void game_extent_leave_obstacles(GameExtent *box, const GameSurroundings *around);

// game_body_step among obstacles. *box starts as the body's extent, and follows it. *from is where
// it set out, once it was free.
void game_body_move(GameBody *body, GameExtent *box, GameExtent *from,
                    const GameSurroundings *around, double gravity);
// No step moves the body further than this, unless it starts inside something.
double game_body_reach(const GameBody *body, double gravity);
#endif
