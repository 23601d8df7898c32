// The path tracer's batches of rays, against marching from cell to cell.
#include "core/cells/shape_ray.h"
#include "core/os/memory.h"
#include "raycast/path/cells/shapes.h"
#include "tests/support/paths.h"
#include "tests/support/shapes.h"

#include <stdlib.h>

enum { ROUNDS = 40, SIDE = 40, MARGIN = 42, SHAPED_SIDE = 9 };
#define SLACK 2e-3 // In cells. A ray that cuts a corner by less may miss it.

typedef struct {
    PathRays rays;
    PathHits hits, first_hits;
    PathShapeHits shapes;
    PathTracer tracer;
    PathMap map;
    const TestWorld *world;
} Range;

static Range *open_range(const TestWorld *world) {
    Range *range = core_allocate_aligned(_Alignof(Range), sizeof *range);
    if (!range) abort();
    memset(range, 0, sizeof *range);
    range->world = world;
    const CoreCell centre = world->grid.box.low;
    const CoreCamera camera =
        core_camera_towards(core_cell_corner(centre), core_vec3(0, 0, 1), CORE_DEFAULT_FOV);
    const RenderOptions options = test_path_options(8, 8, 1);
    const PathDetail detail = path_detail_for((RaycastDetail){centre, INFINITY, INFINITY, 0},
                                              raycast_box_around(centre, 3000), &camera, &options);
    PathReader *reader = &range->tracer.reader;
    assert_true(path_map_open(&range->map, core_grid_source(&world->grid, &world->palette),
                              TEST_PATH_BUDGET) &&
                path_reader_open(reader, &range->map) &&
                path_map_prepare(&range->map, &detail, &reader, 1));
    return range;
}

static void close_range(Range *range) {
    path_reader_close(&range->tracer.reader);
    path_map_close(&range->map);
    core_free_aligned(range);
}

static CoreMaterialId cell_at(const Range *range, CoreCell from_anchor) {
    return core_grid_get(&range->world->grid, core_cell_add(range->map.anchor, from_anchor));
}

static void set_ray(Range *range, int ray, CoreCell cell, CoreVec3 within, CoreVec3 direction) {
    CoreCell start;
    for (int axis = 0; axis < 3; axis++) {
        const float origin = (float)(cell.at[axis] - range->map.anchor.at[axis] + within.at[axis]);
        range->rays.origin[axis][ray] = origin;
        range->rays.direction[axis][ray] = (float)direction.at[axis];
        start.at[axis] = (int32_t)floorf(origin);
    }
    range->rays.medium[ray] = cell_at(range, start);
    range->rays.limit[ray] = INFINITY;
}

// When the ray first comes to a cell that is not its medium, and stays there for `least` or more.
static double march(const Range *range, int ray, CoreMaterialId medium, double least) {
    const PathRays *rays = &range->rays;
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++) cell.at[axis] = (int32_t)floorf(rays->origin[axis][ray]);
    const CoreBox near = core_box_grow(range->world->grid.box, MARGIN);
    for (double time = 0; core_box_contains(near, core_cell_add(range->map.anchor, cell));) {
        double next = INFINITY;
        int across = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double rate = rays->direction[axis][ray];
            const double crossing =
                (cell.at[axis] + (rate > 0) - (double)rays->origin[axis][ray]) / rate;
            if (rate != 0 && crossing < next) next = crossing, across = axis;
        }
        if (cell_at(range, cell) != medium && next - time >= least) return time;
        cell.at[across] += rays->direction[across][ray] > 0 ? 1 : -1;
        time = next;
    }
    return INFINITY;
}

static double hit_time(const Range *range, int ray) { return path_key_time(range->hits.key[ray]); }

// A hit is a cell that stops the ray, lies on it, and has no other before it.
static void check_ray(const Range *range, int ray, PathQuery query) {
    const CoreMaterialId medium =
        query == PATH_FINDS_BOUNDARIES ? (CoreMaterialId)range->rays.medium[ray] : CORE_AIR;
    const double time = hit_time(range, ray);
    assert_true(time <= march(range, ray, medium, 20 * SLACK) + 20 * SLACK);
    if (isinf(time)) return;
    if (query == PATH_FINDS_KEYS) {
        assert_int_equal(range->hits.key[ray], range->first_hits.key[ray]);
        return;
    }
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++) {
        cell.at[axis] = range->hits.low[axis][ray];
        assert_close(range->rays.origin[axis][ray] + time * range->rays.direction[axis][ray],
                     cell.at[axis] + 0.5, 0.5 + SLACK);
    }
    assert_int_equal(range->hits.material[ray], cell_at(range, cell));
    assert_int_not_equal(range->hits.material[ray], medium);
}

// On every code path, which must agree to the bit.
static void trace(Range *range, int count, PathQuery query) {
    for (CoreSimd simd = CORE_SIMD_PORTABLE; simd <= core_simd_best(); simd++) {
        CORE_SIMD_PICK_WIDE(simd, path_trace)
        (&range->tracer, &range->rays, count, query, &range->hits);
        if (simd == CORE_SIMD_PORTABLE && query != PATH_FINDS_KEYS) range->first_hits = range->hits;
        assert_memory_equal(range->hits.key, range->first_hits.key,
                            (size_t)count * sizeof(int32_t));
    }
    assert_false(range->tracer.reader.is_starved);
}

// Some run along a plane or an axis, with either zero, or all but do.
static CoreVec3 random_direction(TestRandom *random) {
    static const double nothings[] = {0.0, -0.0, 1e-30, -1e-42};
    CoreVec3 direction;
    const int kept = test_random_int(random, 0, 2);
    for (int axis = 0; axis < 3; axis++)
        direction.at[axis] = axis == kept || test_random_int(random, 0, 7)
                                 ? test_random_real(random, -1, 1)
                                 : nothings[test_random_int(random, 0, 3)];
    return core_vec3_normalize(direction);
}

static void rays_meet_the_cells_that_marching_meets(void **state) {
    (void)state;
    static const int32_t centres[] = {0, 0, 1000000000, CORE_WORLD_MIN + 3000};
    TestRandom random = {15};
    int hits = 0;
    for (int round = 0; round < test_trials(ROUNDS); round++) {
        const int32_t centre = centres[test_random_int(&random, 0, 3)];
        TestWorld *world = test_world_random(&random, core_cell(centre, centre, centre), SIDE);
        CoreBox starts = core_box_grow(world->grid.box, round % 3 ? 2 : MARGIN - 2);
        // A narrow beam crosses small zones as one.
        const bool is_beam = round % 8 >= 3 && round & 1;
        const CoreCell from = test_random_cell(&random, starts),
                       to = test_random_cell(&random, world->grid.box);
        const CoreVec3 middle = core_vec3_normalize(
            core_vec3_add(core_cell_corner(core_cell_subtract(to, from)), core_vec3(0, 0.5, 0)));
        if (is_beam) starts = core_box_grow(core_box_cube(from, 0), round % 3);
        if (round & 1) test_world_lengthen(world);
        Range *range = open_range(world);
        assert_int_equal(path_map_is_whole(&range->map), !(round & 1));
        const int count = round % 4 < 2 ? PATH_BATCH : test_random_int(&random, 1, PATH_BATCH);
        for (int ray = 0; ray < count; ray++) {
            CoreVec3 within;
            for (int axis = 0; axis < 3; axis++)
                within.at[axis] = test_random_real(&random, 0.01, 0.99);
            CoreVec3 direction = random_direction(&random);
            if (is_beam)
                direction =
                    core_vec3_normalize(core_vec3_add(middle, core_vec3_scale(direction, 0.03)));
            set_ray(range, ray, test_random_cell(&random, starts), within, direction);
        }
        static const PathQuery queries[] = {PATH_FINDS_BOUNDARIES, PATH_FINDS_CELLS,
                                            PATH_FINDS_KEYS};
        for (size_t query = 0; query < CORE_COUNT(queries); query++) {
            trace(range, count, queries[query]);
            for (int ray = 0; ray < count; ray++) check_ray(range, ray, queries[query]);
        }
        for (int ray = 0; ray < count; ray++) hits += isfinite(hit_time(range, ray));
        close_range(range);
        test_world_destroy(world);
    }
    assert_true(hits > 150 * test_trials(ROUNDS));
}

// The shell is a diamond, whose cells touch only along their edges. It spans eight small zones.
static void no_ray_slips_between_cells_that_touch(void **state) {
    (void)state;
    enum { RADIUS = 9 };
    TestRandom random = {16};
    TestWorld *world = test_world_create(test_box(-10, -10, -10, 10, 10, 10));
    for (int z = -RADIUS; z <= RADIUS; z++)
        for (int y = -RADIUS; y <= RADIUS; y++)
            for (int x = -RADIUS; x <= RADIUS; x++)
                if (abs(x) + abs(y) + abs(z) == RADIUS)
                    core_grid_fill(&world->grid, test_box(x, y, z, x + 1, y + 1, z + 1),
                                   TEST_STONE);
    for (int is_long = 0; is_long < 2; is_long++) {
        if (is_long) test_world_lengthen(world);
        Range *range = open_range(world);
        for (int round = 0; round < test_trials(ROUNDS); round++) {
            for (int ray = 0; ray < PATH_BATCH; ray++) {
                const CoreCell cell = test_random_cell(&random, test_box(-2, -2, -2, 3, 3, 3));
                const CoreVec3 within = core_vec3_scale(
                    core_cell_corner(test_random_cell(&random, test_box(0, 0, 0, 4, 4, 4))), 0.25);
                CoreVec3 to_corner =
                    core_cell_corner(test_random_cell(&random, test_box(-6, -6, -6, 7, 7, 7)));
                to_corner.y = to_corner.y == 0 ? 7 : to_corner.y;
                set_ray(range, ray, cell, within,
                        core_vec3_normalize(core_vec3_subtract(to_corner, within)));
            }
            trace(range, PATH_BATCH, PATH_FINDS_CELLS);
            for (int ray = 0; ray < PATH_BATCH; ray++)
                assert_true(hit_time(range, ray) < 2 * RADIUS);
        }
        close_range(range);
    }
    test_world_destroy(world);
}

// By trying every cell.
static double first_piece(const Range *range, int ray) {
    const TestWorld *world = range->world;
    CoreVec3 origin, direction;
    for (int axis = 0; axis < 3; axis++) {
        origin.at[axis] = range->map.anchor.at[axis] + (double)range->rays.origin[axis][ray];
        direction.at[axis] = range->rays.direction[axis][ray];
    }
    double first = INFINITY;
    for (int index = 0; index < SHAPED_SIDE * SHAPED_SIDE * SHAPED_SIDE; index++) {
        const CoreCell cell =
            core_cell(index % SHAPED_SIDE - 4, index / SHAPED_SIDE % SHAPED_SIDE - 4,
                      index / SHAPED_SIDE / SHAPED_SIDE - 4);
        const CoreMaterialId id = core_grid_get(&world->grid, cell);
        CoreShapeRay part;
        CoreShapeHit hit;
        if (id == CORE_AIR || !core_shape_ray(cell, origin, direction, first, &part)) continue;
        if (!core_geometry_of(&world->palette, id))
            first = part.enter;
        else if (core_shape_hit(&world->palette, id, &part, &hit))
            first = hit.time;
    }
    return first;
}

static void rays_meet_the_first_piece(void **state) {
    (void)state;
    TestRandom random = {17};
    int pieces = 0, differing = 0;
    for (int round = 0; round < test_trials(ROUNDS / 2); round++) {
        const CoreBox box = test_box(-4, -4, -4, SHAPED_SIDE - 4, SHAPED_SIDE - 4, SHAPED_SIDE - 4);
        TestWorld *world = test_world_create(box);
        for (int cell = 0; cell < 300; cell++)
            core_grid_fill(&world->grid, core_box_cube(test_random_cell(&random, box), 0),
                           TEST_STONE);
        test_world_add_shapes(world, &random, 0.8);
        if (round & 1) test_world_lengthen(world);
        Range *range = open_range(world);
        for (int ray = 0; ray < PATH_BATCH; ray++) {
            CoreVec3 within;
            for (int axis = 0; axis < 3; axis++)
                within.at[axis] = test_random_real(&random, 0.01, 0.99);
            set_ray(range, ray, test_random_cell(&random, core_box_grow(box, 2)), within,
                    random_direction(&random));
        }
        path_trace_shapes(CORE_SIMD_PICK_WIDE(core_simd_best(), path_trace), &range->tracer,
                          &range->rays, PATH_BATCH, PATH_FINDS_CELLS, &range->hits, &range->shapes);
        for (int ray = 0; ray < PATH_BATCH; ray++) {
            // The far cell of a long world does not count.
            differing += fabs(fmin(hit_time(range, ray), 100) -
                              fmin(first_piece(range, ray), 100)) > 10 * SLACK;
            pieces += range->shapes.surface[ray] != 0;
        }
        close_range(range);
        test_world_destroy(world);
    }
    assert_in_range(differing, 0, 3); // Those that cut a corner by less than a rounding.
    assert_true(pieces > 150 * test_trials(ROUNDS / 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_meet_the_cells_that_marching_meets),
        cmocka_unit_test(rays_meet_the_first_piece),
        cmocka_unit_test(no_ray_slips_between_cells_that_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
