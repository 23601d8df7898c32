#include "game/physics/climb.h"

#include <stdlib.h>

enum {
    // Slopes are taken so much at a time, so that a fast body clears no more than a slow one.
    SLOPE_STRETCH = GAME_UNITS / 16,
    MOST_LEDGES = 4, // In one move.
};

static int64_t with_sign_of(int64_t distance, int64_t length) {
    return distance > 0 ? length : -length;
}

// Sets down a box that was raised, no lower than it was, and takes that place.
static void come_down(GameClimb *climb, GameExtent raised) {
    game_extent_sweep(&raised, climb->around, 1, climb->box->low[1] - raised.low[1]);
    *climb->box = raised;
}

static int64_t go_up_slope(GameClimb *climb, int axis, int64_t distance) {
    const int64_t length = game_least(llabs(distance), SLOPE_STRETCH);
    GameExtent raised = *climb->box;
    GameContact met;
    game_extent_sweep(&raised, climb->around, 1, climb->up * GAME_STEEPEST_SLOPE * (length + 1));
    const int64_t moved =
        game_extent_sweep_to(&raised, climb->around, axis, with_sign_of(distance, length), &met);
    if (moved == 0 || (llabs(moved) < length && met.kinds & GAME_MET_SLOPE)) return 0;
    come_down(climb, raised);
    return moved;
}

// Smooth ground has no edges, so a ledge is where there is room to go on for a cell.
static bool is_ledge(const GameClimb *climb, GameExtent raised, int axis, int64_t distance) {
    const int64_t cell = with_sign_of(distance, GAME_UNITS);
    return game_extent_sweep(&raised, climb->around, axis, cell) == cell;
}

// Tries the move from each height that might clear what is in the way, lowest first.
static int64_t go_up_ledge(GameClimb *climb, int axis, int64_t distance, GameContact met) {
    const int up = climb->up;
    const int64_t highest = game_foot(climb->box, up) + climb->step;
    const bool is_smooth = met.kinds & GAME_MET_SMOOTH;
    GameExtent raised = *climb->box;
    while (game_foot(&raised, up) < highest && !(met.kinds & GAME_MET_BARRIER)) {
        const int64_t height = game_foot(&raised, up);
        int64_t next = game_least(game_cell_units(game_floor_cell(height) + 1), highest);
        if (met.kinds & GAME_MET_SHAPE) next = game_least(next, game_head(&met.shape, up));
        if (game_extent_sweep(&raised, climb->around, 1, up * (next - height)) == 0) break;
        if (is_smooth && !is_ledge(climb, raised, axis, distance)) {
            met.kinds = 0;
            continue;
        }
        const int64_t moved = game_extent_sweep_to(&raised, climb->around, axis, distance, &met);
        if (moved == 0) continue;
        const int64_t before = climb->box->low[1];
        come_down(climb, raised);
        climb->lifted += climb->box->low[1] - before;
        return moved;
    }
    return 0;
}

// Within a cell there can be one ledge of cubes, but several of shapes.
int64_t game_extent_climb(GameClimb *climb, int axis, int64_t distance, GameContact met) {
    int64_t left = distance;
    for (int ledges = 0; left != 0 && ledges < MOST_LEDGES;) {
        int64_t moved = met.kinds & GAME_MET_SLOPE ? go_up_slope(climb, axis, left) : 0;
        if (moved == 0) {
            moved = go_up_ledge(climb, axis, left, met);
            ledges++;
        }
        left -= moved;
        if (moved == 0 || left == 0 || !met.kinds) break;
        left -= game_extent_sweep_to(climb->box, climb->around, axis, left, &met);
    }
    return distance - left;
}

int64_t game_extent_stride(GameClimb *climb, int axis, int64_t distance) {
    GameContact met;
    const int64_t moved = game_extent_sweep_to(climb->box, climb->around, axis, distance, &met);
    return moved + game_extent_climb(climb, axis, distance - moved, met);
}

// False if nothing is so near below it.
static bool sink(const GameClimb *climb, GameExtent *box, int64_t depth, bool *is_on_slope) {
    GameContact met;
    if (llabs(game_extent_sweep_to(box, climb->around, 1, -climb->up * depth, &met)) == depth)
        return false;
    *is_on_slope = met.kinds & GAME_MET_SLOPE;
    return true;
}

bool game_extent_keep_to_slope(const GameClimb *climb, const GameExtent *start) {
    GameExtent lowered = *climb->box, before = *start;
    const int64_t way =
        llabs(lowered.low[0] - start->low[0]) + llabs(lowered.low[2] - start->low[2]);
    bool is_on_slope = false;
    if (!sink(climb, &lowered, GAME_STEEPEST_SLOPE * (way + 1), &is_on_slope)) return false;
    if (!is_on_slope) sink(climb, &before, 1, &is_on_slope);
    if (is_on_slope) *climb->box = lowered;
    return is_on_slope;
}
