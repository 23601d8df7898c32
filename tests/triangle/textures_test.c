// Textures by OpenGL, against the raycaster's.
#include "tests/support/atlases.h"
#include "tests/support/triangles.h"

enum { WIDTH = 128, HEIGHT = 72, FAR_OUT = 1000000000 };

// A floor with a pane of glass, a mirror, a lamp and a block in the air.
static TestWorld *stage(int32_t at) {
    TestWorld *world = test_world_create(test_box(at - 40, -2, -40, at + 40, 6, 40));
    core_grid_fill(&world->grid, test_box(at - 40, -2, -40, at + 40, 0, 40), TEST_STONE);
    core_grid_fill(&world->grid, test_box(at + 2, 0, 0, at + 4, 5, 1), TEST_GLASS);
    core_grid_fill(&world->grid, test_box(at - 4, 0, -5, at + 4, 4, -4), TEST_MIRROR);
    core_grid_fill(&world->grid, test_box(at - 3, 0, -1, at - 2, 1, 0), TEST_LAMP);
    core_grid_fill(&world->grid, test_box(at - 1, 2, -2, at + 1, 4, 0), TEST_FIRST_PAINT);
    return world;
}

typedef enum {
    DAY,
    HELD,
    LANTERN,
    LANTERNS,
    PARALLEL,
    SAMPLES,
    FROM_AFAR,
    FROM_BELOW,
    VARIANTS
} Variant;

static CoreCamera camera_for(Variant variant, double at) {
    if (variant == FROM_BELOW)
        return core_camera_towards(core_vec3(at - 2.6, 0.7, -3.3), core_vec3(1, 0.4, 0.8), 60);
    CoreCamera camera =
        core_camera_towards(core_vec3(at + 1.3, 3.1, variant == FROM_AFAR ? 30.2 : 5.2),
                            core_vec3(-0.15, -0.4, -1), 60);
    if (variant == PARALLEL) camera.ortho_height = 3.3;
    return camera;
}

// Tiles of noise show any slip in a face's direction, a level or a map. What is left is the edges
// of shadows.
static void textures_look_like_the_raycasters(void **state) {
    const int32_t at = FAR_OUT;
    TestTally tally = {0};
    TestRandom tiles = {3}, turns = {4};
    TestWorld *world = stage(at), *model = test_world_create(test_box(0, 0, 0, 2, 2, 2));
    test_wear_random(world, &tiles);
    core_grid_fill(&model->grid, model->grid.box, TEST_STONE);
    TestStudio studio = test_studio_of(world, false);
    TestEasel easel = test_easel_open(state, core_grid_source(&world->grid, &world->palette), false,
                                      (TriangleSetup){.is_hybrid = true});
    const CoreLight lights[] = {{{{at - 1.2, 2.1, 3.3}}, {2, 1.2f, 0.5f}, .range = 14},
                                {{{at + 3.4, 1.2, 3.5}}, {0.3f, 0.5f, 2}, .range = 12}};
    for (Variant variant = DAY; variant < VARIANTS; variant++) {
        CoreCamera camera = camera_for(variant, at),
                   turn = test_random_camera(&turns, model->grid.box, false);
        CoreInstance instances[2] = {
            {&model->grid,
             core_vec3(at - 5, 1, 0),
             {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
             .flash = 0.2f},
            {&model->grid,
             core_vec3(at + 0.5, 1.5, 2),
             {core_vec3_scale(turn.right, 0.6), core_vec3_scale(turn.up, 0.6),
              core_vec3_scale(turn.forward, -0.6)},
             .is_held = variant == HELD}};
        // Only triangles would show their shadows in the mirror.
        instances[0].is_shadowless = instances[1].is_shadowless = true;
        RenderOptions options = test_options(WIDTH, HEIGHT, RENDER_PASS_COLOR);
        options.scene.instances = instances;
        options.scene.instance_count = 2;
        options.scene.lights = lights;
        options.scene.light_count = variant == LANTERN ? 1 : variant == LANTERNS ? 2 : 0;
        if (options.scene.light_count) options.scene.sun_elevation = -25;
        if (variant == SAMPLES) options.view.samples = 2;
        test_tally(&tally, test_compare_and_free(test_render(&studio, &camera, &options),
                                                 test_rasterise(&easel, &camera, &options), 16));
    }
    assert_tally(tally, 0.015, 0.025);
    test_easel_close(&easel);
    test_studio_close(&studio);
    test_world_destroy(model);
    test_world_destroy(world);
}

static void level_ground_keeps_its_tiles_when_smoothed(void **state) {
    TestWorld *world = stage(0);
    test_wear(world, TEST_STONE,
              (TestTile){{TEST_QUARTERS(4, 0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xff)}});
    TestStudio studio = test_studio_of(world, false);
    TestEasel easel = test_easel_open(state, core_grid_source(&world->grid, &world->palette), false,
                                      (TriangleSetup){.is_smooth = true});
    CoreCamera camera = core_camera_towards(core_vec3(20.3, 3, 20.2), core_vec3(0, -1, -0.3), 60);
    RenderOptions options = test_options(WIDTH, HEIGHT, RENDER_PASS_COLOR);
    assert_true(test_compare_and_free(test_render(&studio, &camera, &options),
                                      test_rasterise(&easel, &camera, &options), 24) < 0.01);
    test_easel_close(&easel);
    test_studio_close(&studio);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_look_like_the_raycasters),
        cmocka_unit_test(level_ground_keeps_its_tiles_when_smoothed),
    };
    return cmocka_run_group_tests(tests, test_open_gl, test_close_gl);
}
