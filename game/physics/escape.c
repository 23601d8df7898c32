#include "game/physics/escape.h"

#include "core/cells/grid.h"

#include <stdlib.h>

enum {
    // It looks this far in every direction, and then only straight up.
    NEAR_REACH = 6,
    FILLED_REACH = GAME_ESCAPE_REACH, // For a way through what has just been built.
    CLIMB = 256,
    MOST_SHIFTS = 2 * FILLED_REACH + 3,
    NUDGE = GAME_UNITS / 16,
    MOST_FILLINGS = 16,
};

enum { FRESH = 1, SEEN = 2, REACHED = 4 };

// The cells that a box can get to: the filling round it, and the open cells beside that.
typedef struct {
    GameTerrain *terrain;
    const GameSurroundings *around;
    GameExtent start;
    CoreBox box;
    uint8_t *marks;
    CoreCell *queue;
    size_t queued;
    bool was_filled;                        // By a fresh edit.
    CoreMaterialId fillings[MOST_FILLINGS]; // What the solid cells in its place are made of.
    int filling_count;
} Way;

static uint8_t *mark_of(const Way *way, CoreCell cell) {
    return &way->marks[core_grid_index(&(CoreGrid){.box = way->box}, cell)];
}

static bool is_solid(GameTerrain *terrain, CoreCell cell) {
    return game_terrain_find(terrain, core_box_cube(cell, 0), GAME_SOLID);
}

static bool is_filling(const Way *way, CoreMaterialId material) {
    for (int i = 0; i < way->filling_count; i++)
        if (way->fillings[i] == material) return true;
    return false;
}

static void enter(Way *way, CoreCell cell) {
    *mark_of(way, cell) |= SEEN | REACHED;
    way->queue[way->queued++] = cell;
}

static void enter_own_cell(Way *way, CoreCell cell) {
    enter(way, cell);
    if (!is_solid(way->terrain, cell)) return;
    CoreMaterialId material = game_terrain_material(way->terrain, cell);
    if (way->filling_count < MOST_FILLINGS && !is_filling(way, material))
        way->fillings[way->filling_count++] = material;
}

static void mark_fresh(Way *way, CoreCell cell) {
    if (!game_terrain_was_wall(way->terrain, cell)) *mark_of(way, cell) |= FRESH;
}

static void for_each_cell(Way *way, CoreBox box, void (*visit)(Way *, CoreCell)) {
    box = core_box_intersect(box, way->box);
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) visit(way, core_cell(x, y, z));
}

// Does a box meet an obstacle on the straight way to a place? One that it starts in is no wall.
static bool is_walled_off(const GameSurroundings *around, const GameExtent *box,
                          const GameExtent *goal) {
    const GameExtent both = game_extent_union(box, goal);
    for (size_t i = 0; i < around->obstacle_count; i++) {
        if (game_extent_overlap(&both, &around->obstacles[i].box) <= 0) continue;
        GameBlock wall = game_obstacle_block(&around->obstacles[i]), core = game_extent_block(box);
        CoreVec3 way = core_vec3_subtract(game_extent_block(goal).centre, core.centre);
        // At half its size it grazes no floor, and still passes no seam between two walls.
        core.half = core_vec3_scale(core.half, 0.5);
        GameCrossing crossing;
        if (game_blocks_cross(&wall, &core, way, 0, &crossing) && crossing.enters >= 0 &&
            crossing.enters < 1)
            return true;
    }
    return false;
}

// A thin obstacle may cut a cell in two, so the way is through the part nearest to the start.
static GameExtent gate_of(const Way *way, CoreCell cell) {
    const int64_t half = GAME_UNITS / 64;
    GameExtent gate;
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = game_cell_units(cell.at[axis]);
        int64_t middle = (way->start.low[axis] + way->start.high[axis]) / 2;
        gate.low[axis] = game_greatest(low, game_least(middle - half, low + GAME_UNITS - 2 * half));
        gate.high[axis] = gate.low[axis] + 2 * half;
    }
    return gate;
}

static bool can_pass(const Way *way, CoreCell from, CoreCell to) {
    if (way->around->obstacle_count == 0) return true;
    GameExtent first = gate_of(way, from), second = gate_of(way, to);
    return !is_walled_off(way->around, &first, &second);
}

static void try_cell(Way *way, CoreCell from, CoreCell cell) {
    if (!core_box_contains(way->box, cell) || *mark_of(way, cell) & SEEN ||
        !can_pass(way, from, cell))
        return;
    *mark_of(way, cell) |= SEEN;
    if (!is_solid(way->terrain, cell))
        *mark_of(way, cell) |= REACHED;
    else if ((!way->was_filled || *mark_of(way, cell) & FRESH) &&
             is_filling(way, game_terrain_material(way->terrain, cell)))
        enter(way, cell);
}

static void flood(Way *way, CoreBox own) {
    const CoreBacklog fresh = game_terrain_fresh_edits(way->terrain);
    for (int i = 0; way->was_filled && i < fresh.count; i++)
        for_each_cell(way, core_backlog_box(&fresh, i), mark_fresh);
    for_each_cell(way, own, enter_own_cell);
    for (size_t next = 0; next < way->queued; next++)
        for (int face = 0; face < 6; face++) {
            CoreCell cell = way->queue[next];
            cell.at[face / 2] += face & 1 ? 1 : -1;
            try_cell(way, way->queue[next], cell);
        }
}

static bool is_free(const GameExtent *box, GameTerrain *terrain) {
    CoreBox cells = game_extent_cells(box);
    return core_box_equal(core_box_intersect(cells, core_box_world()), cells) &&
           !(game_terrain_has_relief(terrain) ? game_relief_traps(terrain, box, NULL)
                                              : game_terrain_find(terrain, cells, GAME_SOLID));
}

static bool is_open_to(const GameSurroundings *around, const GameExtent *start,
                       const GameExtent *box) {
    for (size_t i = 0; i < around->obstacle_count; i++)
        if (game_obstacle_overlaps(&around->obstacles[i], box) &&
            !game_obstacle_overlaps(&around->obstacles[i], start))
            return false;
    return !is_walled_off(around, start, box);
}

static bool is_on_way(const Way *way, const GameExtent *box) {
    CoreBox cells = core_box_intersect(game_extent_cells(box), way->box);
    for (int32_t y = cells.low.y; y < cells.high.y; y++)
        for (int32_t z = cells.low.z; z < cells.high.z; z++)
            for (int32_t x = cells.low.x; x < cells.high.x; x++)
                if (*mark_of(way, core_cell(x, y, z)) & REACHED) return true;
    return false;
}

// The least shift, of up to a cell, that frees the box along this axis alone. Or else 0.
static int64_t way_out_of_relief(const GameExtent *box, GameTerrain *terrain, int axis, int sign) {
    GameExtent moved = *box;
    for (int tries = 0; tries < GAME_UNITS / NUDGE; tries++) {
        game_extent_shift(&moved, axis, (int64_t)sign * NUDGE);
        if (!is_free(&moved, terrain)) continue;
        game_extent_sweep(&moved, &(GameSurroundings){.terrain = terrain}, axis,
                          (int64_t)-sign * NUDGE);
        return moved.low[axis] - box->low[axis];
    }
    return 0;
}

// At the nearest free place, each axis has either not moved, or has just cleared a face. Returns
// the count.
static int list_shifts(const GameExtent *box, GameTerrain *terrain, int axis, int reach,
                       int64_t *shifts) {
    int64_t forward = GAME_UNITS - (box->low[axis] & (GAME_UNITS - 1));
    int64_t back = GAME_UNITS - (-box->high[axis] & (GAME_UNITS - 1));
    *shifts++ = 0;
    for (int32_t cells = 0; cells < reach; cells++) {
        *shifts++ = forward + game_cell_units(cells);
        *shifts++ = -back - game_cell_units(cells);
    }
    if (!game_terrain_has_relief(terrain)) return 2 * reach + 1;
    *shifts++ = way_out_of_relief(box, terrain, axis, 1);
    *shifts = way_out_of_relief(box, terrain, axis, -1);
    return 2 * reach + 3;
}

// To the nearest free place, which must be on the way unless that is NULL.
static bool move_to_nearest(GameExtent *box, const GameSurroundings *around, int reach,
                            const Way *way) {
    int64_t shifts[3][MOST_SHIFTS];
    int count = 0;
    for (int axis = 0; axis < 3; axis++)
        count = list_shifts(box, around->terrain, axis, reach, shifts[axis]);
    const bool heeds_barriers = (way || reach == 1) && game_terrain_has_relief(around->terrain);
    const GameExtent start = *box;
    const int64_t too_far = game_cell_units(reach) * game_cell_units(reach) + 1;
    int64_t nearest = too_far;
    // Y is innermost, so that straight up wins a tie.
    for (int index = 0; index < count * count * count; index++) {
        int64_t shift[3] = {shifts[0][index / count % count], shifts[1][index % count],
                            shifts[2][index / count / count]};
        int64_t squared = shift[0] * shift[0] + shift[1] * shift[1] + shift[2] * shift[2];
        if (squared >= nearest) continue;
        GameExtent moved = start;
        for (int axis = 0; axis < 3; axis++) game_extent_shift(&moved, axis, shift[axis]);
        if (!is_free(&moved, around->terrain) || (way && !is_on_way(way, &moved)) ||
            !is_open_to(around, &start, &moved) ||
            (heeds_barriers && game_relief_parts(around->terrain, &start, &moved)))
            continue;
        nearest = squared;
        *box = moved;
    }
    return nearest < too_far;
}

static bool leave_by_a_way(GameExtent *box, const GameSurroundings *around, int reach,
                           bool was_filled) {
    CoreBox own = game_extent_cells(box);
    Way way = {around->terrain, around, *box, core_box_grow(own, reach), .was_filled = was_filled};
    if (game_terrain_is_full(way.terrain, way.box)) return false;
    size_t volume = (size_t)core_box_volume(way.box);
    way.marks = calloc(volume, sizeof *way.marks);
    way.queue = malloc(volume * sizeof *way.queue);
    bool has_left = way.marks && way.queue;
    if (has_left) {
        flood(&way, own);
        has_left = move_to_nearest(box, around, reach, &way);
    }
    free(way.marks);
    free(way.queue);
    return has_left;
}

static bool climb_out(GameExtent *box, GameTerrain *terrain) {
    const CoreCell start = game_extent_cells(box).low;
    for (int32_t y = start.y + 1; y <= start.y + CLIMB && y <= CORE_WORLD_MAX;) {
        GameExtent raised = *box;
        game_extent_shift(&raised, 1, game_cell_units(y) - raised.low[1]);
        // Asked once a brick, since in cells of several materials it saves nothing.
        bool may_skip = y == start.y + 1 || y % CORE_BLOCK_SIDE == 0;
        CoreBox node =
            may_skip ? game_terrain_solid_node(terrain, core_cell(start.x, y, start.z), GAME_SOLID)
                     : (CoreBox){0};
        if (core_box_is_empty(node) && is_free(&raised, terrain)) {
            *box = raised;
            return true;
        }
        y = core_box_is_empty(node) ? y + 1 : node.high.y;
    }
    return false;
}

bool game_extent_leave_cells(GameExtent *box, const GameSurroundings *around) {
    GameTerrain *terrain = around->terrain;
    const GameSurroundings bare = {.terrain = terrain};
    CoreBox own = game_extent_cells(box);
    bool was_filled = game_terrain_was_edited(terrain, own);
    bool has_air_near = !game_terrain_is_full(terrain, core_box_grow(own, NEAR_REACH));
    // No wall of cubes can lie between places that are a cell apart.
    return (has_air_near && (move_to_nearest(box, around, 1, NULL) ||
                             leave_by_a_way(box, around, NEAR_REACH, was_filled))) ||
           (was_filled && leave_by_a_way(box, around, FILLED_REACH, true)) ||
           (has_air_near && move_to_nearest(box, &bare, NEAR_REACH, NULL)) ||
           climb_out(box, terrain);
}

CoreBox game_extent_escape_cells(const GameExtent *box) {
    CoreBox cells = core_box_grow(game_extent_cells(box), FILLED_REACH);
    cells.high.y += CLIMB;
    return cells;
}
