// Nothing but the world, the camera and the options may change a picture.
#include "tests/support/worlds.h"

#include <stdlib.h>

enum { ROUNDS = 60, SIDE = 56 };

typedef struct {
    TestWorld *world;
    CoreCamera camera;
    RaycastOptions options;
    CoreLight lights[3];
} Shot;

static CoreBox with_margin(CoreBox box, int32_t margin) {
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] -= margin;
        box.high.at[axis] += margin;
    }
    return core_box_intersect(box, core_box_world());
}

static void add_lights(TestRandom *random, Shot *shot) {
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

static Shot random_shot(TestRandom *random, int round) {
    static const int32_t centres[] = {
        0, 0, 0, 1000000000, CORE_WORLD_MIN + SIDE, CORE_WORLD_MAX - 9};
    int32_t centre = centres[test_random_int(random, 0, 5)];
    bool on_lattice = round % 3 == 0;
    Shot shot = {.world = test_world_random(random, core_cell(centre, centre, centre), SIDE)};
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

// Draws each shot as it is, and again after `vary`, from the same tree if `shares_tree` is set.
static void check_twin(uint64_t seed, bool shares_tree,
                       void (*vary)(TestRandom *, TestStudio *, const Shot *, RaycastOptions *)) {
    static const RaycastPass passes[] = {RAYCAST_PASS_DEPTH, RAYCAST_PASS_COLOR,
                                         RAYCAST_PASS_ALBEDO, RAYCAST_PASS_NORMAL,
                                         RAYCAST_PASS_LEVEL};
    TestRandom random = {seed};
    uint64_t hits = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Shot shot = random_shot(&random, round);
        add_lights(&random, &shot);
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
    assert_true(hits > (uint64_t)ROUNDS * 1500);
}

#define VARIATION(name)                                                                            \
    static void name(                                                                              \
        __attribute__((unused)) TestRandom *random, __attribute__((unused)) TestStudio *studio,    \
        __attribute__((unused)) const Shot *shot, __attribute__((unused)) RaycastOptions *options)

VARIATION(without_skipping) { options->method = RAYCAST_NO_SKIP; }
VARIATION(on_the_portable_path) { options->simd = CORE_SIMD_PORTABLE; }
VARIATION(on_more_threads) { options->threads = test_random_int(random, 2, 5); }
VARIATION(as_a_region) {
    options->left = test_random_int(random, 0, options->width - 1);
    options->top = test_random_int(random, 0, options->height - 1);
}
VARIATION(after_other_pictures) {
    for (int picture = 0; picture < 3; picture++) {
        RaycastOptions earlier = shot->options;
        CoreCamera camera = shot->camera;
        if (picture == 0) earlier.sun_azimuth += 50;
        if (picture > 0) earlier.hours += 0.01 * picture;
        if (picture == 1) camera.position.y += camera.position.y > 0 ? -2.3 : 2.3;
        if (picture == 2) camera = test_random_camera(random, shot->world->grid.box, false);
        CoreImage image = test_render(studio, &camera, &earlier);
        core_image_free(&image);
    }
}

static void single_rays_draw_the_same(void **state) {
    (void)state;
    check_twin(1, false, without_skipping);
}
static void code_paths_draw_the_same(void **state) {
    (void)state;
    check_twin(2, false, on_the_portable_path);
}
static void threads_draw_the_same(void **state) {
    (void)state;
    check_twin(3, false, on_more_threads);
}
static void a_region_has_the_pixels_of_the_whole(void **state) {
    (void)state;
    check_twin(4, false, as_a_region);
}
static void earlier_pictures_leave_no_trace(void **state) {
    (void)state;
    check_twin(5, true, after_other_pictures);
}

// On the lattice, whole rows of rays meet edges exactly, and double precision may break each tie
// the other way. Those have their own tests.
static void the_reference_agrees_but_for_ties(void **state) {
    (void)state;
    TestRandom random = {6};
    int pixels = 0, other_depth = 0, other_color = 0;
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 3 == 0) continue;
        Shot shot = random_shot(&random, round);
        shot.options.sun_azimuth += 1.7;
        TestStudio studio = test_studio_of(shot.world, false);
        CoreImage images[2][2];
        for (int method = 0; method < 2; method++)
            for (int pass = 0; pass < 2; pass++) {
                shot.options.method = method ? RAYCAST_REFERENCE : RAYCAST_TILE_WALK;
                shot.options.pass = pass ? RAYCAST_PASS_COLOR : RAYCAST_PASS_DEPTH;
                images[method][pass] = test_render(&studio, &shot.camera, &shot.options);
            }
        for (int pixel = 0; pixel < shot.options.width * shot.options.height; pixel++, pixels++) {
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
    RaycastOptions options = test_options(200, 200, RAYCAST_PASS_COLOR);
    options.threads = 3;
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
    assert_non_null(strstr(error.message, "--memory"));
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
    for (int round = 0; round < ROUNDS / 2; round++) {
        Shot shot = random_shot(&random, round);
        add_lights(&random, &shot);
        CoreChanges changes = {0};
        CoreSource source = core_grid_source(&shot.world->grid, &shot.world->palette);
        source.changes = &changes;
        bool has_coarse = test_random_int(&random, 0, 1);
        shot.options.lod = has_coarse ? 2 : 0;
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
    assert_true(changed_pixels > 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(single_rays_draw_the_same),
        cmocka_unit_test(code_paths_draw_the_same),
        cmocka_unit_test(threads_draw_the_same),
        cmocka_unit_test(a_region_has_the_pixels_of_the_whole),
        cmocka_unit_test(earlier_pictures_leave_no_trace),
        cmocka_unit_test(changes_show_as_in_a_fresh_tree),
        cmocka_unit_test(the_reference_agrees_but_for_ties),
        cmocka_unit_test(a_tight_budget_draws_the_same_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
