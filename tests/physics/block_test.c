// Turned boxes, against plain geometry.
#include "game/physics/block.h"
#include "game/physics/trace.h"
#include "tests/support/physics.h"

static GameBody random_wall(TestRandom *random, CoreVec3 position) {
    GameBody wall = game_body_make(position, core_vec3(test_random_int(random, 1, 16) / 8.0, 8,
                                                       test_random_int(random, 2, 12)));
    wall.is_static = true;
    double yaw = test_random_int(random, 0, 3) ? test_random_real(random, -180, 180)
                                               : 90 * test_random_int(random, -2, 2);
    game_body_turn(&wall, yaw, test_random_vector(random, -1, 1));
    return wall;
}

static double slow_gap(const GameBody *wall, CoreVec3 point) {
    CoreVec3 base =
        core_vec3_add(wall->position, core_vec3(wall->turn.swing_x, 0, wall->turn.swing_z));
    GameBody upright = {.size = wall->size};
    return game_body_gap(
        &upright,
        &(GameBody){.position = core_vec3_turn(core_vec3_subtract(point, base), -wall->turn.yaw)});
}

static void rays_and_gaps_are_those_of_the_unturned_box(void **state) {
    (void)state;
    TestRandom random = {1};
    int hits = 0;
    for (int trial = 0; trial < 400; trial++) {
        GameBody wall = random_wall(&random, core_vec3(0, -4, 0)), *body = &wall;
        GameRay ray = {test_random_vector(&random, -6, 6),
                       core_vec3_normalize(test_random_vector(&random, -1, 1)), 10, 0};
        assert_close(game_body_gap(&wall, &(GameBody){.position = ray.origin}),
                     slow_gap(&wall, ray.origin), 1e-9);
        GameHit hit = {.distance = ray.range};
        if (game_trace_bodies((GameBodies){&body, 1}, NULL, &ray, &hit)) {
            assert_close(slow_gap(&wall, hit.position), 0, 1e-9);
            hits++;
        }
        for (int i = 0; i < (int)(hit.distance * 64); i++)
            assert_true(slow_gap(&wall, core_vec3_add(ray.origin, core_vec3_scale(ray.direction,
                                                                                  i / 64.0))) > 0);
    }
    assert_true(hits > 30);
}

// Seen from above, by points along its outline, which are closer together than any wall is thin.
static bool is_deep_in(const GameBody *wall, const GameBody *body) {
    GameBody core = *wall;
    core.size = core_vec3_subtract(core.size, core_vec3(1e-4, 0, 1e-4));
    for (int i = 0; i < 81; i++) {
        int column = i % 9, row = i / 9;
        CoreVec3 offset =
            core_vec3((column / 8.0 - 0.5) * body->size.x, 0.5, (row / 8.0 - 0.5) * body->size.z);
        if (slow_gap(&core, core_vec3_add(body->position, offset)) == 0) return true;
    }
    return false;
}

static void a_body_never_enters_a_turned_wall_anywhere_in_the_world(void **state) {
    (void)state;
    TestYard *yards[] = {test_yard_flat(core_cell(0, 0, 0), 32),
                         test_yard_flat(core_cell(1000000000, 0, -1000000000), 32)};
    GameCrowd *crowd = game_crowd_create();
    int blocked = 0;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        CoreVec3 ends[2];
        for (int far = 0; far < 2; far++) {
            TestRandom random = {seed};
            const CoreVec3 origin = test_yard_point(yards[far], 0, 0, 0);
            GameBody wall = random_wall(&random, origin),
                     person = test_yard_person(yards[far], 10, 0, 0);
            GameBody *bodies[] = {&wall, &person};
            for (int step = 0; step < 60; step++) {
                CoreVec3 way = core_vec3_subtract(test_random_vector(&random, -4, 4),
                                                  core_vec3_subtract(person.position, origin));
                person.walk = core_vec3_scale(core_vec3(way.x, 0, way.z), seed % 2 ? 4 : 40);
                assert_true(game_crowd_step(crowd, (GameBodies){bodies, 2}, yards[far]->terrain,
                                            TEST_GRAVITY));
                assert_false(is_deep_in(&wall, &person));
                blocked += person.is_blocked;
            }
            ends[far] = core_vec3_subtract(person.position, origin);
        }
        assert_point(ends[1], ends[0], 0);
    }
    assert_true(blocked > 1000);
    game_crowd_destroy(crowd);
    for (int far = 0; far < 2; far++) test_yard_destroy(yards[far]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_and_gaps_are_those_of_the_unturned_box),
        cmocka_unit_test(a_body_never_enters_a_turned_wall_anywhere_in_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
