// A picture is a pure function of its inputs, however it is made.
#include "tests/support/paths.h"
#include "tests/support/shapes.h"
#include "tests/support/shots.h"
#include "tests/support/threads.h"

enum { ROUNDS = 30 };

typedef void Check(TestRandom *random, TestShot *shot, const CoreImage *expected);

static void add_finishes(TestRandom *random, TestWorld *world) {
    static const CoreMaterial finishes[] = {
        {.color = 0xe0b040, .shine = 1, .roughness = 0.4f},
        {.color = 0xc0ffc0, .transparency = 0.9f, .roughness = 0.3f, .density = 0.2f},
        {.color = 0xf0f0f0, .transparency = 0.5f, .cloud = true},
        {.color = 0x808080, .variation = 0.3f},
    };
    for (size_t kind = 0; kind < CORE_COUNT(finishes); kind++) {
        const CoreCell low = test_random_cell(random, world->grid.box);
        core_grid_fill(&world->grid, core_box_grow((CoreBox){low, low}, 5),
                       test_add_material(world, finishes[kind]));
    }
}

static void vary_camera(TestRandom *random, TestShot *shot) {
    RenderView *view = &shot->options.view;
    view->width = core_min(view->width, 52);
    view->height = core_min(view->height, 44);
    view->samples = test_random_int(random, 1, 2);
    view->is_unbiased = test_random_int(random, 0, 2) == 0;
    view->lod = 2 * test_random_int(random, 0, 1);
    view->aperture = test_random_int(random, 0, 3) ? 0 : 0.5;
    view->bloom = test_random_int(random, 0, 5) ? 0 : 0.3;
    view->background = (RenderBackground)test_random_int(random, 0, 2);
    shot->options.scene.model_box =
        shot->options.scene.is_model ? shot->world->grid.box : (CoreBox){0};
    shot->options.scene.lighting.ground = (RenderGround)test_random_int(random, 0, 2);
    shot->options.scene.lighting.ground_color = 0x808080;
    if (test_random_int(random, 0, 9)) return;
    view->samples = 0;
    view->width = view->height = 9;
    view->is_unbiased = false;
}

static void for_each_shot(uint64_t seed, Check *check) {
    TestRandom random = {seed};
    int lit = 0;
    for (int round = 0; round < test_trials(ROUNDS); round++) {
        TestShot shot = test_random_shot(&random, round);
        add_finishes(&random, shot.world);
        if (round % 3 == 1) test_world_add_shapes(shot.world, &random, 0.3);
        test_light_shot(&random, &shot);
        test_furnish_shot(&random, &shot);
        vary_camera(&random, &shot);
        if (round & 1) test_world_lengthen(shot.world);
        shot.options.tuning.threads = 1;
        CoreImage expected = test_trace(shot.world, &shot.camera, &shot.options);
        for (int channel = 0; channel < 4; channel++)
            assert_true(isfinite(test_mean_light(&expected, channel)));
        lit += test_mean_light(&expected, 1) > 0;
        check(&random, &shot, &expected);
        core_image_free(&expected);
        test_world_destroy(shot.world);
    }
    assert_true(2 * lit >= test_trials(ROUNDS));
}

static void assert_same(const TestShot *shot, CoreImage actual, const CoreImage *expected) {
    const RenderView *view = &shot->options.view;
    for (int y = 0; y < actual.height; y++)
        assert_memory_equal(actual.linear + 4 * (ptrdiff_t)y * actual.width,
                            expected->linear +
                                4 * ((ptrdiff_t)(view->top + y) * expected->width + view->left),
                            (size_t)actual.width * core_pixel_bytes(actual.format));
    core_image_free(&actual);
}

static void check_tunings(TestRandom *random, TestShot *shot, const CoreImage *expected) {
    for (CoreSimd simd = CORE_SIMD_PORTABLE; simd <= core_simd_best(); simd++) {
        shot->options.tuning.simd = simd;
        shot->options.tuning.threads = test_random_int(random, 2, 5);
        assert_same(shot, test_trace(shot->world, &shot->camera, &shot->options), expected);
        shot->options.view.left = test_random_int(random, 0, expected->width - 1);
        shot->options.view.top = test_random_int(random, 0, expected->height - 1);
    }
}

static void threads_code_paths_and_regions_change_nothing(void **state) {
    (void)state;
    for_each_shot(151, check_tunings);
}

static bool hear(void *context, VxkTask task, double done) {
    double *last = context;
    assert_int_equal(task, VXK_RENDERING);
    assert_true(done >= *last - 1e-9 && done <= 1 + 1e-9);
    *last = done;
    return true;
}

// The renderer has drawn another view, makes drafts for a host, and may run out of room.
static void check_history(TestRandom *random, TestShot *shot, const CoreImage *expected) {
    PathRenderer *renderer =
        path_renderer_create(core_grid_source(&shot->world->grid, &shot->world->palette), 3 << 20);
    CoreImage image;
    CoreError error;
    assert_true(renderer && core_image_create(&image, expected->width, expected->height,
                                              expected->format, &error));
    const CoreCamera other = test_random_camera(random, shot->world->grid.box, false);
    if (!path_render(renderer, &other, &shot->options, &image, NULL, &error))
        fail_msg("%s", error.message);
    double done = 0;
    const CoreHost host = {.context = &done, .progress = hear};
    shot->options.tuning.host = &host;
    assert_true(path_render(renderer, &shot->camera, &shot->options, &image, NULL, &error));
    assert_true(done > 0.4);
    assert_same(shot, image, expected);
    path_renderer_destroy(renderer);
}

static void earlier_pictures_and_drafts_change_nothing(void **state) {
    (void)state;
    for_each_shot(152, check_history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_code_paths_and_regions_change_nothing),
        cmocka_unit_test(earlier_pictures_and_drafts_change_nothing),
    };
    return cmocka_run_group_tests(tests, test_reserve_threads, NULL);
}
