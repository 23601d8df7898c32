// Shaped cells by OpenGL, against the raycaster's.
#include "core/cells/joins.h"
#include "tests/support/atlases.h"
#include "tests/support/edited.h"
#include "tests/support/shapes.h"
#include "tests/support/triangles.h"

enum { WIDTH = 96, HEIGHT = 64, FAR_OUT = 1000000000 };

static CoreSource source_of(const TestWorld *world) {
    return core_grid_source(&world->grid, &world->palette);
}

static TestWorld *jumble(TestRandom *random, CoreCell centre, int side) {
    TestWorld *world = test_world_random(random, centre, side);
    test_world_add_shapes(world, random, 0.6);
    return world;
}

// Many of these views start in a shaped cell, in its pieces or beside them. What is left is single
// pixels that graze an edge.
static void unlit_passes_match_the_raycaster(void **state) {
    static const RenderPass passes[] = {RENDER_PASS_DEPTH, RENDER_PASS_ALBEDO, RENDER_PASS_NORMAL,
                                        RENDER_PASS_LEVEL};
    TestRandom random = {1};
    TestTally tally = {0};
    for (int round = 0; round < test_trials(4); round++) {
        TestWorld *world = jumble(&random, core_cell(round % 2 * FAR_OUT, 0, 0), 24);
        TestStudio studio = test_studio_of(world, false);
        TestEasel easel =
            test_easel_open(state, source_of(world), false, (TriangleSetup){.is_hybrid = true});
        for (int view = 0; view < 24; view++) {
            CoreCamera camera = test_random_camera(&random, world->grid.box, false);
            camera.ortho_height = view % 3 ? 0 : test_random_real(&random, 3, 30);
            const RenderOptions options = test_options(WIDTH, HEIGHT, passes[view % 4]);
            test_tally(&tally, test_compare_and_free(test_render(&studio, &camera, &options),
                                                     test_rasterise(&easel, &camera, &options), 0));
        }
        test_easel_close(&easel);
        test_studio_close(&studio);
        test_world_destroy(world);
    }
    assert_tally(tally, 0.001, 0.01);
}

static void put(TestWorld *world, CoreBox box, CoreMaterialId look, CoreShapeKind kind,
                const char *pose) {
    core_grid_fill(&world->grid, box,
                   test_shaped(&world->palette, world->palette.materials[look], kind, pose));
}

static CoreMaterialId add_tiled(TestWorld *world, CoreMaterial look, CoreShapeKind kind,
                                TestTile drawn) {
    const CoreMaterialId id = test_shaped(&world->palette, look, kind, "");
    const CoreTile tile = test_tile_cut(&world->palette, &drawn);
    test_tile_free(&drawn);
    assert_true(core_palette_set_texture(&world->palette, id,
                                         &(CoreTexture){{tile, tile, tile, tile, tile, tile}},
                                         &(CoreError){0}));
    return id;
}

static TestTile four_colors(uint32_t first) {
    return (TestTile){{TEST_QUARTERS(4, first, 0x00ff00ff, 0x0000ffff, 0xffff00ff)}};
}

// A floor with one of each sort of shape on it.
static TestWorld *yard(void) {
    TestWorld *world = test_world_create(test_box(-40, -2, -40, 40, 4, 40));
    const CoreMaterial plain = {.color = 0x804020}, glowing = {.color = 0xffc080, .glow = 3};
    core_grid_fill(&world->grid, test_box(-40, -2, -40, 40, 0, 40), TEST_STONE);
    core_grid_fill(&world->grid, test_box(-2, 0, -3, 2, 3, -2), TEST_BRICK);
    put(world, test_box(-4, 0, -1, -2, 1, 0), TEST_BRICK, CORE_SHAPE_STAIR, "");
    put(world, test_box(2, 0, -3, 4, 2, -2), TEST_RED_GLASS, CORE_SHAPE_PANE, "");
    put(world, test_box(-5, 0, -3, -2, 1, -2), TEST_FIRST_PAINT, CORE_SHAPE_WALL, "");
    put(world, test_box(3, 0, 0, 4, 1, 1), TEST_FIRST_PAINT, CORE_SHAPE_MODEL, ":east");
    put(world, test_box(-2, 0, 0, 0, 1, 2), TEST_MIRROR, CORE_SHAPE_SLAB, "");
    put(world, test_box(0, -1, 1, 2, 0, 3), TEST_WATER, CORE_SHAPE_NONE, ":11");
    put(world, test_box(3, 0, 1, 5, 1, 3), TEST_WATER, CORE_SHAPE_NONE, ":2");
    put(world, test_box(2, -1, 1, 3, 0, 3), TEST_WATER, CORE_SHAPE_NONE, ":9");
    put(world, test_box(0, 0, -1, 1, 1, 0),
        add_tiled(world, plain, CORE_SHAPE_RAMP, four_colors(0xff0000ff)), CORE_SHAPE_RAMP,
        ":west");
    put(world, test_box(1, 0, -1, 2, 1, 0), TEST_BRICK, CORE_SHAPE_OUTER_RAMP, ":east");
    put(world, test_box(0, 1, -2, 1, 2, -1),
        add_tiled(world, glowing, CORE_SHAPE_TORCH, four_colors(0xff0000ff)), CORE_SHAPE_TORCH,
        ":wall");
    core_grid_fill(&world->grid, test_box(-4, 0, 1, -2, 1, 2),
                   add_tiled(world, plain, CORE_SHAPE_CROSS, four_colors(0)));
    return world;
}

static void thin_water_has_the_raycasters_body(void **state) {
    TestWorld *world = test_world_create(test_box(-8, -1, -8, 8, 1, 8));
    core_grid_fill(&world->grid, test_box(-8, -1, -8, 8, 0, 8), TEST_STONE);
    put(world, test_box(-8, 0, -8, 0, 1, 8), TEST_WATER, CORE_SHAPE_NONE, ":1");
    put(world, test_box(0, 0, -8, 8, 1, 8), TEST_WATER, CORE_SHAPE_NONE, ":6");
    TestStudio studio = test_studio_of(world, false);
    TestEasel easel = test_easel_open(state, source_of(world), false, (TriangleSetup){0});
    const CoreCamera camera = core_camera_towards(core_vec3(0.3, 4, 1), core_vec3(0, -1, -0.2), 60);
    const RenderOptions options = test_options(WIDTH, HEIGHT, RENDER_PASS_COLOR);
    TestTally tally = {0};
    test_tally(&tally, test_compare_and_free(test_render(&studio, &camera, &options),
                                             test_rasterise(&easel, &camera, &options), 8));
    assert_tally(tally, 0.02, 0.02);
    test_easel_close(&easel);
    test_studio_close(&studio);
    test_world_destroy(world);
}

// What is left is the edges of shadows.
static void colours_look_like_the_raycasters(void **state) {
    static const struct {
        CoreVec3 eye, forward;
        double sun_elevation;
    } views[] = {
        {{{0.3, 3.6, 5.2}}, {{-0.05, -0.6, -1}}, 50}, {{{0.3, 3.6, 5.2}}, {{-0.05, -0.6, -1}}, -25},
        {{{-6.3, 2.6, -2.2}}, {{1, -0.4, 0.4}}, 30},  {{{1.3, 1.7, -1.2}}, {{-1, -0.2, -0.7}}, 50},
        {{{-3.2, 1.1, 3.2}}, {{0.1, -0.4, -1}}, 50},  {{{0.4, -0.5, 2.6}}, {{0.5, -0.4, -1}}, 50},
        {{{4.1, 2.1, 2.4}}, {{0, -1, -0.2}}, 50},     {{{0.3, 24.6, 6.2}}, {{0, -1, -0.25}}, 50},
    };
    TestWorld *world = yard();
    TestStudio studio = test_studio_of(world, false);
    TestEasel easel =
        test_easel_open(state, source_of(world), false, (TriangleSetup){.is_hybrid = true});
    TestTally tally = {0};
    for (size_t i = 0; i < CORE_COUNT(views); i++) {
        const CoreCamera camera = core_camera_towards(views[i].eye, views[i].forward, 60);
        RenderOptions options = test_options(2 * WIDTH, 2 * HEIGHT, RENDER_PASS_COLOR);
        options.scene.sun_elevation = views[i].sun_elevation;
        test_tally(&tally, test_compare_and_free(test_render(&studio, &camera, &options),
                                                 test_rasterise(&easel, &camera, &options), 24));
    }
    assert_tally(tally, 0.02, 0.04);
    test_easel_close(&easel);
    test_studio_close(&studio);
    test_world_destroy(world);
}

// A lid high over the floor, with a hole in its north-west quarter.
static void the_sun_shines_through_holes(void **state) {
    for (int is_object = 0; is_object < 2; is_object++) {
        TestWorld *world = test_world_create(test_box(-4, -1, -4, 4, 4, 4));
        core_grid_fill(&world->grid, test_box(-4, -1, -4, 4, 0, 4), TEST_STONE);
        CoreMaterialId lid =
            add_tiled(world, (CoreMaterial){.color = 0x804020}, CORE_SHAPE_LAYER, four_colors(0));
        const CoreGrid model = {test_box(0, 0, 0, 1, 1, 1), &lid};
        const CoreInstance instance = {
            &model, core_vec3(0, 3, 0), {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}, .flash = 0};
        if (!is_object) core_grid_fill(&world->grid, test_box(0, 3, 0, 1, 4, 1), lid);
        TestEasel easel = test_easel_open(state, source_of(world), false, (TriangleSetup){0});
        RenderOptions options = test_options(9, 9, RENDER_PASS_COLOR);
        options.scene.sun_elevation = 90;
        options.scene.instances = &instance;
        options.scene.instance_count = is_object;
        int greens[2];
        for (int i = 0; i < 2; i++) {
            const CoreCamera camera =
                core_camera_towards(core_vec3(0.25 + 0.5 * i, 1, 0.25), core_vec3(0, -1, 0), 10);
            CoreImage image = test_rasterise(&easel, &camera, &options);
            greens[i] = test_color(&image, 4, 4) >> 8 & 255;
            core_image_free(&image);
        }
        assert_true(greens[0] > greens[1] + 30);
        test_easel_close(&easel);
        test_world_destroy(world);
    }
}

// A block over a mirror of cubes; and both it and the eye lower, over one of layers.
static void a_shape_reflects_in_its_own_plane(void **state) {
    CoreImage pictures[2];
    for (int is_layer = 0; is_layer < 2; is_layer++) {
        TestWorld *world = test_world_create(test_box(-40, -1, -40, 40, 0, 40));
        put(world, world->grid.box, TEST_MIRROR, CORE_SHAPE_NONE, is_layer ? ":3" : "");
        const double top = is_layer ? -13.0 / 16 : 0;
        const CoreGrid model = {test_box(0, 0, 0, 1, 1, 1), &(CoreMaterialId){TEST_BRICK}};
        const CoreInstance block = {&model,
                                    core_vec3(0, top + 0.1, 0),
                                    {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
                                    .is_shadowless = true};
        TestEasel easel =
            test_easel_open(state, source_of(world), false, (TriangleSetup){.is_hybrid = true});
        const CoreCamera camera =
            core_camera_towards(core_vec3(0.7, top + 2, 3.1), core_vec3(0, -0.8, -1), 50);
        RenderOptions options = test_options(WIDTH, HEIGHT, RENDER_PASS_COLOR);
        options.scene.instances = &block;
        options.scene.instance_count = 1;
        pictures[is_layer] = test_rasterise(&easel, &camera, &options);
        test_easel_close(&easel);
        test_world_destroy(world);
    }
    const uint32_t reflected = test_color(&pictures[1], WIDTH / 2, HEIGHT / 2 + 8);
    assert_true(reflected >> 16 > 2 * (reflected & 255));
    assert_true(test_compare_and_free(pictures[0], pictures[1], 8) < 0.002);
}

static CoreVec3 placed(const CoreInstance *instance, CoreVec3 vector) {
    CoreVec3 sum = core_vec3(0, 0, 0);
    for (int axis = 0; axis < 3; axis++)
        sum = core_vec3_add(sum, core_vec3_scale(instance->axes[axis], vector.at[axis]));
    return sum;
}

// An object's cells are drawn as they are.
static void join_cells(TestWorld *world) {
    const CoreSource loose = source_of(world), joined = core_joined_source(&loose);
    CoreGrid copy;
    assert_true(core_grid_create(&copy, world->grid.box, &(CoreError){0}));
    assert_true(
        core_walk_cells(joined, copy.box, (CoreCellVisitor){NULL, core_grid_take_part, &copy}));
    core_grid_free(&world->grid);
    world->grid = copy;
}

// The camera is turned and moved with the object.
static void an_object_looks_like_its_cells_in_the_world(void **state) {
    TestRandom random = {2};
    TestWorld *world = test_world_create(test_box(0, 0, 0, 5, 5, 5)),
              *nothing = test_world_create(test_box(0, 0, 0, 1, 1, 1));
    for (int i = 0; i < 125; i++)
        world->grid.cells[i] = test_random_int(&random, 0, 1) ? TEST_STONE : CORE_AIR;
    test_world_add_shapes(world, &random, 0.8);
    join_cells(world);
    TestStudio studio = test_studio_of(world, false);
    TestEasel easel = test_easel_open(state, core_grid_source(&nothing->grid, &world->palette),
                                      false, (TriangleSetup){0});
    TestTally tally = {0};
    for (int view = 0; view < 12; view++) {
        const CoreCamera turn = test_random_camera(&random, world->grid.box, false);
        const double size = view % 2 ? 1 : 0.3;
        const CoreInstance instance = {&world->grid,
                                       turn.position,
                                       {core_vec3_scale(turn.right, size),
                                        core_vec3_scale(turn.up, size),
                                        core_vec3_scale(turn.forward, -size)},
                                       .flash = 0};
        CoreCamera camera = test_random_camera(&random, world->grid.box, false);
        camera.position =
            core_vec3_subtract(core_vec3(2.5, 2.5, 2.5), core_vec3_scale(camera.forward, 7));
        camera.ortho_height = 0;
        RenderOptions options =
            test_options(WIDTH, HEIGHT, view % 2 ? RENDER_PASS_DEPTH : RENDER_PASS_ALBEDO);
        const CoreImage expected = test_render(&studio, &camera, &options);
        camera.position = core_vec3_add(instance.origin, placed(&instance, camera.position));
        CoreVec3 *const directions[] = {&camera.right, &camera.up, &camera.forward};
        for (int i = 0; i < 3; i++)
            *directions[i] = core_vec3_normalize(placed(&instance, *directions[i]));
        options.scene.instances = &instance;
        options.scene.instance_count = 1;
        test_tally(&tally,
                   test_compare_and_free(expected, test_rasterise(&easel, &camera, &options), 0));
    }
    assert_tally(tally, 0.001, 0.003);
    test_easel_close(&easel);
    test_studio_close(&studio);
    test_world_destroy(nothing);
    test_world_destroy(world);
}

// The culling renderer keeps its meshes through the edits, and the plain one starts afresh.
static void culling_and_edits_lose_nothing(void **state) {
    TestRandom random = {3};
    TestTally tally = {0};
    for (int is_smooth = 0; is_smooth < 2; is_smooth++) {
        TestEdited *edited = test_edited_open(jumble(&random, core_cell(3, 5, -2), 40), 64 << 20);
        TestWorld *world = edited->world;
        const CoreMaterialId kinds[] = {CORE_AIR, TEST_STONE,
                                        test_shaped(&world->palette,
                                                    world->palette.materials[TEST_BRICK],
                                                    CORE_SHAPE_WALL, "")};
        TestEasel kept =
            test_easel_open(state, edited->source, true,
                            (TriangleSetup){.is_smooth = is_smooth, .is_hybrid = true});
        for (int view = 0; view < test_trials(6); view++) {
            const CoreCamera camera = test_random_camera(&random, world->grid.box, false);
            RenderOptions options =
                test_options(WIDTH, HEIGHT, view % 3 ? RENDER_PASS_NORMAL : RENDER_PASS_COLOR);
            options.view.lod = view % 4;
            CoreImage before = test_rasterise(&kept, &camera, &options);
            core_image_free(&before);
            CoreBox sheet = world->grid.box; // Just beside the border of two parts, or on it.
            const int axis = test_random_int(&random, 0, 2);
            sheet.low.at[axis] = test_random_int(&random, -2, 1);
            sheet.high.at[axis] = sheet.low.at[axis] + 1;
            test_edit(edited, test_fill(sheet, kinds[test_random_int(&random, 0, 2)]));
            TestEasel plain =
                test_easel_open(state, edited->source, true,
                                (TriangleSetup){.is_smooth = is_smooth, .is_plain = true});
            test_tally(&tally, test_compare_and_free(test_rasterise(&plain, &camera, &options),
                                                     test_rasterise(&kept, &camera, &options), 0));
            test_easel_close(&plain);
        }
        test_easel_close(&kept);
        test_edited_close(edited);
    }
    assert_tally(tally, 0, 0);
}

// Ground of shapes that each cover their cell's floor, over brick that must never show.
static void no_crack_opens_among_shapes_or_levels(void **state) {
    static const char *const turns[] = {"", ":east", ":south", ":west"};
    enum { HALF = 256, SIDE = 200 };
    TestRandom random = {4};
    TestWorld *world = test_world_create(test_box(-HALF, -24, -HALF, HALF, 1, HALF));
    core_grid_fill(&world->grid, test_box(-HALF, -24, -HALF, HALF, -20, HALF), TEST_BRICK);
    core_grid_fill(&world->grid, test_box(-HALF, -12, -HALF, HALF, 0, HALF), TEST_STONE);
    CoreMaterialId ids[32];
    for (int i = 0; i < 32; i++)
        ids[i] = test_shaped(&world->palette, world->palette.materials[TEST_STONE],
                             (CoreShapeKind)(CORE_SHAPE_SLAB + i / 4), turns[i % 4]);
    for (int z = -HALF; z < HALF; z++)
        for (int x = -HALF; x < HALF; x++)
            core_grid_fill(&world->grid, test_box(x, 0, z, x + 1, 1, z + 1),
                           ids[test_random_int(&random, 0, 31)]);
    TestEasel easel =
        test_easel_open(state, source_of(world), true, (TriangleSetup){.is_hybrid = true});
    for (int view = 0; view < test_trials(6); view++) {
        const CoreCamera camera = core_camera_towards(core_vec3(view * 7.3, view % 2 ? 4 : 45, 5.1),
                                                      core_vec3_from_angles(47.0 * view, -80), 100);
        RenderOptions options = test_options(SIDE, SIDE, RENDER_PASS_ALBEDO);
        options.view.lod = 7;
        CoreImage albedo = test_rasterise(&easel, &camera, &options);
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
            assert_int_equal(test_color(&albedo, pixel % SIDE, pixel / SIDE),
                             world->palette.materials[TEST_STONE].color);
        core_image_free(&albedo);
    }
    test_easel_close(&easel);
    test_world_destroy(world);
}

static void shapes_stay_as_they_are_on_smooth_ground(void **state) {
    TestRandom random = {5};
    TestWorld *world = test_world_create(test_box(-20, -2, -20, 20, 2, 20));
    core_grid_fill(&world->grid, test_box(-3, 0, -3, 3, 2, 3), TEST_BRICK);
    test_world_add_shapes(world, &random, 1);
    core_grid_fill(&world->grid, test_box(-20, -2, -20, 20, 0, 20), TEST_STONE);
    TestStudio studio = test_studio_of(world, false);
    TestEasel easel =
        test_easel_open(state, source_of(world), false, (TriangleSetup){.is_smooth = true});
    const CoreCamera camera =
        core_camera_towards(core_vec3(2.3, 7, 4.2), core_vec3(-0.3, -1, -0.6), 60);
    const RenderOptions options = test_options(WIDTH, HEIGHT, RENDER_PASS_DEPTH);
    assert_true(test_compare_and_free(test_render(&studio, &camera, &options),
                                      test_rasterise(&easel, &camera, &options), 0) < 0.002);
    test_easel_close(&easel);
    test_studio_close(&studio);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unlit_passes_match_the_raycaster),
        cmocka_unit_test(thin_water_has_the_raycasters_body),
        cmocka_unit_test(colours_look_like_the_raycasters),
        cmocka_unit_test(the_sun_shines_through_holes),
        cmocka_unit_test(a_shape_reflects_in_its_own_plane),
        cmocka_unit_test(an_object_looks_like_its_cells_in_the_world),
        cmocka_unit_test(culling_and_edits_lose_nothing),
        cmocka_unit_test(no_crack_opens_among_shapes_or_levels),
        cmocka_unit_test(shapes_stay_as_they_are_on_smooth_ground),
    };
    return cmocka_run_group_tests(tests, test_open_gl, test_close_gl);
}
