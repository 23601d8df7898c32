// The time of day, carried lights, heat, and the meter that games read.
#include "game/light/meter.h"
#include "render/daylight.h"
#include "tests/support/worlds.h"

#include <stdlib.h>

// A white floor under y = 0, seen straight down from y = 5 with eight pixels to a cell.
enum { HALF = 24, PIXELS_A_CELL = 8, SIDE = 2 * HALF * PIXELS_A_CELL };

static TestWorld *white_floor(void) {
    TestWorld *world = test_world_create(test_box(-2 * HALF, -1, -2 * HALF, 2 * HALF, 9, 2 * HALF));
    CoreMaterialId white = CORE_AIR;
    CoreError error;
    assert_true(
        core_palette_add(&world->palette, &(CoreMaterial){.color = 0xffffff}, &white, &error));
    core_grid_fill(&world->grid, test_box(-2 * HALF, -1, -2 * HALF, 2 * HALF, 0, 2 * HALF), white);
    return world;
}

static RenderOptions at_time(double hours) {
    RenderOptions options = test_options(SIDE, SIDE, RENDER_PASS_COLOR);
    render_set_time(&options.scene, hours);
    return options;
}

static CoreImage from_above(TestStudio *studio, const RenderOptions *options) {
    CoreCamera camera = core_camera_towards(core_vec3(0, 5, 0), core_vec3(0, -1, 0), 70);
    camera.ortho_height = 2 * HALF;
    return test_render(studio, &camera, options);
}

static int channel_at(const CoreImage *image, double x, double z, int channel) {
    uint32_t color =
        test_color(image, (int)((x + HALF) * PIXELS_A_CELL), (int)((z + HALF) * PIXELS_A_CELL));
    return (int)(color >> (16 - 8 * channel) & 0xff);
}

static void the_sun_rises_in_the_east_and_the_moon_takes_over(void **state) {
    (void)state;
    const RenderOptions dawn = at_time(6), noon = at_time(12), midnight = at_time(24);
    assert_close(render_daylight_direction(&dawn.scene).x, 1, 1e-9);
    assert_close(noon.scene.sun_elevation, 58, 1e-6);
    assert_true(render_daylight_direction(&noon.scene).z > 0);
    assert_true(render_is_moonlit(&midnight.scene) && midnight.scene.hours == 0);
    assert_close(render_daylight_direction(&midnight.scene).y,
                 render_daylight_direction(&noon.scene).y, 1e-9);
}

static void the_moon_casts_shadows_under_a_starry_sky(void **state) {
    (void)state;
    TestWorld *world = white_floor();
    core_grid_fill(&world->grid, test_box(-1, 0, -1, 1, 9, 1), TEST_STONE);
    TestStudio studio = test_studio_of(world, false);
    RenderOptions options = at_time(0);
    CoreImage ground = from_above(&studio, &options);
    assert_true(channel_at(&ground, 0, -5.5, 2) < channel_at(&ground, 0, 5.5, 2) - 30);
    CoreCamera up =
        core_camera_towards(core_vec3(0, 20, 0), render_daylight_direction(&options.scene), 40);
    CoreImage sky = test_render(&studio, &up, &options);
    int stars = 0;
    for (int y = 1; y < SIDE / 3; y++)
        for (int x = 0; x < SIDE; x++)
            stars +=
                (int)(test_color(&sky, x, y) >> 16) > (int)(test_color(&sky, x, y - 1) >> 16) + 30;
    assert_in_range(stars, 5, 500);
    assert_true(test_color(&sky, SIDE / 2, SIDE / 2) >> 16 > 120);
    core_image_free(&ground);
    core_image_free(&sky);
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void a_moving_sun_relights_little_in_each_frame_and_leaves_no_trace(void **state) {
    (void)state;
    TestRandom random = {1};
    TestWorld *world = white_floor();
    for (int post = 0; post < 80; post++) {
        CoreCell at = test_random_cell(&random, world->grid.box);
        core_grid_fill(&world->grid, test_box(at.x, 0, at.z, at.x + 1, 9, at.z + 1), TEST_BRICK);
    }
    TestStudio kept = test_studio_of(world, false);
    uint64_t all_faces = 0;
    for (int frame = 0; frame < 12; frame++) {
        RenderOptions options = at_time(7 + frame * 0.004);
        TestStudio fresh = test_studio_of(world, false);
        CoreImage expected = from_above(&fresh, &options), actual = from_above(&kept, &options);
        assert_int_equal(test_count_different(&expected, &actual), 0);
        if (frame == 0) all_faces = kept.stats.faces_lit;
        if (frame > 0) assert_in_range(kept.stats.faces_lit, 1, all_faces / 3);
        core_image_free(&expected);
        core_image_free(&actual);
        test_studio_close(&fresh);
    }
    test_studio_close(&kept);
    test_world_destroy(world);
}

static double metered(TestStudio *studio, const RenderOptions *options, double x, double y,
                      double z) {
    SvoReader *reader = svo_reader_create(studio->tree);
    double light = game_meter_light(reader, &options->scene, core_vec3(x, y, z)).all;
    assert_false(reader->starved);
    svo_reader_destroy(reader);
    return light;
}

// The meter sends one exact ray to each light, and so is the twin of the shadow maps.
static void shadow_maps_agree_with_exact_rays(void **state) {
    (void)state;
    TestRandom random = {2};
    int compared = 0, shadowed = 0, differing = 0;
    for (int round = 0; round < 8; round++) {
        TestWorld *world = white_floor();
        core_grid_fill(&world->grid, test_box(-2 * HALF, 8, -2 * HALF, 2 * HALF, 9, 2 * HALF),
                       TEST_STONE);
        for (int wall = 0; wall < 14; wall++) {
            CoreCell at = test_random_cell(&random, test_box(-12, 0, -12, 12, 1, 12));
            core_grid_fill(
                &world->grid,
                test_box(at.x, 0, at.z, at.x + 1 + wall % 2 * 3, 8, at.z + 4 - wall % 2 * 3),
                TEST_STONE);
        }
        core_grid_fill(&world->grid, test_box(-2, 0, -2, 2, 8, 2), CORE_AIR);
        CoreLight light = {
            {{test_random_real(&random, -1, 1), test_random_real(&random, 1, 4), 0.3}},
            {2, 2, 2},
            .range = 20};
        RenderOptions options = at_time(12);
        options.scene.ambient = 0;
        options.scene.lights = &light;
        options.scene.light_count = 1;
        TestStudio studio = test_studio_of(world, false);
        CoreImage image = from_above(&studio, &options);
        for (int probe = 0; probe < 400; probe++) {
            double x = test_random_real(&random, -10, 10), z = test_random_real(&random, -10, 10);
            if (core_grid_get(&world->grid, core_cell((int)floor(x), 0, (int)floor(z)))) continue;
            bool is_lit = metered(&studio, &options, x, 0.01, z) > 0;
            compared++;
            shadowed += !is_lit;
            differing += is_lit != (channel_at(&image, x, z, 0) > 40);
        }
        core_image_free(&image);
        test_studio_close(&studio);
        test_world_destroy(world);
    }
    assert_in_range(shadowed, compared / 10, compared / 2);
    assert_in_range(differing, 0, compared / 25);
}

static void the_meter_agrees_with_the_picture(void **state) {
    (void)state;
    TestWorld *world = white_floor();
    core_grid_fill(&world->grid, test_box(-2 * HALF, 7, -2 * HALF, 8, 8, 2 * HALF), TEST_STONE);
    core_grid_fill(&world->grid, test_box(-15, 2, 14, -14, 3, 15), TEST_LAMP);
    const CoreLight lantern = {{{-14, 3, -14}}, {1, 0.8f, 0.5f}, .range = 9};
    const double places[][2] = {{20, 0},   {2, 0},   {-4, 0},   {-20, 0},
                                {-12, 14}, {-9, 14}, {-13, -13}};
    TestStudio studio = test_studio_of(world, false);
    // A low sun lights what stands on the floor far better than the floor itself.
    const double hours[] = {0.5, 3, 9, 12.5, 15, 21};
    for (size_t hour = 0; hour < CORE_COUNT(hours); hour++) {
        RenderOptions options = at_time(hours[hour]);
        options.scene.lights = &lantern;
        options.scene.light_count = 1;
        CoreImage image = from_above(&studio, &options);
        for (size_t place = 0; place < CORE_COUNT(places); place++) {
            double x = places[place][0], z = places[place][1];
            double seen = (0.21 * channel_at(&image, x, z, 0) + 0.72 * channel_at(&image, x, z, 1) +
                           0.07 * channel_at(&image, x, z, 2)) /
                          255;
            assert_close(metered(&studio, &options, x, 0.5, z), seen, 0.02 + 0.35 * seen);
        }
        assert_true(metered(&studio, &options, -20, 0.5, 0) < 0.15);
        core_image_free(&image);
    }
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void a_hot_cell_glows_red_and_then_cools(void **state) {
    (void)state;
    TestWorld *world = white_floor();
    TestStudio studio = test_studio_of(world, false);
    SvoHeat heat = {0};
    assert_true(
        svo_heat_set(&heat, core_cell(3, -1, 3), (SvoWarmth){.heat = 0.9, .duration = 100}));
    RenderOptions options = at_time(0);
    options.scene.heat = &heat;
    int reds[3], cold = 0;
    for (int step = 0; step < 3; step++) {
        options.scene.tick = 50 * step;
        CoreImage image = from_above(&studio, &options);
        reds[step] = channel_at(&image, 3.5, 3.5, 0);
        cold = channel_at(&image, 4.5, 3.5, 0);
        if (step == 0) assert_true(channel_at(&image, 3.5, 3.5, 2) < reds[0] / 3);
        core_image_free(&image);
    }
    assert_true(reds[0] > 200 && reds[0] > reds[1] && reds[1] > cold);
    assert_int_equal(reds[2], cold);
    svo_heat_free(&heat);
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void a_cracked_cell_darkens_with_its_damage_and_does_not_glow(void **state) {
    (void)state;
    TestWorld *world = white_floor();
    TestStudio studio = test_studio_of(world, false);
    SvoHeat heat = {0};
    for (int x = 1; x < 3; x++)
        assert_true(svo_heat_set(&heat, core_cell(x, -1, 3),
                                 (SvoWarmth){0.45 * x, .duration = 100, .is_cracked = true}));
    RenderOptions options = at_time(12);
    options.scene.heat = &heat;
    CoreImage image = from_above(&studio, &options);
    double reds[3] = {0}, blues[3] = {0};
    for (int x = 0; x < 3; x++)
        for (int pixel = 0; pixel < PIXELS_A_CELL * PIXELS_A_CELL; pixel++) {
            const int column = pixel % PIXELS_A_CELL, row = pixel / PIXELS_A_CELL;
            const double u = x + (column + 0.5) / PIXELS_A_CELL,
                         v = 3 + (row + 0.5) / PIXELS_A_CELL;
            reds[x] += channel_at(&image, u, v, 0);
            blues[x] += channel_at(&image, u, v, 2);
        }
    assert_true(reds[0] > reds[1] && reds[1] > reds[2]);
    assert_close(reds[2] / blues[2], reds[0] / blues[0], 0.03);
    core_image_free(&image);
    svo_heat_free(&heat);
    test_studio_close(&studio);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_rises_in_the_east_and_the_moon_takes_over),
        cmocka_unit_test(the_moon_casts_shadows_under_a_starry_sky),
        cmocka_unit_test(a_moving_sun_relights_little_in_each_frame_and_leaves_no_trace),
        cmocka_unit_test(shadow_maps_agree_with_exact_rays),
        cmocka_unit_test(the_meter_agrees_with_the_picture),
        cmocka_unit_test(a_hot_cell_glows_red_and_then_cools),
        cmocka_unit_test(a_cracked_cell_darkens_with_its_damage_and_does_not_glow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
