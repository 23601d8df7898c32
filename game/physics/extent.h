// Boxes in fixed point, and how they slide until they meet something. Integers make contact exact:
// a box rests on a face with no gap, and no tolerance is needed anywhere. Internal to physics.
#ifndef GAME_PHYSICS_EXTENT_H
#define GAME_PHYSICS_EXTENT_H
#include "game/physics/block.h"
#include "game/physics/terrain.h"

#include <string.h>

// With 31 bits for the cell, a position and the half of one still fit a double's 53.
enum { GAME_UNIT_BITS = 20, GAME_UNITS = 1 << GAME_UNIT_BITS };

typedef struct {
    int64_t low[3], high[3];
} GameExtent;

// A face aslant lies between units, so a box stops a little short of it, and counts as inside only
// when it is this far in, in cells.
#define GAME_SKIN (4.0 / GAME_UNITS)

// A static body.
typedef struct {
    GameExtent box;
    const GameBody *aslant; // NULL if it fills the box.
} GameObstacle;

// What can stop a box.
typedef struct {
    GameTerrain *terrain;
    const GameObstacle *obstacles; // The static bodies within reach.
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

// Inside the world, and within the limits of size, until it is turned. Then it is the box round it.
GameExtent game_extent_of(const GameBody *body);
CoreVec3 game_extent_position(const GameExtent *box);
GameBlock game_extent_block(const GameExtent *box);

static inline GameObstacle game_obstacle_of(const GameBody *body, GameExtent box) {
    return (GameObstacle){box, game_body_is_aslant(body) ? body : NULL};
}
GameBlock game_obstacle_block(const GameObstacle *obstacle);
bool game_obstacle_overlaps(const GameObstacle *obstacle, const GameExtent *box);
// How far the box must go along an axis to be out of an obstacle that it overlaps.
int64_t game_obstacle_way_out(const GameObstacle *obstacle, const GameExtent *box, int axis,
                              bool forward);

// Moves the box along an axis as far as it can go, up to `distance`. Returns how far that was.
int64_t game_extent_sweep(GameExtent *box, const GameSurroundings *around, int axis,
                          int64_t distance);
// If it is up against a face that is aslant, it goes along that by its share of a level way.
void game_extent_slide(GameExtent *box, const GameSurroundings *around, CoreVec3 way);
// Sweeps it out by the shortest way that is open, but not towards `barred`. False if there is none.
bool game_extent_leave_obstacle(GameExtent *box, const GameSurroundings *around,
                                const GameObstacle *obstacle, CoreVec3 barred);
void game_extent_leave_obstacles(GameExtent *box, const GameSurroundings *around); // Any way.
#endif
