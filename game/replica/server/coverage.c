#include "game/replica/server/coverage.h"

#include "svo/edits/layer.h"

#include <stdlib.h>

enum {
    GROUND_REACH = 10,
    URGENT_REACH = 48, // Nearer cubes wait for nothing.
    PATCHED_REACH = 160,
    FEW_PIECES = 256,
    OUTLINE_LEVELS = 4,
    LEAST_OUTLINED_LEVEL = SVO_TILE_LEVEL + OUTLINE_LEVELS,
    // An outline will do from so many sides away, where its cells are a sixty-fourth of a radian.
    OUTLINE_SIDES = 4,
    SMALL_PATCH_BYTES = 64,
    BYTES_A_ROUND = 120,
    MOST_DEBT = 256 << 10, // So a guest that joins gets this much at once.
    PACKING = 4,           // What zstd makes of a cube's record, about.
    PLANNING_ROUNDS = 20,
    PLANNING_DISTANCE = 8,
    MOST_NODES = 1 << 18,
    PIECES_A_CUBE = 16, // The cost of looking at one.
};

void game_coverage_free(GameCoverage *coverage) {
    free(coverage->nodes.at);
    free(coverage->tasks.at);
    *coverage = (GameCoverage){0};
}

static double distance_to(CoreVec3 viewer, CoreBox box) {
    CoreVec3 gap;
    for (int axis = 0; axis < 3; axis++)
        gap.at[axis] =
            viewer.at[axis] - core_clamp_real(viewer.at[axis], box.low.at[axis], box.high.at[axis]);
    return core_vec3_length(gap);
}

static double side_of(SvoCube cube) { return (double)((int64_t)1 << cube.level); }

// Its children are as it was.
static bool split(GameCoverage *coverage, int32_t node) {
    int32_t first = coverage->free_nodes;
    if (first) {
        coverage->free_nodes = coverage->nodes.at[first].children;
    } else {
        first = coverage->nodes.count;
        coverage->lacks_memory |=
            !CORE_RESERVE(coverage->nodes.at, coverage->nodes.capacity, first + 8);
        if (coverage->lacks_memory) return false;
        coverage->nodes.count += 8;
    }
    for (int octant = 0; octant < 8; octant++)
        coverage->nodes.at[first + octant] = coverage->nodes.at[node];
    coverage->nodes.at[node].children = first;
    return true;
}

typedef struct {
    CoreVec3 viewer;
    CoreBox box;
    bool is_patched;
} Change;

// Of what the guest has whole, only a cube that is small for its distance is given up.
static void spoil(GameCoverage *coverage, const Change *change, int32_t node, SvoCube cube) {
    if (!coverage->nodes.at[node].children) {
        const GameCubeState state = coverage->nodes.at[node].state;
        if (state == GAME_CUBE_STALE || (state == GAME_CUBE_WHOLE && change->is_patched)) return;
        const CoreBox box = svo_cube_box(cube);
        const double distance = distance_to(change->viewer, box);
        if (state == GAME_CUBE_OUTLINED || cube.level == CORE_BLOCK_LEVEL ||
            side_of(cube) * OUTLINE_SIDES <= distance ||
            core_box_equal(core_box_intersect(box, change->box), box) || !split(coverage, node)) {
            coverage->nodes.at[node].state = GAME_CUBE_STALE;
            coverage->needs_plan_soon = true;
            coverage->needs_plan |= distance < URGENT_REACH;
            return;
        }
    }
    const CoreCell high = change->box.high;
    const int first = svo_cube_octant(cube, change->box.low);
    const int last = svo_cube_octant(cube, core_cell(high.x - 1, high.y - 1, high.z - 1));
    for (int octant = first; octant <= last; octant++)
        if ((octant & first) == first && (octant | last) == last)
            spoil(coverage, change, coverage->nodes.at[node].children + octant,
                  svo_cube_child(cube, octant));
}

bool game_coverage_follow(GameCoverage *coverage, CoreVec3 viewer, CoreBox box,
                          size_t patch_bytes) {
    if (coverage->nodes.count == 0 || core_box_is_empty(box)) return false;
    const bool is_near = distance_to(viewer, box) <= PATCHED_REACH;
    const bool is_patched =
        patch_bytes &&
        (is_near || (patch_bytes <= SMALL_PATCH_BYTES && coverage->debt < MOST_DEBT / 8));
    if (is_patched && !is_near) coverage->debt += (int64_t)patch_bytes;
    spoil(coverage, &(Change){viewer, box, is_patched}, 0, svo_world_cube());
    return is_patched;
}

// The urgent are below 0. Then all that the guest lacks gets an outline before much is refined.
static bool find_task(const GameCoverage *coverage, int32_t node, SvoCube cube,
                      GameCoverageTask *task) {
    const GameCubeState state = coverage->nodes.at[node].state;
    const double distance = distance_to(coverage->planned_at, svo_cube_box(cube));
    const double sides = distance / side_of(cube);
    *task =
        (GameCoverageTask){distance < URGENT_REACH ? distance - URGENT_REACH : sides, node, cube};
    if (state == GAME_CUBE_OUTLINED && task->rank >= 0) task->rank += 1;
    return state == GAME_CUBE_STALE || (state == GAME_CUBE_OUTLINED && sides < OUTLINE_SIDES);
}

// Joins the cubes that are whole, too.
static void plan_node(GameCoverage *coverage, int32_t node, SvoCube cube) {
    const int32_t children = coverage->nodes.at[node].children;
    GameCoverageTask task;
    if (!children) {
        if (find_task(coverage, node, cube, &task))
            coverage->lacks_memory |= !CORE_APPEND(coverage->tasks, task);
        return;
    }
    bool is_whole = true;
    for (int octant = 0; octant < 8; octant++) {
        plan_node(coverage, children + octant, svo_cube_child(cube, octant));
        const GameCoverageNode child = coverage->nodes.at[children + octant];
        is_whole &= !child.children && child.state == GAME_CUBE_WHOLE;
    }
    if (!is_whole) return;
    coverage->nodes.at[children].children = coverage->free_nodes;
    coverage->free_nodes = children;
    coverage->nodes.at[node] = (GameCoverageNode){0, GAME_CUBE_WHOLE};
}

static int compare_tasks(const void *first, const void *second) {
    const GameCoverageTask *a = first, *b = second;
    if (a->rank != b->rank) return a->rank > b->rank ? -1 : 1;
    return core_cell_compare(a->cube.origin, b->cube.origin);
}

static bool is_task_before(const void *task, const void *other) {
    return compare_tasks(task, other) < 0;
}

static void plan(GameCoverage *coverage, CoreVec3 viewer) {
    if (coverage->nodes.count == 0 ||
        (coverage->nodes.count > MOST_NODES && !coverage->free_nodes)) {
        coverage->nodes.count = coverage->free_nodes = 0;
        coverage->lacks_memory |= !CORE_APPEND(coverage->nodes, (GameCoverageNode){0});
        if (coverage->lacks_memory) return;
    }
    coverage->planned_at = viewer;
    coverage->tasks.count = coverage->rounds_since_plan = 0;
    coverage->needs_plan = coverage->needs_plan_soon = false;
    plan_node(coverage, 0, svo_world_cube());
    if (coverage->tasks.count)
        qsort(coverage->tasks.at, (size_t)coverage->tasks.count, sizeof(GameCoverageTask),
              compare_tasks);
}

static void add_task(GameCoverage *coverage, int32_t node, SvoCube cube) {
    GameCoverageTask task;
    if (!find_task(coverage, node, cube, &task)) return;
    const size_t count = (size_t)coverage->tasks.count;
    const size_t place =
        core_lower_bound(coverage->tasks.at, count, sizeof task, &task, is_task_before);
    coverage->lacks_memory |= !CORE_APPEND(coverage->tasks, task);
    if (coverage->lacks_memory) return;
    memmove(&coverage->tasks.at[place + 1], &coverage->tasks.at[place],
            (count - place) * sizeof task);
    coverage->tasks.at[place] = task;
}

static void write_cube(GameCoverage *coverage, GameCoverageTask task, GameCoverageSource source,
                       GameArchive *batch) {
    const size_t start = batch->at;
    game_put_number(batch, GAME_RECORD_CUBE);
    game_archive_cube(batch, &task.cube);
    game_archive_pieces(batch, source.materials, svo_cube_box(task.cube), source.scratch);
    const int64_t bytes = (int64_t)(batch->at - start);
    if (task.rank >= 0)
        coverage->debt += source.scratch->count > FEW_PIECES ? bytes / PACKING : bytes;
}

static bool do_task(GameCoverage *coverage, GameCoverageTask task, GameCoverageSource source,
                    GameArchive *batch, CoreError *error) {
    const SvoCube cube = task.cube;
    SvoPieces *pieces = source.scratch;
    const int most = cube.level == CORE_BLOCK_LEVEL ? INT32_MAX : FEW_PIECES;
    pieces->count = 0;
    if (!svo_edits_list(source.edits, svo_cube_box(cube), most, pieces, error)) return false;
    GameCubeState *state = &coverage->nodes.at[task.node].state;
    if (pieces->count <= most) {
        *state = GAME_CUBE_WHOLE;
        write_cube(coverage, task, source, batch);
    } else if (*state == GAME_CUBE_STALE && task.rank >= 1 && cube.level >= LEAST_OUTLINED_LEVEL) {
        *state = GAME_CUBE_OUTLINED;
        pieces->count = 0;
        if (!svo_edits_outline(source.edits, cube, cube.level - OUTLINE_LEVELS, pieces, error))
            return false;
        write_cube(coverage, task, source, batch);
        add_task(coverage, task.node, cube);
    } else {
        *state = GAME_CUBE_STALE;
        for (int octant = 0; octant < 8 && (octant || split(coverage, task.node)); octant++)
            add_task(coverage, coverage->nodes.at[task.node].children + octant,
                     svo_cube_child(cube, octant));
    }
    *source.pieces_left -= pieces->count + PIECES_A_CUBE;
    return true;
}

static double next_rank(const GameCoverage *coverage) {
    return coverage->tasks.count ? coverage->tasks.at[coverage->tasks.count - 1].rank : INFINITY;
}

static bool has_task_due(const GameCoverage *coverage) {
    return coverage->tasks.count && (next_rank(coverage) < 0 || coverage->debt < MOST_DEBT);
}

bool game_coverage_has_ground(const GameCoverage *coverage) {
    return coverage->nodes.count && !coverage->needs_plan &&
           next_rank(coverage) > GROUND_REACH - URGENT_REACH;
}

bool game_coverage_is_idle(const GameCoverage *coverage) {
    return coverage->nodes.count && !coverage->needs_plan_soon && !has_task_due(coverage);
}

bool game_coverage_write(GameCoverage *coverage, CoreVec3 viewer, GameCoverageSource source,
                         GameArchive *batch, CoreError *error) {
    coverage->debt = coverage->debt > BYTES_A_ROUND ? coverage->debt - BYTES_A_ROUND : 0;
    coverage->rounds_since_plan = core_min(coverage->rounds_since_plan + 1, PLANNING_ROUNDS);
    if (coverage->nodes.count == 0 || coverage->needs_plan ||
        (coverage->needs_plan_soon && coverage->rounds_since_plan == PLANNING_ROUNDS) ||
        core_vec3_length(core_vec3_subtract(viewer, coverage->planned_at)) > PLANNING_DISTANCE)
        plan(coverage, viewer);
    while (has_task_due(coverage) && *source.pieces_left > 0 && !coverage->lacks_memory)
        if (!do_task(coverage, coverage->tasks.at[--coverage->tasks.count], source, batch, error))
            return false;
    return !coverage->lacks_memory || core_fail_out_of_memory(error);
}
