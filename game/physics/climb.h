// How a box that walks gets up slopes and ledges, and keeps to a slope that falls away. Internal to
// physics.
#ifndef GAME_PHYSICS_CLIMB_H
#define GAME_PHYSICS_CLIMB_H
#include "game/physics/extent.h"

enum { GAME_STEEPEST_SLOPE = 2 }; // Its rise, for each cell along x or z.

typedef struct {
    GameExtent *box;
    const GameSurroundings *around;
    int up;         // 1, or -1 if it falls upwards.
    int64_t step;   // The highest ledge above its feet that it takes.
    int64_t lifted; // Grows by the ledges that it has taken, along y.
} GameClimb;

static inline int64_t game_step_units(const GameBody *body) {
    return game_to_units(core_clamp_real(body->step_height, 0, GAME_MAX_STEP_HEIGHT));
}

// Goes on with the rest of a level move of up to a cell, which has met this. Each returns how far
// it went.
int64_t game_extent_climb(GameClimb *climb, int axis, int64_t distance, GameContact met);
int64_t game_extent_stride(GameClimb *climb, int axis, int64_t distance); // A whole such move.

// For a box that stood at `start`, and is now in the air: puts it down if that is because of a
// slope, and not an edge.
bool game_extent_keep_to_slope(const GameClimb *climb, const GameExtent *start);
#endif
