// Carried lights, whose shadow maps the triangle renderers take from the raycaster.
#include "tests/support/triangles.h"

// A light's map has fewer texels where the light is small in the picture.
static void near_and_far_lights_cast_the_raycasters_shadows(void **state) {
    TestWorld *world = test_world_create(test_box(-16, -1, -16, 16, 4, 16));
    core_grid_fill(&world->grid, test_box(-16, -1, -16, 16, 0, 16), TEST_STONE);
    core_grid_fill(&world->grid, test_box(2, 0, 1, 3, 4, 2), TEST_STONE);
    core_grid_fill(&world->grid, test_box(-3, 0, -3, 0, 1, -2), TEST_STONE);
    TestStudio studio = test_studio_of(world, false);
    TestEasel easel = test_easel_open(state, core_grid_source(&world->grid, &world->palette), false,
                                      (TriangleSetup){.is_hybrid = true});
    const CoreLight light = {{{0.2, 2.1, 0.3}}, {2, 1.2f, 0.5f}, .range = 14};
    for (int is_far = 0; is_far < 2; is_far++) {
        double away = is_far ? 10 : 3;
        CoreCamera camera =
            core_camera_towards(core_vec3(0.3, away, away), core_vec3(0, -1, -1), 60);
        RenderOptions options = test_options(240, 200, RENDER_PASS_COLOR);
        options.scene.sun_elevation = -25;
        CoreImage unlit = test_render(&studio, &camera, &options);
        options.scene.lights = &light;
        options.scene.light_count = 1;
        CoreImage traced = test_render(&studio, &camera, &options);
        CoreImage drawn = test_rasterise(&easel, &camera, &options);
        assert_true(test_share_different(&unlit, &traced, 16) > 0.2);
        assert_close(test_compare_and_free(traced, drawn, 16), 0, 0.01);
        core_image_free(&unlit);
    }
    test_easel_close(&easel);
    test_studio_close(&studio);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_and_far_lights_cast_the_raycasters_shadows),
    };
    return cmocka_run_group_tests(tests, test_open_gl, test_close_gl);
}
