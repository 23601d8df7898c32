#include "game/physics/extent.h"

#define WORLD_LOW game_cell_units(CORE_WORLD_MIN)
#define WORLD_HIGH game_cell_units(CORE_WORLD_MAX + 1)

GameExtent game_extent_of(const GameBody *body) {
    GameExtent box;
    for (int axis = 0; axis < 3; axis++) {
        double size = core_clamp_real(body->size.at[axis], 1.0 / 256, GAME_MAX_BODY_SIZE);
        int64_t half = game_to_units(size / 2);
        int64_t at = game_to_units(
            core_clamp_real(body->position.at[axis], CORE_WORLD_MIN, CORE_WORLD_MAX + 1));
        int64_t low = axis == 1 ? at : at - half;
        box.low[axis] = game_greatest(WORLD_LOW, game_least(low, WORLD_HIGH - 2 * half));
        box.high[axis] = box.low[axis] + 2 * half;
    }
    return box;
}

CoreVec3 game_extent_position(const GameExtent *box) {
    return core_vec3(game_from_units((box->low[0] + box->high[0]) / 2),
                     game_from_units(box->low[1]),
                     game_from_units((box->low[2] + box->high[2]) / 2));
}

// These two cut a length of travel, forward or back along the axis, to the first thing in the way.
static int64_t room_among_obstacles(const GameExtent *box, const GameSurroundings *around, int axis,
                                    bool forward, int64_t length) {
    for (size_t index = 0; index < around->obstacle_count; index++) {
        const GameExtent *other = &around->obstacles[index];
        int64_t gap =
            forward ? other->low[axis] - box->high[axis] : box->low[axis] - other->high[axis];
        if (gap >= 0 && gap < length && game_extent_depth(box, other, (axis + 1) % 3) > 0 &&
            game_extent_depth(box, other, (axis + 2) % 3) > 0)
            length = gap;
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

int64_t game_extent_sweep(GameExtent *box, const GameSurroundings *around, int axis,
                          int64_t distance) {
    bool forward = distance > 0;
    int64_t length =
        room_among_obstacles(box, around, axis, forward, forward ? distance : -distance);
    length = room_among_cells(box, around->terrain, axis, forward, length);
    game_extent_shift(box, axis, forward ? length : -length);
    return forward ? length : -length;
}

static void leave_obstacle(GameExtent *box, const GameSurroundings *around,
                           const GameExtent *obstacle) {
    const GameExtent start = *box;
    int64_t shortest = INT64_MAX;
    for (int way = 0; way < 6; way++) {
        int axis = (way + 1) % 3; // Up comes first.
        int64_t length = way < 3 ? obstacle->high[axis] - start.low[axis]
                                 : start.high[axis] - obstacle->low[axis];
        int64_t distance = way < 3 ? length : -length;
        GameExtent moved = start;
        if (length >= shortest || game_extent_sweep(&moved, around, axis, distance) != distance)
            continue;
        shortest = length;
        *box = moved;
    }
}

void game_extent_leave_obstacles(GameExtent *box, const GameSurroundings *around) {
    for (size_t index = 0; index < around->obstacle_count; index++)
        if (game_extent_overlap(box, &around->obstacles[index]) > 0)
            leave_obstacle(box, around, &around->obstacles[index]);
}
