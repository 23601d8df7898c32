#include "game/physics/trace.h"
#include "tests/support/physics.h"

// Where a ray first enters a box, or infinity.
static double slow_entry(const GameRay *ray, CoreVec3 low, CoreVec3 size) {
    CoreVec3 direction = core_vec3_normalize(ray->direction);
    double enters = 0, leaves = ray->range;
    for (int axis = 0; axis < 3; axis++) {
        double start = low.at[axis] - ray->origin.at[axis];
        double a = (start - ray->radius) / direction.at[axis];
        double b = (start + size.at[axis] + ray->radius) / direction.at[axis];
        enters = fmax(enters, fmin(a, b));
        leaves = fmin(leaves, fmax(a, b));
    }
    return enters < leaves ? enters : INFINITY;
}

static double slow_cell_entry(const TestYard *yard, const GameRay *ray, CoreCell cell) {
    if (!(test_yard_matter(yard, core_box_cube(cell, 0)) & GAME_AIMABLE)) return INFINITY;
    return slow_entry(ray, core_vec3(cell.x, cell.y, cell.z), core_vec3(1, 1, 1));
}

static GameRay random_ray(TestRandom *random, CoreBox box, bool is_thick) {
    GameRay ray = {.origin = test_random_point(random, box)};
    ray.direction = test_random_vector(random, -3, 3);
    ray.range = test_random_real(random, 0, 30);
    ray.radius = is_thick ? test_random_real(random, 0, 1.5) : 0;
    return ray;
}

static void rays_hit_the_first_of_all_cells(void **state) {
    (void)state;
    TestRandom random = {1};
    int hits = 0;
    for (int round = 0; round < 6; round++) {
        TestYard *yard = test_yard_of(test_world_random(&random, core_cell(0, 0, 0), 14), 64 << 20);
        CoreBox box = yard->world->grid.box;
        for (int trial = 0; trial < 200; trial++) {
            GameRay ray = random_ray(&random, box, trial % 2);
            double expected = INFINITY;
            for (int32_t y = box.low.y; y < box.high.y; y++)
                for (int32_t z = box.low.z; z < box.high.z; z++)
                    for (int32_t x = box.low.x; x < box.high.x; x++)
                        expected = fmin(expected, slow_cell_entry(yard, &ray, core_cell(x, y, z)));
            GameHit hit;
            assert_int_equal(game_trace_cells(yard->terrain, &ray, GAME_AIMABLE, &hit),
                             expected < INFINITY);
            if (expected == INFINITY) continue;
            assert_close(hit.distance, expected, 1e-9);
            assert_close(slow_cell_entry(yard, &ray, hit.cell), expected, 1e-9);
            if (expected == 0 || ray.radius > 0) continue;
            assert_true(slow_entry(&ray, core_vec3(hit.before.x, hit.before.y, hit.before.z),
                                   core_vec3(1, 1, 1)) < expected);
            hits++;
        }
        test_yard_destroy(yard);
    }
    assert_true(hits > 50);
}

static void rays_hit_the_first_of_all_bodies(void **state) {
    (void)state;
    enum { BODIES = 30 };
    TestRandom random = {2};
    CoreBox box = test_box(-8, -8, -8, 8, 8, 8);
    GameBody bodies[BODIES], *list[BODIES];
    for (int id = 0; id < BODIES; id++) {
        list[id] = &bodies[id];
        bodies[id] = (GameBody){.position = test_random_point(&random, box)};
        bodies[id].size = test_random_vector(&random, 0.2, 3);
    }
    for (int trial = 0; trial < 1000; trial++) {
        GameRay ray = random_ray(&random, box, trial % 2);
        double expected = INFINITY;
        uint32_t first = 0;
        for (uint32_t id = 1; id < BODIES; id++) {
            CoreVec3 size = bodies[id].size, half = core_vec3(size.x / 2, 0, size.z / 2);
            double entry = slow_entry(&ray, core_vec3_subtract(bodies[id].position, half), size);
            if (entry < expected) first = id;
            expected = fmin(expected, entry);
        }
        GameHit hit;
        assert_int_equal(game_trace_bodies((GameBodies){list, BODIES}, &bodies[0], &ray, &hit),
                         expected < INFINITY);
        if (expected == INFINITY) continue;
        assert_int_equal(hit.body, first);
        assert_close(hit.distance, expected, 1e-3);
        double facing =
            core_vec3_dot(ray.direction, core_vec3(hit.normal.x, hit.normal.y, hit.normal.z));
        assert_true(expected == 0 ? facing == 0 : facing < 0);
    }
}

// From centres, faces, edges and corners, in a sealed room, in each place.
static void picking_ends_alike_for_any_direction_anywhere(void **state) {
    (void)state;
    const double parts[] = {0, -0.0, 1e-30, -1e-30, 5e-324, -5e-324, 1, -1, 1e308};
    const int32_t places[] = {0, 1 << 24, 1000000000};
    TestYard *yards[3];
    for (int at = 0; at < 3; at++) {
        yards[at] = test_yard_flat(core_cell(places[at], places[at], places[at]), 6);
        test_yard_fill(yards[at], test_box(-6, 0, -6, 6, 11, 6), TEST_GLASS);
        test_yard_fill(yards[at], test_box(-5, 0, -5, 5, 10, 5), CORE_AIR);
    }
    for (int trial = 0; trial < 729 * 16; trial++) {
        int way = trial / 16;
        GameRay ray = {.direction = core_vec3(parts[way % 9], parts[way / 9 % 9], parts[way / 81]),
                       .range = INFINITY,
                       .radius = trial & 8 ? 0.5 : 0};
        bool has_direction = ray.direction.x != 0 || ray.direction.y != 0 || ray.direction.z != 0;
        GameHit hits[3];
        for (int at = 0; at < 3; at++) {
            ray.origin = test_yard_point(yards[at], trial & 1 ? 0.5 : 0, trial & 2 ? 5.5 : 5,
                                         trial & 4 ? 0.5 : 0);
            assert_int_equal(game_trace_cells(yards[at]->terrain, &ray, GAME_SOLID, &hits[at]),
                             has_direction);
            if (!has_direction) continue;
            assert_int_equal(test_yard_matter(yards[at], core_box_cube(hits[at].cell, 0)),
                             GAME_SOLID);
            assert_int_equal(test_yard_matter(yards[at], core_box_cube(hits[at].before, 0)), 0);
            assert_close(hits[at].distance, hits[0].distance, 0);
            for (int axis = 0; axis < 3; axis++)
                assert_int_equal(hits[at].cell.at[axis] - places[at], hits[0].cell.at[axis]);
        }
    }
    for (int at = 0; at < 3; at++) test_yard_destroy(yards[at]);
}

static void no_ray_slips_between_cells_that_share_an_edge(void **state) {
    (void)state;
    TestYard *yard = test_yard_flat(core_cell(0, 0, 0), 8);
    test_yard_fill(yard, test_box(1, 0, 0, 2, 1, 1), TEST_STONE);
    test_yard_fill(yard, test_box(0, 0, 1, 1, 1, 2), TEST_STONE);
    assert_false(
        game_line_of_sight(yard->terrain, core_vec3(0.5, 0.5, 0.5), core_vec3(3.5, 0.5, 3.5)));
    assert_false(
        game_line_of_sight(yard->terrain, core_vec3(3.5, 0.5, 3.5), core_vec3(0.5, 0.5, 0.5)));
    assert_true(game_line_of_sight(yard->terrain, core_vec3(-1, 1.7, -1), core_vec3(-5.3, 0, -3)));
    assert_true(game_line_of_sight(yard->terrain, core_vec3(-1, 1, -1), core_vec3(-1, 1, -1)));
    test_yard_destroy(yard);
}

static void range_and_radius_have_limits(void **state) {
    (void)state;
    TestYard *yard = test_yard_flat(core_cell(0, 0, 0), 8);
    GameRay ray = {core_vec3(0, GAME_MAX_TRACE_RANGE, 0), core_vec3(0, -1, 0), INFINITY, 0};
    GameHit hit;
    assert_true(game_trace_cells(yard->terrain, &ray, GAME_SOLID, &hit));
    assert_point(hit.position, core_vec3(0, 0, 0), 0);
    assert_true(game_line_of_sight(yard->terrain, ray.origin, hit.position));
    ray.origin.y++;
    assert_false(game_trace_cells(yard->terrain, &ray, GAME_SOLID, &hit));
    assert_false(game_line_of_sight(yard->terrain, ray.origin, hit.position));
    ray.radius = 1000;
    assert_true(game_trace_cells(yard->terrain, &ray, GAME_SOLID, &hit));
    assert_close(hit.position.y, GAME_MAX_TRACE_RADIUS, 0);
    ray.direction.x = NAN;
    assert_false(game_trace_cells(yard->terrain, &ray, GAME_SOLID, &hit));
    ray = (GameRay){core_vec3(1e300, 0, 0), core_vec3(-1, 0, 0), INFINITY, 0};
    assert_false(game_trace_cells(yard->terrain, &ray, GAME_SOLID, &hit));
    test_yard_destroy(yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_hit_the_first_of_all_cells),
        cmocka_unit_test(rays_hit_the_first_of_all_bodies),
        cmocka_unit_test(picking_ends_alike_for_any_direction_anywhere),
        cmocka_unit_test(no_ray_slips_between_cells_that_share_an_edge),
        cmocka_unit_test(range_and_radius_have_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
