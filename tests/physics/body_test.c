#include "tests/support/physics.h"

#include <stdlib.h>

#define NEAR 2e-6

static TestYard *plain(void) { return test_yard_flat(core_cell(0, 0, 0), 24); }

static void a_jump_is_a_parabola_and_lands_exactly(void **state) {
    (void)state;
    TestYard *yard = plain();
    GameBody body = test_yard_person(yard, 0.5, 0, 0.5);
    body.velocity.y = 10;
    test_yard_walk(yard, &body, 0, 0, 30);
    assert_close(body.position.y, 2.5, 1e-4);
    assert_false(body.is_grounded);
    while (!body.is_grounded) test_yard_walk(yard, &body, 0, 0, 1);
    assert_close(body.landing_speed, 10, 0.4);
    test_yard_walk(yard, &body, 0, 0, 100);
    assert_point(body.position, core_vec3(0.5, 0, 0.5), 0);
    assert_true(body.is_grounded && body.landing_speed == 0 && body.velocity.y == 0);
    test_yard_destroy(yard);
}

static void falls_reach_a_terminal_speed_and_knocks_die_away(void **state) {
    (void)state;
    TestYard *yard = plain();
    GameBody body = test_yard_person(yard, 0, 1000, 0);
    while (!body.is_grounded) test_yard_walk(yard, &body, 0, 0, 1);
    assert_close(body.landing_speed, GAME_TERMINAL_SPEED, 0);
    body.velocity.x = 8;
    test_yard_walk(yard, &body, 0, 0, 120);
    assert_true(body.velocity.x == 0);
    assert_close(body.position.x, 1, 0.1);
    test_yard_destroy(yard);
}

static void no_speed_passes_a_thin_wall(void **state) {
    (void)state;
    TestYard *yard = plain();
    test_yard_fill(yard, test_box(-11, 0, -11, 11, 21, 11), TEST_GLASS);
    test_yard_fill(yard, test_box(-10, 0, -10, 10, 20, 10), CORE_AIR);
    const double speeds[] = {1000, GAME_MAX_SPEED, INFINITY};
    for (size_t speed = 0; speed < CORE_COUNT(speeds); speed++)
        for (int way = 0; way < 6; way++) {
            GameBody body = game_body_make(core_vec3(0, 9.875, 0), core_vec3(0.25, 0.25, 0.25));
            CoreVec3 expected = body.position;
            body.gravity_scale = 0;
            body.velocity.at[way / 2] = way % 2 ? speeds[speed] : -speeds[speed];
            expected.at[way / 2] += way % 2 ? 9.875 : -9.875;
            test_yard_walk(yard, &body, 0, 0, 3);
            assert_point(body.position, expected, 0);
            assert_point(body.velocity, core_vec3(0, 0, 0), 0);
        }
    test_yard_destroy(yard);
}

static void walls_are_slid_along_and_weeds_walked_through(void **state) {
    (void)state;
    TestYard *yard = plain();
    test_yard_fill(yard, test_box(2, 0, -24, 3, 2, 24), TEST_STONE);
    test_yard_fill(yard, test_box(-5, 0, 3, 2, 3, 4), TEST_WEED);
    GameBody body = test_yard_person(yard, 0, 0, 0);
    test_yard_walk(yard, &body, 4, 3, 120);
    assert_point(body.position, core_vec3(1.7, 0, 6), 1e-4);
    assert_true(body.is_blocked);
    test_yard_destroy(yard);
}

static void stairs_are_walked_at_full_speed(void **state) {
    (void)state;
    TestYard *yard = plain();
    for (int32_t x = 1; x <= 8; x++) test_yard_fill(yard, test_box(x, 0, -4, 24, x, 4), TEST_STONE);
    GameBody body = test_yard_person(yard, 0, 0, 0), crate = body, tall = body;
    double risen = 0;
    for (int step = 0; step < 120; step++) {
        test_yard_walk(yard, &body, 5, 0, 1);
        assert_true(body.is_grounded && !body.is_blocked);
        risen += body.step_rise;
    }
    assert_point(body.position, core_vec3(10, 8, 0), 1e-4);
    assert_close(risen, 8, 0);
    crate.step_height = 0;
    test_yard_walk(yard, &crate, 5, 0, 60);
    assert_point(crate.position, core_vec3(0.7, 0, 0), NEAR);
    test_yard_fill(yard, test_box(0, 2, -4, 1, 3, 4), TEST_STONE);
    test_yard_walk(yard, &tall, 5, 0, 60);
    assert_point(tall.position, crate.position, 0);
    test_yard_destroy(yard);
}

static void swimmers_float_and_climb_only_low_shores(void **state) {
    (void)state;
    for (int32_t shore = 0; shore <= 2; shore++) {
        TestYard *yard = plain();
        test_yard_fill(yard, test_box(-4, -6, -4, 4, 0, 4), TEST_WATER);
        test_yard_fill(yard, test_box(4, 0, -4, 24, shore, 4), TEST_STONE);
        GameBody body = test_yard_person(yard, 0, -6, 0), stone = test_yard_person(yard, 0, 3, 0);
        stone.buoyancy = 0;
        test_yard_walk(yard, &stone, 0, 0, 300);
        assert_true(stone.position.y == -6 && stone.submerged == 1);
        test_yard_walk(yard, &body, 0, 0, 600);
        assert_close(body.position.y, -1.8 / body.buoyancy, 0.01);
        test_yard_walk(yard, &body, 3, 0, 180);
        assert_close(body.position.y, shore < 2 ? shore : -1.8 / body.buoyancy, 0.01);
        test_yard_destroy(yard);
    }
}

static void the_edge_of_the_world_is_a_wall(void **state) {
    (void)state;
    TestYard *yard = test_yard_flat(core_cell(CORE_WORLD_MAX, 0, CORE_WORLD_MIN), 8);
    GameBody body = test_yard_person(yard, -3, 0, 3);
    test_yard_walk(yard, &body, 50, -50, 30);
    assert_point(body.position, test_yard_point(yard, 0.7, 0, 0.3), NEAR);
    body =
        game_body_make(core_vec3(NAN, -1e300, INFINITY), core_vec3(1e9, NAN, GAME_MAX_BODY_SIZE));
    body.velocity = core_vec3(NAN, NAN, NAN);
    test_yard_walk(yard, &body, NAN, NAN, 2);
    assert_point(body.position, core_vec3(CORE_WORLD_MIN + 32, CORE_WORLD_MIN, CORE_WORLD_MAX - 31),
                 0);
    assert_true(body.is_grounded);
    test_yard_destroy(yard);
}

static void building_underfoot_while_jumping_neither_traps_nor_flings(void **state) {
    (void)state;
    TestYard *yard = plain();
    GameBody body = test_yard_person(yard, 0.5, 0, 0.5);
    for (int step = 0; step < 600 && body.position.y < 20; step++) {
        if (body.is_grounded) body.velocity.y = 7;
        CoreCell cell = game_cell_at(core_vec3_add(body.position, core_vec3(0, -0.5, 0)));
        test_yard_fill(yard, core_box_cube(cell, 0), TEST_BRICK);
        CoreVec3 before = body.position;
        test_yard_walk(yard, &body, 0, 0, 1);
        assert_false(test_yard_traps(yard, &body));
        assert_point(body.position, before, 0.62);
        assert_true(body.velocity.y <= 7);
    }
    assert_true(body.position.x == 0.5 && body.position.y >= 20);
    test_yard_destroy(yard);
}

// Sizes and positions are in halves and quarters, so the nearest free place is on that lattice.
static double slow_escape_distance(const TestYard *yard, GameBody body) {
    const CoreVec3 start = body.position;
    double nearest = 3;
    for (int x = -12; x <= 12; x++)
        for (int y = -12; y <= 12; y++)
            for (int z = -12; z <= 12; z++) {
                CoreVec3 offset = core_vec3(x / 4.0, y / 4.0, z / 4.0);
                body.position = core_vec3_add(start, offset);
                if (core_vec3_length(offset) < nearest && !test_yard_traps(yard, &body))
                    nearest = core_vec3_length(offset);
            }
    return nearest;
}

static void filled_in_bodies_move_to_the_nearest_free_place(void **state) {
    (void)state;
    TestRandom random = {3};
    TestWorld *world = test_world_random(&random, core_cell(0, 0, 0), 24);
    // Of one material, so that no wall is in the way.
    for (size_t i = (size_t)core_box_volume(world->grid.box); i-- > 0;)
        if (world->grid.cells[i] != CORE_AIR) world->grid.cells[i] = TEST_STONE;
    TestYard *yard = test_yard_of(world, 64 << 20);
    int moved = 0;
    for (int trial = 0; trial < 150; trial++) {
        GameBody body = {0};
        CoreCell cell = test_random_cell(&random, yard->world->grid.box);
        for (int axis = 0; axis < 3; axis++) {
            body.position.at[axis] = cell.at[axis] + test_random_int(&random, 0, 3) / 4.0;
            body.size.at[axis] = test_random_int(&random, 1, 4) / 2.0;
        }
        CoreVec3 start = body.position;
        double expected = slow_escape_distance(yard, body);
        game_body_step(&body, yard->terrain, 0);
        assert_false(test_yard_traps(yard, &body));
        assert_close(fmin(3, core_vec3_length(core_vec3_subtract(body.position, start))), expected,
                     1e-9);
        moved += expected > 0;
    }
    assert_true(moved > 30);
    test_yard_destroy(yard);
}

static void the_deeply_buried_rise_or_wait(void **state) {
    (void)state;
    TestYard *yard = test_yard_of(test_world_create(test_box(-9, -280, -9, 9, 0, 9)), 64 << 20);
    test_yard_fill(yard, yard->world->grid.box, TEST_STONE);
    game_terrain_age_edits(yard->terrain);
    GameBody shallow = test_yard_person(yard, 0, -256, 0),
             deep = test_yard_person(yard, 0, -257, 0);
    test_yard_walk(yard, &shallow, 0, 0, 1);
    test_yard_walk(yard, &deep, 1, 0, 1);
    assert_true(shallow.position.y == 0 && !shallow.is_buried);
    assert_point(deep.position, core_vec3(0, -257, 0), 0);
    assert_true(deep.is_buried);
    test_yard_fill(yard, test_box(-1, -100, -1, 1, -98, 1), CORE_AIR);
    test_yard_walk(yard, &deep, 0, 0, 1);
    assert_true(deep.position.y == -100 && !deep.is_buried);
    test_yard_destroy(yard);
}

static void fullness_is_that_of_every_cell(void **state) {
    (void)state;
    TestRandom random = {7};
    TestYard *yard = test_yard_of(test_world_create(test_box(-64, -64, -64, 64, 8, 64)), 64 << 20);
    test_yard_fill(yard, yard->world->grid.box, TEST_STONE);
    for (int i = 0; i < 12; i++)
        test_yard_fill(yard, core_box_cube(test_random_cell(&random, yard->world->grid.box), 0),
                       i % 2 ? TEST_WATER : TEST_BRICK);
    int full = 0;
    for (int trial = 0; trial < 200; trial++) {
        CoreCell low = test_random_cell(&random, yard->world->grid.box);
        CoreBox box = {
            low, core_cell_add(low, test_random_cell(&random, test_box(1, 1, 1, 40, 40, 40)))};
        bool expected = core_box_equal(core_box_intersect(box, yard->world->grid.box), box) &&
                        test_yard_matter(yard, box) == GAME_SOLID;
        assert_int_equal(game_terrain_is_full(yard->terrain, box), expected);
        full += expected;
    }
    assert_in_range(full, 40, 160);
    test_yard_destroy(yard);
}

static void three_cells_of_water_break_any_fall(void **state) {
    (void)state;
    TestYard *yard = plain();
    test_yard_fill(yard, test_box(-4, 0, -4, 4, 3, 4), TEST_WATER);
    for (int speed = 15; speed <= GAME_TERMINAL_SPEED; speed += 5) {
        GameBody body = test_yard_person(yard, 0, 3 + speed / 50.0, 0);
        body.velocity.y = -speed;
        for (int step = 0; step < 60; step++) {
            test_yard_walk(yard, &body, 0, 0, 1);
            assert_true(body.landing_speed < 12);
        }
    }
    test_yard_destroy(yard);
}

static void what_falls_upwards_walks_on_the_ceiling(void **state) {
    (void)state;
    TestYard *yard = plain();
    test_yard_fill(yard, test_box(-4, 10, -4, 9, 11, 4), TEST_STONE);
    test_yard_fill(yard, test_box(3, 9, -4, 9, 10, 4), TEST_STONE);
    GameBody body = test_yard_person(yard, 0, 0, 0);
    body.gravity_scale = -1;
    test_yard_walk(yard, &body, 0, 0, 90);
    assert_true(body.is_grounded);
    test_yard_walk(yard, &body, 5, 0, 60);
    assert_point(body.position, core_vec3(5, 9 - 1.8, 0), 1e-3);
    assert_true(body.is_grounded);
    test_yard_destroy(yard);
}

// The twin creeps in hundredths of a cell.
static void sweeps_stop_where_creeping_does(void **state) {
    (void)state;
    TestRandom random = {4};
    TestYard *yard = test_yard_of(test_world_random(&random, core_cell(0, 0, 0), 32), 64 << 20);
    game_terrain_set_matter(yard->terrain, TEST_WATER, GAME_PASSABLE);
    for (int trial = 0; trial < 1000; trial++) {
        GameBody body = {.position = test_random_point(&random, yard->world->grid.box)};
        body.size = test_random_vector(&random, 0.1, 3);
        if (test_yard_traps(yard, &body)) continue;
        GameBody twin = body;
        int axis = trial % 3, hundredths = test_random_int(&random, -800, 800);
        for (int crept = 0; crept < abs(hundredths) && !test_yard_traps(yard, &twin); crept++)
            twin.position.at[axis] += hundredths > 0 ? 0.01 : -0.01;
        body.velocity.at[axis] = hundredths * 0.6;
        game_body_step(&body, yard->terrain, 0);
        assert_point(body.position, twin.position, 0.0101);
        assert_false(test_yard_traps(yard, &body));
    }
    test_yard_destroy(yard);
}

static void a_walk_is_the_same_anywhere_and_never_enters_a_cell(void **state) {
    (void)state;
    enum { PLACES = 4 };
    const int32_t places[PLACES] = {0, 1 << 24, 1000000000, -1000000001};
    TestYard *yards[PLACES];
    for (int at = 0; at < PLACES; at++) {
        CoreCell centre = core_cell(places[at], places[at], places[at]);
        yards[at] = test_yard_of(test_world_random(&(TestRandom){5}, centre, 32), 64 << 20);
        yards[at]->origin = yards[at]->world->grid.box.low;
    }
    TestRandom random = {6};
    for (int trial = 0; trial < 40; trial++) {
        GameBody bodies[PLACES];
        CoreVec3 size = test_random_vector(&random, 0.2, 2.5);
        for (int at = 0; at < PLACES; at++)
            bodies[at] = game_body_make(test_yard_point(yards[at], 16.25, trial * 0.75, 16), size);
        for (int leg = 0; leg < 20; leg++) {
            CoreVec3 walk = test_random_vector(&random, -12, 12);
            for (int at = 0; at < PLACES; at++) {
                if (bodies[at].is_grounded) bodies[at].velocity.y = walk.y;
                test_yard_walk(yards[at], &bodies[at], walk.x, walk.z, 15);
                assert_false(test_yard_traps(yards[at], &bodies[at]));
                CoreVec3 shift = core_vec3(places[at], places[at], places[at]);
                assert_point(core_vec3_subtract(bodies[at].position, shift), bodies[0].position, 0);
            }
        }
    }
    for (int at = 0; at < PLACES; at++) test_yard_destroy(yards[at]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_is_a_parabola_and_lands_exactly),
        cmocka_unit_test(falls_reach_a_terminal_speed_and_knocks_die_away),
        cmocka_unit_test(no_speed_passes_a_thin_wall),
        cmocka_unit_test(walls_are_slid_along_and_weeds_walked_through),
        cmocka_unit_test(stairs_are_walked_at_full_speed),
        cmocka_unit_test(swimmers_float_and_climb_only_low_shores),
        cmocka_unit_test(the_edge_of_the_world_is_a_wall),
        cmocka_unit_test(building_underfoot_while_jumping_neither_traps_nor_flings),
        cmocka_unit_test(filled_in_bodies_move_to_the_nearest_free_place),
        cmocka_unit_test(the_deeply_buried_rise_or_wait),
        cmocka_unit_test(fullness_is_that_of_every_cell),
        cmocka_unit_test(three_cells_of_water_break_any_fall),
        cmocka_unit_test(what_falls_upwards_walks_on_the_ceiling),
        cmocka_unit_test(sweeps_stop_where_creeping_does),
        cmocka_unit_test(a_walk_is_the_same_anywhere_and_never_enters_a_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
