#include "tests/support/shots.h"

enum { SIDE = 56 };

static CoreBox with_margin(CoreBox box, int32_t margin) {
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] -= margin;
        box.high.at[axis] += margin;
    }
    return core_box_intersect(box, core_box_world());
}

void test_light_shot(TestRandom *random, TestShot *shot) {
    shot->options.lights = shot->lights;
    shot->options.light_count = test_random_int(random, 0, CORE_COUNT(shot->lights));
    for (int index = 0; index < shot->options.light_count; index++) {
        CoreCamera at = test_random_camera(random, shot->world->grid.box, index == 0);
        shot->lights[index] =
            (CoreLight){at.position, {1, 0.7f, 0.4f}, (float)test_random_int(random, 4, 40)};
    }
    if (test_random_int(random, 0, 2) == 0)
        raycast_set_time(&shot->options, test_random_real(random, 0, 24));
    shot->options.is_airless = test_random_int(random, 0, 5) == 0;
}

TestShot test_random_shot(TestRandom *random, int round) {
    static const int32_t centres[] = {
        0, 0, 0, 1000000000, CORE_WORLD_MIN + SIDE, CORE_WORLD_MAX - 9};
    int32_t centre = centres[test_random_int(random, 0, 5)];
    bool on_lattice = round % 3 == 0;
    TestShot shot = {.world = test_world_random(random, core_cell(centre, centre, centre), SIDE)};
    CoreBox box = shot.world->grid.box;
    int32_t margin = round % 4 ? 2 : 150;
    shot.camera = test_random_camera(random, with_margin(box, margin), on_lattice);
    CoreCell target = test_random_cell(random, box);
    if (!on_lattice)
        shot.camera = core_camera_towards(
            shot.camera.position,
            core_vec3_subtract(core_vec3(target.x, target.y, target.z), shot.camera.position),
            shot.camera.fov);
    if (round % 5 == 4)
        shot.camera.ortho_height = on_lattice ? 37 : test_random_real(random, 3, 150);
    shot.options =
        test_options(test_random_int(random, 20, 90) | on_lattice,
                     on_lattice ? 37 : test_random_int(random, 20, 70), RAYCAST_PASS_COLOR);
    shot.options.sun_azimuth =
        round % 2 ? test_random_real(random, 0, 360) : 45 * test_random_int(random, 0, 7);
    shot.options.sun_elevation =
        round % 7 ? test_random_real(random, -20, 90) : 45 * test_random_int(random, -2, 2);
    shot.options.distance = round % 6 ? 500 : test_random_real(random, 5, 60);
    shot.options.is_model = test_random_int(random, 0, 3) == 0;
    return shot;
}

void test_check_twin(uint64_t seed, bool shares_tree, TestVariation *vary) {
    static const RaycastPass passes[] = {RAYCAST_PASS_DEPTH, RAYCAST_PASS_COLOR,
                                         RAYCAST_PASS_ALBEDO, RAYCAST_PASS_NORMAL,
                                         RAYCAST_PASS_LEVEL};
    TestRandom random = {seed};
    uint64_t hits = 0;
    for (int round = 0; round < TEST_SHOT_ROUNDS; round++) {
        TestShot shot = test_random_shot(&random, round);
        test_light_shot(&random, &shot);
        bool has_coarse = test_random_int(&random, 0, 1);
        shot.options.lod = has_coarse ? 2 : 0;
        TestStudio first = test_studio_of(shot.world, has_coarse),
                   other = test_studio_of(shot.world, has_coarse);
        for (size_t pass = 0; pass < 3; pass++) {
            shot.options.pass = passes[pass < 2 ? pass : 2 + (size_t)round % 3];
            CoreImage expected = test_render(&first, &shot.camera, &shot.options);
            hits += first.stats.hits;
            RaycastOptions options = shot.options;
            TestStudio *studio = shares_tree ? &first : &other;
            vary(&random, studio, &shot, &options);
            CoreImage actual = test_render(studio, &shot.camera, &options);
            for (int y = 0; y < actual.height; y++)
                if (memcmp(actual.depth + (size_t)y * (size_t)actual.width,
                           expected.depth + (size_t)(y + options.top) * (size_t)expected.width +
                               options.left,
                           4 * (size_t)actual.width) != 0)
                    fail_msg("round %d, pass %d: row %d differs", round, options.pass, y);
            core_image_free(&expected);
            core_image_free(&actual);
        }
        test_studio_close(&first);
        test_studio_close(&other);
        test_world_destroy(shot.world);
    }
    assert_true(hits > (uint64_t)TEST_SHOT_ROUNDS * 1500);
}
