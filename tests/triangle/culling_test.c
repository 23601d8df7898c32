// Which chunks are meshed and drawn: culling, levels of detail, edits and the budget.
#include "tests/support/edited.h"
#include "tests/support/triangles.h"
#include "triangle/cull/view.h"

static bool ray_meets(const TriangleView *view, CoreBox box, int x, int y) {
    double enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double offset = view->pixel_size * ((view->left + x) * view->right.at[axis] +
                                            (view->top + y) * view->down.at[axis]);
        double origin = view->fraction.at[axis] + (view->is_parallel ? offset : 0);
        double direction = view->forward.at[axis] + (view->is_parallel ? 0 : offset);
        double a = (box.low.at[axis] - origin) / direction,
               b = (box.high.at[axis] - origin) / direction;
        enter = fmax(enter, fmin(a, b));
        leave = fmin(leave, fmax(a, b));
    }
    return enter < leave;
}

static void an_outline_holds_the_rays_that_meet_its_box(void **state) {
    (void)state;
    TestRandom random = {1};
    CoreBox room = test_box(-8, -8, -8, 8, 8, 8);
    int met = 0;
    for (int round = 0; round < 1500; round++) {
        CoreCamera camera = test_random_camera(&random, room, round % 3 == 0);
        TriangleView view = {
            .fraction = core_vec3_add(camera.position, core_vec3(0.01331, 0.01777, 0.01913)),
            .right = camera.right,
            .down = camera.up,
            .forward = camera.forward,
            .pixel_size = round % 2 ? 0.7 : 0.1,
            .left = -11.5,
            .top = -9,
            .width = 24,
            .height = 19,
            .distance = 100,
            .is_parallel = round % 2};
        CoreBox box = core_box_cube(test_random_cell(&random, room), 0);
        box = core_box_join(box, core_box_cube(test_random_cell(&random, room), 0));
        TriangleOutline outline = {0};
        (void)triangle_outline(&view, box, (TrianglePadding){0}, (TriangleArea){0, 0, 24, 19},
                               &outline);
        for (int y = 0; y < view.height; y++) {
            int first = 0, end = 0;
            if (y >= outline.area.top && y < outline.area.bottom)
                triangle_outline_span(&outline, y, &first, &end);
            for (int x = 0; x < view.width; x++) {
                bool meets = ray_meets(&view, box, x, y), is_within = x >= first && x < end;
                assert_true(outline.is_ahead ? meets == is_within : is_within || !meets);
                met += meets;
            }
        }
    }
    assert_true(met > 10000);
}

// Steep hills of stone under paint, over a layer of brick.
static TestWorld *hills(int half) {
    TestWorld *world = test_world_create(test_box(-half, -56, -half, half, 32, half));
    core_grid_fill(&world->grid, test_box(-half, -56, -half, half, -44, half), TEST_BRICK);
    for (int z = -half; z < half; z++)
        for (int x = -half; x < half; x++) {
            int32_t top = (int32_t)(14 * core_sin_degrees(7.0 * x) * core_cos_degrees(5.0 * z) + 9);
            core_grid_fill(&world->grid, test_box(x, -32, z, x + 1, top, z + 1), TEST_STONE);
            core_grid_fill(&world->grid, test_box(x, top, z, x + 1, top + 1, z + 1),
                           TEST_FIRST_PAINT);
        }
    return world;
}

static CoreSource source_of(const TestWorld *world) {
    return core_grid_source(&world->grid, &world->palette);
}

// Hills with tunnels of air, water and glass under them, some of which open.
static TestWorld *hollow_hills(TestRandom *random, int half) {
    static const CoreMaterialId fillings[] = {CORE_AIR, CORE_AIR, CORE_AIR, TEST_WATER, TEST_GLASS};
    TestWorld *world = hills(half);
    for (int i = 0; i < 3 * half; i++) {
        CoreBox box = core_box_cube(
            test_random_cell(random, test_box(-half, -32, -half, half, 0, half)), i % 3);
        box.high.at[test_random_int(random, 0, 2)] += test_random_int(random, 0, 30);
        core_grid_fill(&world->grid, box, fillings[i % 5]);
    }
    core_grid_fill(&world->grid, test_box(-30, -3, -20, 10, 4, 25), TEST_WATER);
    core_grid_fill(&world->grid, test_box(20, 0, -30, 21, 30, 30), TEST_MIRROR);
    return world;
}

enum { PLAIN, BY_CHUNK, HYBRID, WAYS };

// Holds both ways of culling to the plain one.
static void compare_ways(TestEasel easels[WAYS], const CoreCamera *camera,
                         const RenderOptions *options, TestTally *tally, uint64_t triangles[WAYS]) {
    CoreImage plain = test_rasterise(&easels[PLAIN], camera, options);
    for (int way = BY_CHUNK; way < WAYS; way++) {
        CoreImage culled = test_rasterise(&easels[way], camera, options);
        test_tally(tally, test_share_different(&plain, &culled, 0));
        core_image_free(&culled);
    }
    for (int way = 0; way < WAYS; way++) triangles[way] += easels[way].stats.meshes.triangles;
    core_image_free(&plain);
}

static void open_ways(void **state, CoreSource source, bool is_smooth, TestEasel easels[WAYS]) {
    for (int way = 0; way < WAYS; way++)
        easels[way] = test_easel_open(state, source, true,
                                      (TriangleSetup){.is_smooth = is_smooth,
                                                      .is_plain = way == PLAIN,
                                                      .is_hybrid = way == HYBRID});
}

static void close_ways(TestEasel easels[WAYS]) {
    for (int way = 0; way < WAYS; way++) test_easel_close(&easels[way]);
}

static void culling_drops_nothing_that_shows(void **state) {
    TestRandom random = {2};
    uint64_t triangles[WAYS] = {0};
    TestTally tally = {0};
    for (int round = 0; round < test_trials(6); round++) {
        TestWorld *world = round < 2 ? hollow_hills(&random, 80)
                                     : test_world_random(&random, core_cell(3, 5, -9), 80);
        bool is_smooth = round % 2;
        TestEasel easels[WAYS];
        open_ways(state, source_of(world), is_smooth, easels);
        for (int view = 0; view < 18; view++) {
            CoreCamera camera =
                test_random_camera(&random, world->grid.box, !is_smooth && view % 4 == 0);
            camera.ortho_height = view % 3 != 1 ? 0 : test_random_real(&random, 5, 200);
            RenderOptions options = test_options(view ? 80 : 300, view ? 50 : 140,
                                                 view % 2 ? RENDER_PASS_NORMAL : RENDER_PASS_DEPTH);
            options.view.lod = view % 5;
            options.view.samples = view % 7 ? 1 : 2;
            options.tuning.simd = view % 4 == 1 ? CORE_SIMD_PORTABLE : options.tuning.simd;
            compare_ways(easels, &camera, &options, &tally, triangles);
        }
        close_ways(easels);
        test_world_destroy(world);
    }
    assert_tally(tally, 0, 0);
    assert_true(triangles[HYBRID] > 0 && triangles[HYBRID] < triangles[BY_CHUNK]);
    assert_true(triangles[BY_CHUNK] < triangles[PLAIN] * 3 / 4);
}

// From an open cell, so that half of the views are from inside a tunnel.
static CoreCamera from_open_cell(TestRandom *random, const TestWorld *world, bool is_low) {
    for (;;) {
        CoreCell cell = test_random_cell(
            random, test_box(-45, is_low ? -30 : 4, -45, 45, is_low ? -6 : 30, 45));
        CoreMaterialId material = core_grid_get(&world->grid, cell);
        if (material != CORE_AIR && material != TEST_WATER) continue;
        CoreVec3 eye = core_vec3_add(core_cell_corner(cell), core_vec3(0.41, 0.53, 0.62));
        const double yaw = test_random_real(random, 0, 360);
        return core_camera_towards(
            eye, core_vec3_from_angles(yaw, test_random_real(random, -40, 5)), 80);
    }
}

static void culling_keeps_shadows_mirrors_and_what_glass_shows(void **state) {
    TestRandom random = {5};
    uint64_t triangles[WAYS] = {0};
    TestTally tally = {0};
    for (int is_smooth = 0; is_smooth < 2; is_smooth++) {
        TestWorld *world = hollow_hills(&random, 48);
        TestEasel easels[WAYS];
        open_ways(state, source_of(world), is_smooth, easels);
        for (int view = 0; view < 12; view++) {
            CoreCamera camera = from_open_cell(&random, world, view % 2);
            camera.ortho_height = view % 6 == 4 ? 40 : 0;
            RenderOptions options = test_options(120, 80, RENDER_PASS_COLOR);
            options.scene.sun_azimuth = test_random_real(&random, 0, 360);
            options.scene.sun_elevation = test_random_real(&random, 5, 90);
            options.view.lod = view % 3;
            compare_ways(easels, &camera, &options, &tally, triangles);
        }
        close_ways(easels);
        test_world_destroy(world);
    }
    assert_tally(tally, 0, 0);
}

// Through a crack, a ray from above would reach the brick, or the sky beyond it.
static void levels_of_detail_meet_without_cracks(void **state) {
    TestRandom random = {3};
    TestWorld *world = hills(256);
    uint32_t brick = world->palette.materials[TEST_BRICK].color;
    for (int is_smooth = 0; is_smooth < 2; is_smooth++) {
        TestEasel easel =
            test_easel_open(state, source_of(world), true, (TriangleSetup){.is_smooth = is_smooth});
        int mixed = 0;
        for (int view = 0; view < 8; view++) {
            CoreVec3 eye =
                core_vec3(test_random_real(&random, -30, 30), test_random_real(&random, 40, 60),
                          test_random_real(&random, -30, 30));
            CoreCamera camera =
                core_camera_towards(eye, core_vec3_from_angles(47.0 * view, -80), 100);
            RenderOptions options = test_options(240, 240, RENDER_PASS_ALBEDO);
            options.view.lod = 7;
            CoreImage albedo = test_rasterise(&easel, &camera, &options);
            options.view.pass = RENDER_PASS_LEVEL;
            CoreImage level = test_rasterise(&easel, &camera, &options);
            bool is_mixed = false;
            for (int pixel = 0; pixel < 240 * 240; pixel++) {
                uint32_t color = test_color(&albedo, pixel % 240, pixel / 240);
                assert_true(color != 0 && color != brick);
                is_mixed |=
                    test_color(&level, pixel % 240, pixel / 240) != test_color(&level, 0, 0);
            }
            mixed += is_mixed;
            core_image_free(&albedo);
            core_image_free(&level);
        }
        assert_in_range(mixed, 6, 8);
        test_easel_close(&easel);
    }
    test_world_destroy(world);
}

static CoreCamera from_lookout(double x) {
    return core_camera_towards(core_vec3(x, 50.2, 90.1), core_vec3(-1, -0.6, -1.3), 70);
}

static void an_edit_is_meshed_only_where_it_touches(void **state) {
    TestEdited *edited = test_edited_open(hills(96), 64 << 20);
    TestEasel easel =
        test_easel_open(state, edited->source, false, (TriangleSetup){.is_plain = true});
    CoreCamera camera = from_lookout(70.3);
    RenderOptions options = test_options(120, 80, RENDER_PASS_ALBEDO);
    CoreImage before = test_rasterise(&easel, &camera, &options);
    assert_true(easel.stats.meshes.chunks_meshed > 16);
    const struct {
        CoreBox box;
        uint64_t chunks, parts;
    } edits[] = {{.chunks = 0},
                 {test_box(30, 10, 30, 36, 30, 36), 1, 8},
                 {test_box(0, 10, 30, 3, 30, 36), 2, 8}, // Its neighbour has faces against it.
                 {test_box(-2, -2, -2, 2, 30, 2), 8, 12}};
    for (size_t i = 0; i < CORE_COUNT(edits); i++) {
        if (i > 0) test_edit(edited, test_fill(edits[i].box, TEST_LAMP));
        CoreImage after = test_rasterise(&easel, &camera, &options);
        assert_int_equal(easel.stats.meshes.chunks_meshed, edits[i].chunks);
        assert_int_equal(easel.stats.meshes.parts_meshed, edits[i].parts);
        assert_int_equal(test_count_different(&before, &after) > 0, i > 0);
        core_image_free(&before);
        before = after;
    }
    core_image_free(&before);
    test_easel_close(&easel);
    test_edited_close(edited);
}

static void a_sealed_cave_is_meshed_only_once_an_edit_opens_it(void **state) {
    TestWorld *world = test_world_create(test_box(-32, -128, -32, 32, 16, 32));
    core_grid_fill(&world->grid, test_box(-32, -128, -32, 32, 1, 32), TEST_STONE);
    for (int i = 0; i < 400; i++) // Pillars, so that it has many faces.
        core_grid_fill(
            &world->grid,
            test_box(i % 20 * 2 - 20, -60, i / 20 * 2 - 20, i % 20 * 2 - 19, -40, i / 20 * 2 - 19),
            CORE_AIR);
    TestEdited *edited = test_edited_open(world, 64 << 20);
    TestEasel easels[WAYS];
    open_ways(state, edited->source, false, easels);
    CoreCamera camera = core_camera_towards(core_vec3(0.3, 12, 0.2), core_vec3(0.1, -1, 0), 60);
    RenderOptions options = test_options(90, 60, RENDER_PASS_NORMAL);
    TestTally tally = {0};
    uint64_t sealed[WAYS] = {0}, opened[WAYS] = {0};
    compare_ways(easels, &camera, &options, &tally, sealed);
    assert_true(sealed[PLAIN] > 2000 && sealed[BY_CHUNK] < 100);
    test_edit(edited, test_fill(test_box(-3, -45, -3, 4, 1, 4), CORE_AIR));
    compare_ways(easels, &camera, &options, &tally, opened);
    assert_true(opened[BY_CHUNK] > 500);
    assert_tally(tally, 0, 0);
    close_ways(easels);
    test_edited_close(edited);
}

static void a_turn_meshes_only_what_is_new(void **state) {
    TestWorld *world = hills(128);
    TestEasel easels[WAYS];
    open_ways(state, source_of(world), false, easels);
    RenderOptions options = test_options(120, 80, RENDER_PASS_NORMAL);
    uint64_t parts[WAYS] = {0}, chunks[WAYS] = {0};
    for (int turn = 0; turn < 2 * 36; turn++) {
        CoreCamera camera = core_camera_towards(core_vec3(3.3, 45, 1.2),
                                                core_vec3_from_angles(turn % 36 * 10.0, -25), 60);
        for (int way = BY_CHUNK; way < WAYS; way++) {
            CoreImage image = test_rasterise(&easels[way], &camera, &options);
            core_image_free(&image);
            parts[way] += easels[way].stats.meshes.parts_meshed;
            chunks[way] += easels[way].stats.meshes.chunks_meshed;
            if (turn >= 36) assert_int_equal(easels[way].stats.meshes.parts_meshed, 0);
        }
    }
    // The hills' surface lies in three layers of 16 x 16 parts, and two of 4 x 4 chunks.
    assert_in_range(parts[HYBRID], 200, parts[BY_CHUNK]);
    assert_in_range(parts[BY_CHUNK], 200, 3 * 16 * 16);
    assert_in_range(chunks[BY_CHUNK], 16, chunks[HYBRID] / 2);
    close_ways(easels);
    test_world_destroy(world);
}

static void a_picture_does_not_depend_on_what_came_before(void **state) {
    TestRandom random = {4};
    TestEdited *edited = test_edited_open(hills(96), 64 << 20);
    test_edit(edited, test_fill(test_box(0, 0, 0, 60, 10, 60), TEST_WATER));
    TestEasel used =
        test_easel_open(state, edited->source, true, (TriangleSetup){.is_hybrid = true});
    RenderOptions options = test_options(240, 160, RENDER_PASS_COLOR);
    options.view.lod = 2;
    CoreCamera camera;
    for (int step = 0; step < 6; step++) {
        for (int i = 0; step == 1 && i <= CORE_RECENT_CHANGES; i++) // More than the log holds.
            test_edit(edited, test_set(core_cell(i % 60, 25, i / 10), TEST_BRICK));
        test_edit(edited, test_sphere(core_cell(6, 12, test_random_int(&random, 10, 50)), 3.5,
                                      step % 2 ? CORE_AIR : TEST_BRICK));
        camera = from_lookout(70 - 15.0 * core_min(step, 3));
        CoreImage image = test_rasterise(&used, &camera, &options);
        core_image_free(&image);
    }
    TestEasel fresh =
        test_easel_open(state, edited->source, true, (TriangleSetup){.is_plain = true});
    CoreImage expected = test_rasterise(&used, &camera, &options);
    options.tuning.threads = 3;
    options.tuning.simd = CORE_SIMD_PORTABLE;
    assert_close(test_compare_and_free(expected, test_rasterise(&fresh, &camera, &options), 0), 0,
                 0);
    test_easel_close(&fresh);
    test_easel_close(&used);
    test_edited_close(edited);
}

static void a_small_budget_is_kept_and_changes_no_pixel(void **state) {
    TestWorld *world = hills(128);
    CoreCamera camera = from_lookout(70.3);
    RenderOptions options = test_options(120, 80, RENDER_PASS_COLOR);
    TestEasel ample = test_easel_open(state, source_of(world), false, (TriangleSetup){0});
    CoreImage expected = test_rasterise(&ample, &camera, &options);
    size_t budget = ample.stats.meshes.mesh_bytes / 4;
    TestEasel tight =
        test_easel_open(state, source_of(world), false, (TriangleSetup){.budget = budget});
    CoreImage actual = test_rasterise(&tight, &camera, &options);
    assert_int_equal(test_count_different(&expected, &actual), 0);
    assert_true(tight.stats.meshes.mesh_bytes <= budget);
    const TriangleSetup refusals[] = {{.budget = budget, .must_fit = true}, {.budget = 1000}};
    for (size_t i = 0; i < CORE_COUNT(refusals); i++) {
        TestEasel easel = test_easel_open(state, source_of(world), false, refusals[i]);
        CoreError error;
        assert_false(
            triangle_render(easel.renderer, &camera, &options, &actual, &easel.stats, &error));
        assert_true(easel.stats.over_budget);
        assert_int_equal(error.status, VXK_OVER_BUDGET);
        test_easel_close(&easel);
    }
    core_image_free(&expected);
    core_image_free(&actual);
    test_easel_close(&tight);
    test_easel_close(&ample);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outline_holds_the_rays_that_meet_its_box),
        cmocka_unit_test(culling_drops_nothing_that_shows),
        cmocka_unit_test(culling_keeps_shadows_mirrors_and_what_glass_shows),
        cmocka_unit_test(levels_of_detail_meet_without_cracks),
        cmocka_unit_test(an_edit_is_meshed_only_where_it_touches),
        cmocka_unit_test(a_sealed_cave_is_meshed_only_once_an_edit_opens_it),
        cmocka_unit_test(a_turn_meshes_only_what_is_new),
        cmocka_unit_test(a_picture_does_not_depend_on_what_came_before),
        cmocka_unit_test(a_small_budget_is_kept_and_changes_no_pixel),
    };
    return cmocka_run_group_tests(tests, test_open_gl, test_close_gl);
}
