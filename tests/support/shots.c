#include "tests/support/shots.h"

#include "tests/support/atlases.h"
#include "tests/support/shapes.h"

enum { SIDE = 56 };

static CoreBox with_margin(CoreBox box, int32_t margin) {
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] -= margin;
        box.high.at[axis] += margin;
    }
    return core_box_intersect(box, core_box_world());
}

void test_light_shot(TestRandom *random, TestShot *shot) {
    shot->options.scene.lights = shot->lights;
    shot->options.scene.light_count = test_random_int(random, 0, CORE_COUNT(shot->lights));
    for (int index = 0; index < shot->options.scene.light_count; index++) {
        CoreCamera at = test_random_camera(random, shot->world->grid.box, index == 0);
        shot->lights[index] = (CoreLight){
            at.position, {1, 0.7f, 0.4f}, .range = (float)test_random_int(random, 4, 40)};
    }
    if (test_random_int(random, 0, 2) == 0)
        render_set_time(&shot->options.scene, test_random_real(random, 0, 24));
    shot->options.scene.is_airless = test_random_int(random, 0, 5) == 0;
}

static void fill_model(TestRandom *random, CoreGrid *model) {
    const CoreBox largest =
        test_box(0, 0, 0, TEST_SHOT_MODEL_SIDE, TEST_SHOT_MODEL_SIDE, TEST_SHOT_MODEL_SIDE);
    model->box.high = core_cell_add(test_random_cell(random, largest), core_cell(1, 1, 1));
    const int holes = test_random_int(random, 0, 3);
    for (int cell = 0; cell < (int)core_box_volume(model->box); cell++)
        model->cells[cell] =
            (CoreMaterialId)(test_random_int(random, 0, holes)
                                 ? CORE_AIR
                                 : test_random_int(random, TEST_LAMP, TEST_FIRST_PAINT + 3));
}

// Somewhere ahead, and every third one square to the world.
static CoreInstance random_instance(TestRandom *random, const CoreCamera *camera, bool is_held) {
    const double ahead = test_random_real(random, 0, is_held ? 2 : 16);
    const double cell_size = (1 + ahead) * test_random_real(random, 0.02, 0.12);
    const CoreCamera turn =
        test_random_camera(random, test_box(0, 0, 0, 1, 1, 1), test_random_int(random, 0, 2) == 0);
    CoreInstance instance = {
        .origin = core_vec3_add(camera->position, core_vec3_scale(camera->forward, ahead)),
        .axes = {core_vec3_scale(turn.right, cell_size), core_vec3_scale(turn.up, cell_size),
                 core_vec3_scale(turn.forward, -cell_size)},
        .flash = test_random_int(random, 0, 4) ? 0 : 0.6f,
        .is_held = is_held};
    for (int axis = 0; axis < 3; axis++)
        instance.origin.at[axis] += (0.3 + ahead) * test_random_real(random, -0.6, 0.6);
    return instance;
}

void test_furnish_shot(TestRandom *random, TestShot *shot) {
    RenderOptions *options = &shot->options;
    options->scene.instances = shot->instances;
    options->scene.instance_count = core_max(test_random_int(random, -4, TEST_SHOT_OBJECTS), 0);
    for (int index = 0; index < options->scene.instance_count; index++) {
        shot->models[index] = (CoreGrid){.cells = shot->cells[index]};
        fill_model(random, &shot->models[index]);
        shot->instances[index] =
            random_instance(random, &shot->camera, test_random_int(random, 0, 4) == 0);
        shot->instances[index].model = &shot->models[index];
        shot->instances[index].is_wall = index < 3 && !shot->instances[index].is_held;
    }
    options->scene.walls = shot->instances;
    options->scene.wall_count = core_min(options->scene.instance_count, 3);
    if (options->scene.light_count > 1)
        shot->lights[1].position = core_vec3_add(shot->camera.position, core_vec3(0.3, 0.4, 0.2));
    if (test_random_int(random, 0, 1)) test_wear_random(shot->world, random);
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
                     on_lattice ? 37 : test_random_int(random, 20, 70), RENDER_PASS_COLOR);
    shot.options.scene.sun_azimuth =
        round % 2 ? test_random_real(random, 0, 360) : 45 * test_random_int(random, 0, 7);
    shot.options.scene.sun_elevation =
        round % 7 ? test_random_real(random, -20, 90) : 45 * test_random_int(random, -2, 2);
    shot.options.view.distance = round % 6 ? 500 : test_random_real(random, 5, 60);
    shot.options.scene.is_model = test_random_int(random, 0, 3) == 0;
    return shot;
}

void test_check_twin(uint64_t seed, bool shares_tree, TestVariation *vary) {
    static const RenderPass passes[] = {RENDER_PASS_DEPTH, RENDER_PASS_COLOR, RENDER_PASS_ALBEDO,
                                        RENDER_PASS_NORMAL, RENDER_PASS_LEVEL};
    TestRandom random = {seed};
    uint64_t hits = 0;
    const int of_cubes = test_trials(TEST_SHOT_ROUNDS), of_shapes = of_cubes / 3;
    for (int round = 0; round < of_cubes + of_shapes; round++) {
        TestShot shot = test_random_shot(&random, round);
        test_light_shot(&random, &shot);
        test_furnish_shot(&random, &shot);
        if (round >= of_cubes) test_world_add_shapes(shot.world, &random, 0.6);
        bool has_coarse = test_random_int(&random, 0, 1);
        shot.options.view.lod = has_coarse ? 2 : 0;
        TestStudio first = test_studio_of(shot.world, has_coarse),
                   other = test_studio_of(shot.world, has_coarse);
        for (size_t pass = 0; pass < 3; pass++) {
            shot.options.view.pass = passes[pass < 2 ? pass : 2 + (size_t)round % 3];
            CoreImage expected = test_render(&first, &shot.camera, &shot.options);
            hits += first.stats.hits;
            RenderOptions options = shot.options;
            TestStudio *studio = shares_tree ? &first : &other;
            vary(&random, studio, &shot, &options);
            CoreImage actual = test_render(studio, &shot.camera, &options);
            studio->tuning = (RaycastTuning){0};
            for (int y = 0; y < actual.height; y++)
                if (memcmp(actual.depth + (size_t)y * (size_t)actual.width,
                           expected.depth +
                               (size_t)(y + options.view.top) * (size_t)expected.width +
                               options.view.left,
                           4 * (size_t)actual.width) != 0)
                    fail_msg("round %d, pass %d: row %d differs", round, options.view.pass, y);
            core_image_free(&expected);
            core_image_free(&actual);
        }
        test_studio_close(&first);
        test_studio_close(&other);
        test_world_destroy(shot.world);
    }
    assert_true(hits > (uint64_t)test_trials(TEST_SHOT_ROUNDS) * 1500);
}
