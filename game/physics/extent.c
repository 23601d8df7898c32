#include "game/physics/extent.h"

static GameExtent turned(GameExtent box, const GameTurn *turn) {
    GameBlock block = game_extent_block(&box);
    block.cosine = turn->cosine;
    block.sine = turn->sine;
    for (int axis = 0; axis < 3; axis += 2) {
        int64_t half = game_to_units(game_block_reach(&block, core_vec3(axis == 0, 0, axis == 2)));
        int64_t middle = (box.low[axis] + box.high[axis]) / 2 +
                         game_to_units(axis == 0 ? turn->swing_x : turn->swing_z);
        box.low[axis] = middle - half;
        box.high[axis] = middle + half;
    }
    return box;
}

GameExtent game_extent_of(const GameBody *body) {
    GameExtent box;
    for (int axis = 0; axis < 3; axis++) {
        double size = core_clamp_real(body->size.at[axis], 1.0 / 256, GAME_MAX_BODY_SIZE);
        int64_t half = game_to_units(size / 2);
        int64_t at = game_to_units(
            core_clamp_real(body->position.at[axis], CORE_WORLD_MIN, CORE_WORLD_MAX + 1));
        int64_t low = axis == 1 ? at : at - half;
        box.low[axis] = game_greatest(GAME_WORLD_LOW, game_least(low, GAME_WORLD_HIGH - 2 * half));
        box.high[axis] = box.low[axis] + 2 * half;
    }
    return body->is_turned ? turned(box, &body->turn) : box;
}

CoreVec3 game_extent_position(const GameExtent *box) {
    return core_vec3(game_from_units((box->low[0] + box->high[0]) / 2),
                     game_from_units(box->low[1]),
                     game_from_units((box->low[2] + box->high[2]) / 2));
}

GameBlock game_extent_block(const GameExtent *box) {
    GameBlock block = {.cosine = 1};
    for (int axis = 0; axis < 3; axis++) {
        block.centre.at[axis] = game_from_units(box->low[axis] + box->high[axis]) / 2;
        block.half.at[axis] = game_from_units(box->high[axis] - box->low[axis]) / 2;
    }
    return block;
}

GameBlock game_obstacle_block(const GameObstacle *obstacle) {
    return obstacle->aslant ? game_block_of(obstacle->aslant) : game_extent_block(&obstacle->box);
}

// Seen from above, and in cells along the axis. Heights are exact, and are left to the boxes.
static bool cross_aslant(const GameObstacle *obstacle, const GameExtent *box, int axis, double sign,
                         double margin, GameCrossing *crossing) {
    GameBlock standing = game_block_of(obstacle->aslant), moving = game_extent_block(box);
    moving.centre.y = standing.centre.y;
    CoreVec3 way = core_vec3(axis == 0 ? sign : 0, 0, axis == 2 ? sign : 0);
    return game_blocks_cross(&standing, &moving, way, margin, crossing);
}

static bool is_in_line_with(const GameObstacle *obstacle, const GameExtent *box) {
    return !obstacle->aslant || cross_aslant(obstacle, box, 1, 0, -GAME_SKIN, &(GameCrossing){0});
}

bool game_obstacle_overlaps(const GameObstacle *obstacle, const GameExtent *box) {
    return game_extent_overlap(box, &obstacle->box) > 0 && is_in_line_with(obstacle, box);
}

// How far the box must go along an axis to be out of an obstacle that it overlaps.
static int64_t way_out(const GameObstacle *obstacle, const GameExtent *box, int axis,
                       bool forward) {
    GameCrossing crossing;
    if (obstacle->aslant && axis != 1 &&
        cross_aslant(obstacle, box, axis, forward ? 1 : -1, 0, &crossing))
        return game_to_units(crossing.leaves) + 1;
    return forward ? obstacle->box.high[axis] - box->low[axis]
                   : box->high[axis] - obstacle->box.low[axis];
}

// Negative if it is not in the way.
static int64_t gap_to_aslant(const GameObstacle *obstacle, const GameExtent *box, int axis,
                             bool forward) {
    GameCrossing crossing;
    if (!cross_aslant(obstacle, box, axis, forward ? 1 : -1, -GAME_SKIN, &crossing) ||
        crossing.enters < 0)
        return -1;
    cross_aslant(obstacle, box, axis, forward ? 1 : -1, 0, &crossing);
    return (int64_t)(fmax(crossing.enters, 0) * GAME_UNITS);
}

// These two cut a length of travel, forward or back along the axis, to the first thing in the way.
static int64_t room_among_obstacles(const GameExtent *box, const GameSurroundings *around, int axis,
                                    bool forward, int64_t length) {
    for (size_t index = 0; index < around->obstacle_count; index++) {
        const GameObstacle *obstacle = &around->obstacles[index];
        const GameExtent *other = &obstacle->box;
        int64_t gap =
            forward ? other->low[axis] - box->high[axis] : box->low[axis] - other->high[axis];
        if (gap >= length || game_extent_depth(box, other, (axis + 1) % 3) <= 0 ||
            game_extent_depth(box, other, (axis + 2) % 3) <= 0)
            continue;
        if (obstacle->aslant && axis != 1) gap = gap_to_aslant(obstacle, box, axis, forward);
        if (gap >= 0 && gap < length && (axis != 1 || is_in_line_with(obstacle, box))) length = gap;
    }
    return length;
}

static int64_t room_among_cells(const GameExtent *box, GameTerrain *terrain, int axis, bool forward,
                                int64_t length) {
    int64_t gap = (forward ? -box->high[axis] : box->low[axis]) & (GAME_UNITS - 1);
    if (gap >= length) return length;
    CoreBox cells = game_extent_cells(box);
    int32_t layer = forward ? cells.high.at[axis] : cells.low.at[axis] - 1;
    for (; gap < length; gap += GAME_UNITS, layer += forward ? 1 : -1)
        if (layer < CORE_WORLD_MIN || layer > CORE_WORLD_MAX ||
            game_terrain_find(terrain, game_layer(cells, axis, layer), GAME_SOLID))
            return gap;
    return length;
}

int64_t game_extent_sweep_to(GameExtent *box, const GameSurroundings *around, int axis,
                             int64_t distance, GameContact *met) {
    bool forward = distance > 0;
    int64_t length =
        room_among_obstacles(box, around, axis, forward, forward ? distance : -distance);
    met->kinds = 0;
    if (!game_terrain_has_relief(around->terrain) ||
        !game_relief_cut(&(GameSweep){around->terrain, box, axis, forward, around->plan}, &length,
                         met))
        length = room_among_cells(box, around->terrain, axis, forward, length);
    game_extent_shift(box, axis, forward ? length : -length);
    return forward ? length : -length;
}

bool game_extent_leave_obstacle(GameExtent *box, const GameSurroundings *around,
                                const GameObstacle *obstacle, CoreVec3 barred) {
    const GameExtent start = *box;
    int64_t shortest = INT64_MAX;
    for (int way = 0; way < 6; way++) {
        int axis = (way + 1) % 3; // Up comes first.
        if (barred.at[axis] * (way < 3 ? 1 : -1) > 0) continue;
        int64_t length = way_out(obstacle, &start, axis, way < 3);
        int64_t distance = way < 3 ? length : -length;
        GameExtent moved = start;
        if (length >= shortest || game_extent_sweep(&moved, around, axis, distance) != distance)
            continue;
        shortest = length;
        *box = moved;
    }
    return shortest < INT64_MAX;
}

void game_extent_leave_obstacles(GameExtent *box, const GameSurroundings *around) {
    for (size_t index = 0; index < around->obstacle_count; index++)
        if (game_obstacle_overlaps(&around->obstacles[index], box))
            game_extent_leave_obstacle(box, around, &around->obstacles[index], core_vec3(0, 0, 0));
}

// The axis that leads away from the face comes first.
void game_extent_slide(GameExtent *box, const GameSurroundings *around, CoreVec3 way) {
    for (size_t index = 0; index < around->obstacle_count; index++) {
        const GameObstacle *obstacle = &around->obstacles[index];
        if (!obstacle->aslant || game_extent_depth(box, &obstacle->box, 1) <= 0) continue;
        GameBlock standing = game_block_of(obstacle->aslant), moving = game_extent_block(box);
        GameCrossing met;
        if (!game_blocks_cross(&standing, &moving, way, -GAME_SKIN, &met) || !met.is_by_face ||
            met.enters < 0 || met.enters * core_vec3_dot(way, met.normal) < -4 * GAME_SKIN)
            continue;
        CoreVec3 along =
            core_vec3_subtract(way, core_vec3_scale(met.normal, core_vec3_dot(way, met.normal)));
        int first = along.x * met.normal.x > 0 ? 0 : 2;
        game_extent_sweep(box, around, first, game_to_units(along.at[first]));
        game_extent_sweep(box, around, 2 - first, game_to_units(along.at[2 - first]));
        return;
    }
}
