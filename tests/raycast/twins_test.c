// Nothing but the world, the camera and the options may change a picture.
#include "tests/support/shots.h"
#include "tests/support/threads.h"

#include <stdlib.h>

enum { ROUNDS = TEST_SHOT_ROUNDS };

#define VARIATION(name)                                                                            \
    static void name(__attribute__((unused)) TestRandom *random,                                   \
                     __attribute__((unused)) TestStudio *studio,                                   \
                     __attribute__((unused)) const TestShot *shot,                                 \
                     __attribute__((unused)) RenderOptions *options)

VARIATION(without_skipping) { studio->tuning.method = RAYCAST_NO_SKIP; }
VARIATION(on_the_portable_path) { options->tuning.simd = CORE_SIMD_PORTABLE; }
VARIATION(on_the_avx2_path) { options->tuning.simd = CORE_SIMD_AVX2; }
VARIATION(on_more_threads) { options->tuning.threads = test_random_int(random, 2, 5); }
VARIATION(as_a_region) {
    options->view.left = test_random_int(random, 0, options->view.width - 1);
    options->view.top = test_random_int(random, 0, options->view.height - 1);
}
VARIATION(after_other_pictures) {
    for (int picture = 0; picture < 3; picture++) {
        RenderOptions earlier = shot->options;
        CoreCamera camera = shot->camera;
        if (picture == 0) earlier.scene.sun_azimuth += 50;
        earlier.scene.wall_count = core_min(picture, earlier.scene.wall_count);
        if (picture > 0) earlier.scene.hours += 0.01 * picture;
        if (picture == 1) camera.position.y += camera.position.y > 0 ? -2.3 : 2.3;
        if (picture == 2) camera = test_random_camera(random, shot->world->grid.box, false);
        CoreImage image = test_render(studio, &camera, &earlier);
        core_image_free(&image);
    }
}

static void single_rays_draw_the_same(void **state) {
    (void)state;
    test_check_twin(1, false, without_skipping);
}
static void code_paths_draw_the_same(void **state) {
    (void)state;
    test_check_twin(2, false, on_the_portable_path);
    if (core_simd_best() > CORE_SIMD_AVX2) test_check_twin(2, false, on_the_avx2_path);
}
static void threads_draw_the_same(void **state) {
    (void)state;
    test_check_twin(3, false, on_more_threads);
}
static void a_region_has_the_pixels_of_the_whole(void **state) {
    (void)state;
    test_check_twin(4, false, as_a_region);
}
static void earlier_pictures_leave_no_trace(void **state) {
    (void)state;
    test_check_twin(5, true, after_other_pictures);
}

// On the lattice, whole rows of rays meet edges exactly, and double precision may break each tie
// the other way. Those have their own tests.
static void the_reference_agrees_but_for_ties(void **state) {
    (void)state;
    TestRandom random = {6};
    int pixels = 0, other_depth = 0, other_color = 0;
    for (int round = 0; round < test_trials(ROUNDS); round++) {
        if (round % 3 == 0) continue;
        TestShot shot = test_random_shot(&random, round);
        shot.options.scene.sun_azimuth += 1.7;
        TestStudio studio = test_studio_of(shot.world, false);
        CoreImage images[2][2];
        for (int method = 0; method < 2; method++)
            for (int pass = 0; pass < 2; pass++) {
                studio.tuning.method = method ? RAYCAST_REFERENCE : RAYCAST_TILE_WALK;
                shot.options.view.pass = pass ? RENDER_PASS_COLOR : RENDER_PASS_DEPTH;
                images[method][pass] = test_render(&studio, &shot.camera, &shot.options);
            }
        for (int pixel = 0; pixel < shot.options.view.width * shot.options.view.height;
             pixel++, pixels++) {
            float fast = images[0][0].depth[pixel], slow = images[1][0].depth[pixel];
            other_depth += fast != slow && !(fabsf(fast - slow) <= 2e-6f * fminf(fast, slow));
            int largest = 0;
            for (int byte = 4 * pixel; byte < 4 * pixel + 4; byte++)
                largest = core_max(largest, abs(images[0][1].rgba[byte] - images[1][1].rgba[byte]));
            other_color += largest > 1;
        }
        for (int image = 0; image < 4; image++) core_image_free(&images[image / 2][image % 2]);
        test_studio_close(&studio);
        test_world_destroy(shot.world);
    }
    assert_in_range(other_depth, 0, pixels / 20000);
    assert_in_range(other_color, 0, pixels / 2000);
}

static void a_tight_budget_draws_the_same_or_says_why_not(void **state) {
    (void)state;
    TestRandom random = {7};
    TestWorld *world = test_world_create(test_box(0, 0, 0, 400, 12, 400));
    for (size_t cell = 0; cell < (size_t)400 * 12 * 400; cell++)
        world->grid.cells[cell] = (CoreMaterialId)test_random_int(&random, 0, TEST_BRICK);
    CoreSource source = core_grid_source(&world->grid, &world->palette);
    CoreCamera camera = core_camera_towards(core_vec3(200, 290, 200), core_vec3(0, -1, 0.1), 70);
    RenderOptions options = test_options(200, 200, RENDER_PASS_COLOR);
    options.tuning.threads = 3;
    TestStudio roomy = test_studio_open(source, false, 64 << 20),
               tight = test_studio_open(source, false, 400 << 10);
    CoreImage expected = test_render(&roomy, &camera, &options),
              actual = test_render(&tight, &camera, &options);
    assert_true(svo_tree_bytes(roomy.tree) > 2 * (size_t)(400 << 10));
    assert_int_equal(test_count_different(&expected, &actual), 0);
    assert_int_equal(tight.stats.hits, roomy.stats.hits);

    TestStudio hopeless = test_studio_open(source, false, 64 << 10);
    CoreError error;
    assert_false(raycast_render(hopeless.renderer, &camera, &options, &actual, NULL, &error));
    assert_int_equal(error.status, VXK_OVER_BUDGET);
    core_image_free(&expected);
    core_image_free(&actual);
    test_studio_close(&roomy);
    test_studio_close(&tight);
    test_studio_close(&hopeless);
    test_world_destroy(world);
}

static void changes_show_as_in_a_fresh_tree(void **state) {
    (void)state;
    TestRandom random = {8};
    int changed_pixels = 0;
    for (int round = 0; round < test_trials(ROUNDS / 2); round++) {
        TestShot shot = test_random_shot(&random, round);
        test_light_shot(&random, &shot);
        CoreChanges changes = {0};
        CoreSource source = core_grid_source(&shot.world->grid, &shot.world->palette);
        source.changes = &changes;
        bool has_coarse = test_random_int(&random, 0, 1);
        shot.options.view.lod = has_coarse ? 2 : 0;
        TestStudio kept = test_studio_open(source, has_coarse, 64 << 20);
        CoreImage before = test_render(&kept, &shot.camera, &shot.options);
        for (int batch = 0; batch < 3; batch++) {
            // The last batch is more than the log holds.
            for (int edit = 0; edit < (batch == 2 ? CORE_RECENT_CHANGES + 1 : 1 + 6 * batch);
                 edit++) {
                CoreBox box = core_box_cube(test_random_cell(&random, source.extent),
                                            test_random_int(&random, 0, 3 - batch));
                box = core_box_intersect(box, source.extent);
                core_grid_fill(&shot.world->grid, box,
                               edit % 4 == 3 ? TEST_LAMP
                                             : (CoreMaterialId)test_random_int(&random, 0, 2));
                core_note_change(&changes, box);
            }
            TestStudio fresh = test_studio_of(shot.world, has_coarse);
            CoreImage expected = test_render(&fresh, &shot.camera, &shot.options);
            CoreImage actual = test_render(&kept, &shot.camera, &shot.options);
            assert_int_equal(test_count_different(&expected, &actual), 0);
            changed_pixels += test_count_different(&before, &actual);
            core_image_free(&expected);
            core_image_free(&actual);
            test_studio_close(&fresh);
        }
        core_image_free(&before);
        test_studio_close(&kept);
        test_world_destroy(shot.world);
    }
    assert_true(changed_pixels > test_trials(5000));
}

// A grid's own bounds promise nothing, so its tree has no solid box larger than a brick.
static CoreBound tightest_bound(void *reader, CoreCell origin, int level, int coarsest) {
    const CoreGrid *grid = reader;
    const CoreBox part = core_box_intersect(grid->box, core_box_cube(origin, level));
    CoreBound bound = {0};
    double alike = 0;
    for (int32_t y = part.low.y; y < part.high.y; y++)
        for (int32_t z = part.low.z; z < part.high.z; z++)
            for (int32_t x = part.low.x; x < part.high.x; x++) {
                const CoreMaterialId material = core_grid_get(grid, core_cell(x, y, z));
                if (material == CORE_AIR) continue;
                if (alike == 0) bound.fill = material;
                alike += material == bound.fill ? 1 : -INFINITY;
                bound.box = core_box_join(bound.box, core_box_cube(core_cell(x, y, z), 0));
            }
    if (alike == core_box_volume(bound.box)) return bound;
    return (CoreBound){.box = core_box_align(bound.box, coarsest)};
}

// A few boxes, mostly clear, round the point where the roots of a walk meet.
static TestWorld *create_lone_boxes(TestRandom *random) {
    TestWorld *world = test_world_create(test_box(-12, -3, -12, 12, 12, 12));
    core_grid_fill(&world->grid, test_box(-12, -3, -12, 12, -1, 12), TEST_STONE);
    core_grid_fill(&world->grid, test_box(-9, -1, -9, 9, 0, 9), TEST_MIRROR);
    for (int boxes = test_random_int(random, 1, 3); boxes > 0; boxes--) {
        const CoreCell low = test_random_cell(random, test_box(-12, 0, -12, 4, 8, 4));
        const CoreCell size = test_random_cell(random, test_box(4, 1, 4, 16, 5, 16));
        core_grid_fill(&world->grid, (CoreBox){low, core_cell_add(low, size)},
                       (CoreMaterialId)test_random_int(random, TEST_BRICK, TEST_WATER));
    }
    return world;
}

static void lone_boxes_are_the_same_in_every_walk(void **state) {
    (void)state;
    TestRandom random = {9};
    for (int round = 0; round < test_trials(ROUNDS); round++) {
        TestWorld *world = create_lone_boxes(&random);
        CoreSource source = core_grid_source(&world->grid, &world->palette);
        CoreSourceType type = *source.type;
        type.bound = tightest_bound;
        source.type = &type;
        const CoreVec3 eye =
            test_random_camera(&random, test_box(-20, 1, -20, 20, 25, 20), false).position;
        CoreCamera camera = core_camera_towards(eye, core_vec3_scale(eye, -1), 60);
        if (round % 5 == 4) camera.ortho_height = 30;
        RenderOptions options = test_options(96, 64, RENDER_PASS_COLOR);
        options.view.lod = round % 2 ? 2 : 0;
        options.tuning.threads = 1 + round % 3;
        TestStudio studio = test_studio_open(source, round % 2, 64 << 20);
        CoreImage fast = test_render(&studio, &camera, &options);
        studio.tuning.method = RAYCAST_NO_SKIP;
        CoreImage slow = test_render(&studio, &camera, &options);
        assert_int_equal(test_count_different(&fast, &slow), 0);
        core_image_free(&fast);
        core_image_free(&slow);
        test_studio_close(&studio);
        test_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(single_rays_draw_the_same),
        cmocka_unit_test(lone_boxes_are_the_same_in_every_walk),
        cmocka_unit_test(code_paths_draw_the_same),
        cmocka_unit_test(threads_draw_the_same),
        cmocka_unit_test(a_region_has_the_pixels_of_the_whole),
        cmocka_unit_test(earlier_pictures_leave_no_trace),
        cmocka_unit_test(changes_show_as_in_a_fresh_tree),
        cmocka_unit_test(the_reference_agrees_but_for_ties),
        cmocka_unit_test(a_tight_budget_draws_the_same_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, test_reserve_threads, NULL);
}
