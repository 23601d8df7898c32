#include "game/physics/crowd.h"
#include "tests/support/physics.h"

#include <stdlib.h>

enum { MOST_BODIES = 2000 };

typedef struct {
    TestYard *yard;
    GameCrowd *crowd;
    GameBody bodies[MOST_BODIES], *list[MOST_BODIES];
    uint32_t count;
    const GameTouch *touches;
    size_t touch_count;
} Scene;

static Scene *open_scene(int32_t place) {
    Scene *scene = calloc(1, sizeof *scene);
    if (!scene) abort();
    scene->yard = test_yard_flat(core_cell(place, place, place), 40);
    scene->crowd = game_crowd_create();
    assert_non_null(scene->crowd);
    return scene;
}

static void close_scene(Scene *scene) {
    game_crowd_destroy(scene->crowd);
    test_yard_destroy(scene->yard);
    free(scene);
}

static GameBody *add(Scene *scene, double x, double y, double z) {
    GameBody *body = scene->list[scene->count] = &scene->bodies[scene->count];
    scene->count++;
    *body = game_body_make(test_yard_point(scene->yard, x, y, z), core_vec3(1, 1, 1));
    return body;
}

// The first body walks along x.
static void run(Scene *scene, double speed, int steps) {
    for (; steps > 0; steps--) {
        scene->bodies[0].walk.x = speed;
        assert_true(game_crowd_step(scene->crowd, (GameBodies){scene->list, scene->count},
                                    scene->yard->terrain, TEST_GRAVITY));
    }
    scene->touches = game_crowd_touches(scene->crowd, &scene->touch_count);
}

static void the_lighter_gives_way(void **state) {
    (void)state;
    Scene *scene = open_scene(0);
    run(scene, 0, 1);
    GameBody *heavy = add(scene, 0, 0, 0), *light = add(scene, 0.8, 0, 0);
    heavy->mass = 3;
    run(scene, 0, 1);
    assert_int_equal(scene->touch_count, 1);
    assert_close(heavy->position.x, -0.05, 1e-5);
    assert_close(light->position.x, 0.95, 1e-5);
    close_scene(scene);
}

static void nobody_is_pushed_into_a_wall_or_walked_through(void **state) {
    (void)state;
    Scene *scene = open_scene(0);
    test_yard_fill(scene->yard, test_box(5, 0, -9, 6, 3, 9), TEST_STONE);
    GameBody *heavy = add(scene, 0, 0, 0), *light = add(scene, 2, 0, 0);
    heavy->mass = 1000;
    run(scene, 6, 120);
    assert_close(light->position.x, 4.5, 0);
    assert_close(heavy->position.x, 3.5, 1e-3);
    close_scene(scene);
}

static void static_bodies_stop_carry_and_lift(void **state) {
    (void)state;
    Scene *scene = open_scene(0);
    GameBody *walker = add(scene, 0, 0, 0), *slab = add(scene, 3, 0, 0),
             *fence = add(scene, 4, 0, 0);
    slab->is_static = fence->is_static = true;
    slab->size = core_vec3(3, 0.5, 3);
    fence->size = core_vec3(0.125, 9, 9);
    run(scene, 1000, 2);
    assert_point(walker->position, core_vec3(3.4375, 0.5, 0), 0);
    assert_true(walker->is_grounded);
    assert_int_equal(scene->touch_count, 2);
    slab->position.y = 0.25;
    run(scene, 0, 1);
    assert_close(walker->position.y, 0.75, 0);
    assert_point(slab->position, core_vec3(3, 0.25, 0), 0);
    slab->is_ghost = fence->is_ghost = true;
    run(scene, 6, 60);
    assert_point(walker->position, core_vec3(9.4375, 0, 0), 1e-4);
    close_scene(scene);
}

static bool slow_touch(const GameBody *a, const GameBody *b) {
    return fabs(a->position.x - b->position.x) <= (a->size.x + b->size.x) / 2 &&
           fabs(a->position.z - b->position.z) <= (a->size.z + b->size.z) / 2 &&
           a->position.y <= b->position.y + b->size.y &&
           b->position.y <= a->position.y + a->size.y && !(a->is_static && b->is_static);
}

static void touches_are_those_of_every_pair(void **state) {
    (void)state;
    TestRandom random = {1};
    Scene *scene = open_scene(0);
    for (int id = 0; id < 700; id++) {
        CoreVec3 at = test_random_point(&random, test_box(-40, 0, -40, 40, 6, 40));
        GameBody *body = add(scene, at.x, at.y, at.z);
        body->size = test_random_vector(&random, 0.2, id % 100 == 0 ? 30 : id % 10 == 0 ? 6 : 2);
        body->is_ghost = true;
        body->is_static = id % 7 == 0;
    }
    run(scene, 0, 1);
    size_t expected = 0;
    for (uint32_t first = 0; first < scene->count; first++)
        for (uint32_t second = first + 1; second < scene->count; second++) {
            if (!slow_touch(scene->list[first], scene->list[second])) continue;
            assert_true(expected < scene->touch_count);
            assert_int_equal(scene->touches[expected].first, first);
            assert_int_equal(scene->touches[expected++].second, second);
        }
    assert_int_equal(scene->touch_count, expected);
    assert_true(expected > 100);
    close_scene(scene);
}

static bool has_touch(const Scene *scene, uint32_t first, uint32_t second) {
    for (size_t at = 0; at < scene->touch_count; at++)
        if (scene->touches[at].first == first && scene->touches[at].second == second) return true;
    return false;
}

// The least of the gaps on the three axes, at 256 moments of a step. Negative where they overlap.
static double slow_least_gap(GameBody a, GameBody b) {
    double least = INFINITY;
    for (int moment = 0; moment <= 256; moment++) {
        CoreVec3 offset = core_vec3_add(
            core_vec3_subtract(b.position, a.position),
            core_vec3_scale(core_vec3_subtract(b.velocity, a.velocity), moment / 256.0 / 60));
        offset.y += (b.size.y - a.size.y) / 2;
        double gap = -INFINITY;
        for (int axis = 0; axis < 3; axis++)
            gap = fmax(gap, fabs(offset.at[axis]) - (a.size.at[axis] + b.size.at[axis]) / 2);
        least = fmin(least, gap);
    }
    return least;
}

static void fast_ghosts_touch_wherever_their_ways_cross(void **state) {
    (void)state;
    enum { COUNT = 150 };
    TestRandom random = {2};
    Scene *scene = open_scene(0);
    GameBody before[COUNT];
    for (int id = 0; id < COUNT; id++) {
        CoreVec3 at = test_random_point(&random, test_box(-8, 30, -8, 8, 38, 8));
        GameBody *body = add(scene, at.x, at.y, at.z);
        body->size = test_random_vector(&random, 0.1, 2);
        body->velocity = test_random_vector(&random, id % 3 ? -900 : -5, id % 3 ? 900 : 5);
        body->gravity_scale = 0;
        body->is_ghost = true;
        before[id] = *body;
    }
    run(scene, 0, 1);
    for (uint32_t first = 0; first < COUNT; first++)
        for (uint32_t second = first + 1; second < COUNT; second++) {
            double gap = slow_least_gap(before[first], before[second]);
            if (gap < -1e-4 || gap > 0.06)
                assert_int_equal(has_touch(scene, first, second), gap < 0);
        }
    assert_true(scene->touch_count > 100);
    close_scene(scene);
}

static void fast_solids_stop_each_other(void **state) {
    (void)state;
    for (int speed = 20; speed < GAME_MAX_SPEED; speed *= 3) {
        Scene *scene = open_scene(0);
        GameBody *left = add(scene, -10, 3, 0), *right = add(scene, 10, 3, 0);
        GameBody *aside = add(scene, 10, 3, 1.5);
        left->gravity_scale = right->gravity_scale = aside->gravity_scale = 0;
        left->velocity.x = speed;
        right->velocity.x = -speed;
        for (int step = 0; step < 60; step++) run(scene, 0, 1);
        assert_close(left->position.x, -0.5, 1e-4);
        assert_close(right->position.x, 0.5, 1e-4);
        assert_close(left->velocity.x, 0, 0);
        close_scene(scene);
    }
}

static void a_solid_shot_touches_only_the_first_in_its_way(void **state) {
    (void)state;
    Scene *scene = open_scene(0);
    GameBody *shot = add(scene, 0, 0.4, 0);
    shot->size = core_vec3(0.1, 0.1, 0.1);
    shot->mass = 0.001;
    add(scene, 9, 0, 0);
    add(scene, 5, 0, 0);
    run(scene, 1000, 1);
    assert_int_equal(scene->touch_count, 1);
    assert_true(has_touch(scene, 0, 2));
    close_scene(scene);
}

static void bodies_stack_and_ride(void **state) {
    (void)state;
    Scene *scene = open_scene(0);
    add(scene, 0, 0, 0);
    GameBody *top = add(scene, 0.2, 23, 0), *middle = add(scene, 0.1, 2, 0);
    add(scene, 0, 0, 9);
    GameBody *off_edge = add(scene, 0, 1.2, 9.8);
    run(scene, 0, 180);
    assert_point(middle->position, core_vec3(0.1, 1, 0), 1e-4);
    assert_close(top->position.y, 2, 0);
    assert_true(top->is_grounded && middle->is_grounded);
    assert_close(off_edge->position.y, 0, 0);
    double x = top->position.x;
    run(scene, 6, 60);
    assert_close(top->position.x, x + 6, 1e-3);
    assert_close(top->position.y, 2, 0);
    close_scene(scene);
}

static void a_heap_hides_no_other_kind(void **state) {
    (void)state;
    for (uint32_t loner = 0; loner <= 200; loner += 100) {
        Scene *scene = open_scene(0);
        for (uint32_t id = 0; id <= 200; id++) {
            GameBody *body = add(scene, 0, 0, 0);
            body->is_ghost = true;
            body->kind = id == loner;
        }
        run(scene, 0, 1);
        for (uint32_t id = 0; id <= 200; id++)
            assert_true(id == loner ||
                        has_touch(scene, id < loner ? id : loner, id < loner ? loner : id));
        close_scene(scene);
    }
}

static void a_heap_has_few_touches_and_does_not_burst(void **state) {
    (void)state;
    Scene *scene = open_scene(0);
    for (int id = 0; id < MOST_BODIES; id++) add(scene, 0, 0, 0);
    run(scene, 0, 1);
    assert_in_range(scene->touch_count, MOST_BODIES, MOST_BODIES * GAME_MAX_TOUCHES);
    for (int id = 0; id < MOST_BODIES; id++)
        assert_true(core_vec3_length(scene->bodies[id].position) < 0.251);
    close_scene(scene);
}

static void a_heap_spreads_alike_anywhere_and_stays_in_its_pen(void **state) {
    (void)state;
    enum { HEAP = 100, FAR = 1000000001 };
    Scene *scenes[2] = {open_scene(0), open_scene(FAR)};
    for (int at = 0; at < 2; at++) {
        test_yard_fill(scenes[at]->yard, test_box(-1, 0, -40, 0, 2, 40), TEST_STONE);
        for (int id = 0; id < HEAP; id++) add(scenes[at], 0.5, 0, 0);
        run(scenes[at], 0, 900);
    }
    for (int id = 0; id < HEAP; id++) {
        CoreVec3 position = scenes[0]->bodies[id].position;
        assert_true(position.x >= 0.5 && position.y == 0);
        assert_point(scenes[1]->bodies[id].position,
                     core_vec3_add(position, core_vec3(FAR, FAR, FAR)), 0);
        for (int other = 0; other < id; other++) {
            CoreVec3 offset = core_vec3_subtract(position, scenes[0]->bodies[other].position);
            assert_true(fmax(fabs(offset.x), fabs(offset.z)) > 0.95);
        }
    }
    for (int at = 0; at < 2; at++) close_scene(scenes[at]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lighter_gives_way),
        cmocka_unit_test(nobody_is_pushed_into_a_wall_or_walked_through),
        cmocka_unit_test(static_bodies_stop_carry_and_lift),
        cmocka_unit_test(touches_are_those_of_every_pair),
        cmocka_unit_test(fast_ghosts_touch_wherever_their_ways_cross),
        cmocka_unit_test(fast_solids_stop_each_other),
        cmocka_unit_test(a_solid_shot_touches_only_the_first_in_its_way),
        cmocka_unit_test(bodies_stack_and_ride),
        cmocka_unit_test(a_heap_hides_no_other_kind),
        cmocka_unit_test(a_heap_has_few_touches_and_does_not_burst),
        cmocka_unit_test(a_heap_spreads_alike_anywhere_and_stays_in_its_pen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
