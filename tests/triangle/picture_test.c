// Triangles against the raycaster, on small worlds.
#include "tests/support/triangles.h"

enum { WIDTH = 96, HEIGHT = 64 };

typedef struct {
    TestWorld *world;
    TestStudio studio;
    TestEasel easel;
} Pair;

static Pair open_pair(void **state, TestWorld *world) {
    CoreSource source = core_grid_source(&world->grid, &world->palette);
    return (Pair){world, test_studio_of(world, false),
                  test_easel_open(state, source, false, (TriangleSetup){.is_hybrid = true})};
}

static void close_pair(Pair *pair) {
    test_easel_close(&pair->easel);
    test_studio_close(&pair->studio);
    test_world_destroy(pair->world);
}

static double difference(Pair *pair, const CoreCamera *camera, const RenderOptions *options,
                         int threshold) {
    return test_compare_and_free(test_render(&pair->studio, camera, options),
                                 test_rasterise(&pair->easel, camera, options), threshold);
}

static void unlit_passes_match_the_raycaster(void **state) {
    static const RenderPass passes[] = {RENDER_PASS_DEPTH, RENDER_PASS_ALBEDO, RENDER_PASS_NORMAL,
                                        RENDER_PASS_LEVEL};
    TestRandom random = {1};
    TestTally tally = {0};
    for (int round = 0; round < 4; round++) {
        Pair pair = open_pair(state, test_world_random(&random, core_cell(0, 0, 0), 48));
        for (int view = 0; view < 24; view++) {
            CoreCamera camera = test_random_camera(&random, pair.world->grid.box, false);
            camera.ortho_height = view % 3 ? 0 : test_random_real(&random, 5, 80);
            RenderOptions options = test_options(WIDTH, HEIGHT, passes[view % 4]);
            if (view % 5 == 0) options.view.distance = 30;
            test_tally(&tally, difference(&pair, &camera, &options, 0));
        }
        close_pair(&pair);
    }
    assert_tally(tally, 0.0005, 0.005);
}

// A yard with a pond, a wall, panes of glass, a mirror and a lamp.
static TestWorld *yard(int32_t at) {
    static const struct {
        int32_t x0, y0, z0, x1, y1, z1;
        CoreMaterialId material;
    } boxes[] = {
        {-20, -6, -20, 20, 0, 20, TEST_STONE}, {-10, -4, -6, 2, 0, 8, TEST_WATER},
        {-12, 0, -9, 0, 6, -7, TEST_BRICK},    {5, 0, 6, 9, 4, 7, TEST_GLASS},
        {7, 0, 3, 11, 3, 4, TEST_RED_GLASS},   {3, 0, -9, 12, 6, -8, TEST_MIRROR},
        {5, 0, -3, 7, 2, -1, TEST_LAMP},       {-15, 0, 2, -13, 9, 4, TEST_FIRST_PAINT},
    };
    TestWorld *world = test_world_create(test_box(at - 20, -6, at - 20, at + 20, 10, at + 20));
    for (size_t i = 0; i < CORE_COUNT(boxes); i++)
        core_grid_fill(&world->grid,
                       test_box(at + boxes[i].x0, boxes[i].y0, at + boxes[i].z0, at + boxes[i].x1,
                                boxes[i].y1, at + boxes[i].z1),
                       boxes[i].material);
    return world;
}

static CoreCamera over_yard(double at) {
    return core_camera_towards(core_vec3(at + 2.25, 7.5, at + 17.125), core_vec3(-0.1, -0.4, -1),
                               60);
}

// Under 24 in a channel is a shade, not another thing. What is left is the edges of shadows.
static void colours_look_like_the_raycasters(void **state) {
    Pair pair = open_pair(state, yard(0));
    TestTally tally = {0};
    for (int variant = 0; variant < 7; variant++) {
        CoreCamera camera = over_yard(0);
        RenderOptions options = test_options(2 * WIDTH, 2 * HEIGHT, RENDER_PASS_COLOR);
        if (variant == 1) options.scene.sun_elevation = 4;
        if (variant == 2) camera.ortho_height = 17.3;
        if (variant == 3) camera.position = core_vec3(-3.3, -1.4, 5.2); // In the pond.
        if (variant == 4) options.view.background = RENDER_BACKGROUND_TRANSPARENT;
        if (variant == 5) {
            options.view.background = RENDER_BACKGROUND_COLOR;
            options.view.background_color = 0x8040c0;
            options.view.samples = 2;
        }
        if (variant == 6) {
            options.scene.is_model = true;
            options.scene.model_box = pair.world->grid.box;
            camera.position = core_vec3(9, 30, 70);
        }
        test_tally(&tally, difference(&pair, &camera, &options, 24));
    }
    assert_tally(tally, 0.015, 0.025);
    close_pair(&pair);
}

static void night_lights_and_heat_look_like_the_raycasters(void **state) {
    Pair pair = open_pair(state, yard(0));
    core_grid_fill(&pair.world->grid, test_box(-20, 9, -20, 20, 10, -2), TEST_STONE); // A roof.
    const CoreLight lights[] = {{{{-5.2, 2.1, -4.3}}, {2, 1.2f, 0.5f}, .range = 14},
                                {{{8.4, 1.2, 9.5}}, {0.3f, 0.5f, 2}, .range = 12}};
    SvoHeat heat = {0};
    for (int i = 0; i < 72; i++)
        assert_true(svo_heat_set(&heat, core_cell(i % 12 - 12, i / 12, -8),
                                 (SvoWarmth){(i + 9) / 81.0, 600, 0, i % 3 == 0}));
    CoreCamera camera = over_yard(0);
    TestTally tally = {0};
    for (int variant = 0; variant < 6; variant++) {
        RenderOptions options = test_options(2 * WIDTH, 2 * HEIGHT, RENDER_PASS_COLOR);
        options.scene.sun_elevation = variant ? -25 : 70;
        options.scene.sun_azimuth = 170;
        options.scene.lights = lights;
        options.scene.light_count = variant == 2 ? 2 : 0;
        options.scene.heat = variant == 3 ? &heat : NULL;
        options.scene.tick = 100;
        options.scene.is_airless = variant == 5;
        if (variant >= 4)
            camera = core_camera_towards(core_vec3(0, 12, 9), core_vec3(0, 0.4, -1), 25);
        test_tally(&tally, difference(&pair, &camera, &options, variant >= 4 ? 3 : 24));
    }
    assert_tally(tally, 0.015, 0.025);
    svo_heat_free(&heat);
    close_pair(&pair);
}

static void objects_match_the_raycasters(void **state) {
    TestRandom random = {2};
    Pair pair = open_pair(state, yard(0));
    TestWorld *model = test_world_create(test_box(0, 0, 0, 6, 5, 4));
    CoreCamera camera = over_yard(0);
    CoreInstance instances[6];
    TestTally unlit = {0}, lit = {0};
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 40; i++) // The same grid has other cells in each round.
            core_grid_fill(&model->grid,
                           core_box_cube(test_random_cell(&random, model->grid.box), 0),
                           (CoreMaterialId)(TEST_FIRST_PAINT + i));
        for (int i = 0; i < 6; i++) {
            CoreCamera turn = test_random_camera(&random, pair.world->grid.box, false);
            instances[i] = (CoreInstance){
                .model = &model->grid,
                .origin = core_vec3(4.0 * i - 10, i ? 2.5 : -3, test_random_real(&random, -4, 6)),
                .axes = {core_vec3_scale(turn.right, 0.7), core_vec3_scale(turn.up, 0.7),
                         core_vec3_scale(turn.forward, -0.7)},
                .flash = i == 2 ? 1 : 0,
                .is_held = i == 0,
                .is_shadowless = i == 4};
        }
        for (RenderPass pass = RENDER_PASS_COLOR; pass <= RENDER_PASS_DEPTH; pass++) {
            RenderOptions options = test_options(2 * WIDTH, 2 * HEIGHT, pass);
            options.scene.instances = instances;
            options.scene.instance_count = 6;
            bool is_lit = pass == RENDER_PASS_COLOR;
            test_tally(is_lit ? &lit : &unlit,
                       difference(&pair, &camera, &options, is_lit ? 24 : 1));
        }
    }
    assert_tally(unlit, 0.001, 0.002);
    assert_tally(lit, 0.03, 0.035);
    test_world_destroy(model);
    close_pair(&pair);
}

static void far_from_the_origin_the_picture_is_the_same(void **state) {
    static const int32_t places[] = {0, 1 << 24, 1000000000, -1000000000};
    CoreImage first[2];
    for (size_t i = 0; i < CORE_COUNT(places); i++) {
        Pair pair = open_pair(state, yard(places[i]));
        CoreCamera camera = over_yard(places[i]);
        for (int is_depth = 0; is_depth < 2; is_depth++) {
            RenderOptions options =
                test_options(WIDTH, HEIGHT, is_depth ? RENDER_PASS_DEPTH : RENDER_PASS_COLOR);
            CoreImage image = test_rasterise(&pair.easel, &camera, &options);
            if (i == 0) first[is_depth] = image;
            assert_int_equal(test_count_different(&image, &first[is_depth]), 0);
            if (i > 0) core_image_free(&image);
        }
        close_pair(&pair);
    }
    core_image_free(&first[0]);
    core_image_free(&first[1]);
}

// The picture is wider than one tile, and the region lies across the seam.
static void a_region_has_the_pixels_of_the_whole(void **state) {
    Pair pair = open_pair(state, yard(0));
    CoreCamera camera = over_yard(0);
    camera.fov = 0.5;
    for (int is_depth = 0; is_depth < 2; is_depth++) {
        RenderOptions options =
            test_options(2700, 20, is_depth ? RENDER_PASS_DEPTH : RENDER_PASS_COLOR);
        CoreImage whole = test_rasterise(&pair.easel, &camera, &options), part;
        CoreImage traced = test_render(&pair.studio, &camera, &options);
        assert_true(!is_depth || test_share_different(&whole, &traced, 0) < 0.005);
        CoreError error;
        options.view.left = 2500;
        options.view.top = 3;
        assert_true(core_image_create(&part, 111, 9, whole.format, &error));
        assert_true(triangle_render(pair.easel.renderer, &camera, &options, &part, NULL, &error));
        for (size_t y = 0; y < 9; y++)
            assert_memory_equal(part.rgba + y * 111 * 4, whole.rgba + ((y + 3) * 2700 + 2500) * 4,
                                (size_t)111 * 4);
        core_image_free(&part);
        core_image_free(&traced);
        core_image_free(&whole);
    }
    close_pair(&pair);
}

static void cost_counts_fragments(void **state) {
    Pair pair = open_pair(state, yard(0));
    CoreCamera camera = core_camera_towards(core_vec3(12.5, 9, 13.4), core_vec3(0, -1, 0), 10);
    RenderOptions options = test_options(3, 3, RENDER_PASS_COST);
    CoreImage image = test_rasterise(&pair.easel, &camera, &options);
    assert_int_equal(test_color(&image, 0, 1), 0x15155c); // Half-way to the blue of three.
    core_image_free(&image);
    close_pair(&pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unlit_passes_match_the_raycaster),
        cmocka_unit_test(colours_look_like_the_raycasters),
        cmocka_unit_test(night_lights_and_heat_look_like_the_raycasters),
        cmocka_unit_test(objects_match_the_raycasters),
        cmocka_unit_test(far_from_the_origin_the_picture_is_the_same),
        cmocka_unit_test(a_region_has_the_pixels_of_the_whole),
        cmocka_unit_test(cost_counts_fragments),
    };
    return cmocka_run_group_tests(tests, test_open_gl, test_close_gl);
}
