// Known answers for light, materials and objects.
#include "tests/support/worlds.h"

#include <stdlib.h>

// A floor of stone under y = 0, seen straight down with eight pixels to a cell.
enum { HALF = 16, PIXELS_A_CELL = 8, SIDE = 2 * HALF * PIXELS_A_CELL };

static TestWorld *plaza(void) {
    TestWorld *world = test_world_create(test_box(-HALF, -12, -HALF, HALF, 12, HALF));
    core_grid_fill(&world->grid, test_box(-HALF, -12, -HALF, HALF, 0, HALF), TEST_STONE);
    return world;
}

static CoreImage picture_of(TestWorld *world, const CoreCamera *camera,
                            const RenderOptions *options) {
    TestStudio studio = test_studio_of(world, false);
    CoreImage image = test_render(&studio, camera, options);
    test_studio_close(&studio);
    return image;
}

static RenderOptions under_sun(double azimuth, double elevation) {
    RenderOptions options = test_options(SIDE, SIDE, RENDER_PASS_COLOR);
    options.scene.sun_azimuth = azimuth;
    options.scene.sun_elevation = elevation;
    return options;
}

static CoreImage from_above(TestWorld *world, RenderOptions options) {
    CoreCamera camera = core_camera_towards(core_vec3(0, 20, 0), core_vec3(0, -1, 0), 70);
    camera.ortho_height = 2 * HALF;
    return picture_of(world, &camera, &options);
}

static uint32_t color_at(const CoreImage *image, double x, double z) {
    return test_color(image, (int)((x + HALF) * PIXELS_A_CELL), (int)((z + HALF) * PIXELS_A_CELL));
}
static int red(uint32_t color) { return (int)(color >> 16); }
static int green(uint32_t color) { return (int)(color >> 8 & 0xff); }
static int blue(uint32_t color) { return (int)(color & 0xff); }

static void shadows_fall_away_from_the_sun_in_every_direction(void **state) {
    (void)state;
    TestWorld *world = plaza();
    core_grid_fill(&world->grid, test_box(-1, 0, -1, 1, 10, 1), TEST_BRICK);
    for (int azimuth = 0; azimuth < 360; azimuth += 15) {
        CoreImage image = from_above(world, under_sun(azimuth, 45));
        CoreVec3 sunward = core_vec3_from_angles(azimuth, 0);
        int lit = green(color_at(&image, 8 * sunward.x, 8 * sunward.z));
        assert_true(green(color_at(&image, -8 * sunward.x, -8 * sunward.z)) < lit - 35);
        assert_true(green(color_at(&image, -10.7 * sunward.x, -10.7 * sunward.z)) < lit - 35);
        assert_int_equal(green(color_at(&image, -11.7 * sunward.x, -11.7 * sunward.z)), lit);
        core_image_free(&image);
    }
    test_world_destroy(world);
}

static void no_sunlight_enters_a_room_whose_walls_touch_only_at_edges(void **state) {
    (void)state;
    TestWorld *world = test_world_create(test_box(-9, -9, -9, 10, 10, 10));
    for (int cell = 0; cell < 19 * 19 * 19; cell++)
        if (abs(cell % 19 - 9) + abs(cell / 19 % 19 - 9) + abs(cell / 361 - 9) == 9)
            world->grid.cells[cell] = TEST_STONE;
    TestRandom random = {1};
    for (int round = 0; round < 40; round++) {
        CoreCamera camera = test_random_camera(&random, test_box(-2, -2, -2, 2, 2, 2), round % 2);
        RenderOptions options = under_sun(45 * (round % 8), round % 3 ? 45 : 35.26438968275465);
        options.view.width = options.view.height = 101;
        CoreImage image = picture_of(world, &camera, &options);
        for (int pixel = 0; pixel < 101 * 101; pixel++)
            assert_true(red(test_color(&image, pixel % 101, pixel / 101)) < 90);
        core_image_free(&image);
    }
    test_world_destroy(world);
}

static void ground_darkens_towards_the_foot_of_a_wall(void **state) {
    (void)state;
    TestWorld *world = plaza();
    core_grid_fill(&world->grid, test_box(-HALF, 0, -HALF, 0, 8, HALF), TEST_STONE);
    CoreImage image = from_above(world, under_sun(90, 40));
    assert_true(green(color_at(&image, 0.1, 0)) < green(color_at(&image, 1.5, 0)) - 8);
    assert_true(green(color_at(&image, 1.5, 0)) < green(color_at(&image, 6, 0)));
    assert_int_equal(color_at(&image, 6, 0), color_at(&image, 12, 3));
    core_image_free(&image);
    test_world_destroy(world);
}

static void water_glass_and_lamps(void **state) {
    (void)state;
    TestWorld *world = plaza();
    core_grid_fill(&world->grid, test_box(-14, -1, -14, -4, 0, -4), TEST_WATER);
    core_grid_fill(&world->grid, test_box(4, -11, -14, 14, 0, -4), TEST_WATER);
    core_grid_fill(&world->grid, test_box(-14, 2, 4, -4, 3, 14), TEST_RED_GLASS);
    core_grid_fill(&world->grid, test_box(8, -1, 8, 10, 0, 10), TEST_LAMP);
    CoreImage day = from_above(world, under_sun(0, 60)),
              night = from_above(world, under_sun(0, -30));
    uint32_t stone = color_at(&day, 0, 0), shallow = color_at(&day, -9, -9),
             deep = color_at(&day, 9, -7);
    assert_true(red(deep) < red(shallow) - 20 && red(shallow) < red(stone));
    assert_true(blue(deep) > red(deep) + 30);
    uint32_t glass = color_at(&day, -9, 9);
    assert_true(red(glass) > 2 * green(glass));
    uint32_t lamp = color_at(&night, 9, 9); // Still orange, however bright.
    assert_true(red(lamp) > 220 && green(lamp) < red(lamp) - 20 && blue(lamp) < green(lamp) - 40);
    assert_true(red(color_at(&night, 0, 0)) < 40);
    core_image_free(&day);
    core_image_free(&night);
    test_world_destroy(world);
}

static void mirrors_and_water_show_what_stands_on_them(void **state) {
    (void)state;
    const CoreMaterialId floors[] = {TEST_MIRROR, TEST_WATER};
    for (int round = 0; round < 4; round++) {
        TestWorld *world = plaza();
        core_grid_fill(&world->grid, test_box(-HALF, -11, -HALF, HALF, 0, HALF), floors[round % 2]);
        core_grid_fill(&world->grid, test_box(-3, 0, -HALF, 3, 8, -HALF + 1), TEST_LAMP);
        CoreCamera camera = core_camera_towards(core_vec3(0, 2, 15), core_vec3(0, -0.2, -1), 40);
        camera.ortho_height = round < 2 ? 0 : 3;
        RenderOptions options = under_sun(0, -30);
        CoreImage image = picture_of(world, &camera, &options);
        if (round >= 2) { // Moved aside, to miss the lamp.
            camera.position.x = 8;
            CoreImage aside = picture_of(world, &camera, &options);
            assert_true(red(test_color(&aside, SIDE / 2, SIDE / 2)) < 60);
            core_image_free(&aside);
        } else {
            assert_true(red(test_color(&image, SIDE / 8, SIDE / 2)) < 60);
        }
        assert_true(red(test_color(&image, SIDE / 2, SIDE / 2)) > 140);
        core_image_free(&image);
        test_world_destroy(world);
    }
}

static void backgrounds_are_exact_and_samples_soften_edges(void **state) {
    (void)state;
    TestWorld *world = test_world_create(test_box(0, 0, 0, 4, 1, 4));
    core_grid_fill(&world->grid, world->grid.box, TEST_STONE);
    CoreCamera camera = core_camera_towards(core_vec3(0.5, 9, 2), core_vec3(0, -1, 0), 70);
    camera.ortho_height = 4; // The slab's edge runs through the centres of the second column.
    RenderOptions options = test_options(4, 4, RENDER_PASS_COLOR);
    options.view.samples = 4;
    options.view.background = RENDER_BACKGROUND_TRANSPARENT;
    CoreImage clear = picture_of(world, &camera, &options);
    const uint8_t alphas[4] = {0, 128, 255, 255};
    for (size_t x = 0; x < 4; x++) assert_int_equal(clear.rgba[16 + 4 * x + 3], alphas[x]);
    options.view.background = RENDER_BACKGROUND_COLOR;
    options.view.background_color = 0x017ffe;
    CoreImage colored = picture_of(world, &camera, &options);
    assert_int_equal(test_color(&colored, 0, 1), 0x017ffe);
    assert_int_equal(test_color(&colored, 3, 1), test_color(&clear, 3, 1));
    core_image_free(&clear);
    core_image_free(&colored);
    test_world_destroy(world);
}

static void an_object_casts_and_takes_shadows(void **state) {
    (void)state;
    TestWorld *world = plaza(), *model = test_world_create(test_box(0, 0, 0, 4, 4, 4));
    core_grid_fill(&model->grid, model->grid.box, TEST_STONE);
    core_grid_fill(&world->grid, test_box(12, 0, 6, 13, 11, 14), TEST_STONE);
    CoreInstance instances[2] = {{.model = &model->grid,
                                  .origin = {{0, 5, -1}},
                                  .axes = {{{0.5, 0, 0}}, {{0, 0.5, 0}}, {{0, 0, 0.5}}}}};
    instances[1] = instances[0];
    instances[1].origin = core_vec3(6, 0, 9);
    RenderOptions options = under_sun(90, 45);
    options.scene.instances = instances;
    options.scene.instance_count = 2;
    CoreImage image = from_above(world, options);
    int lit = green(color_at(&image, -12, -12));
    assert_true(green(color_at(&image, -5, 0)) < lit - 35);
    assert_int_equal(green(color_at(&image, -7.3, 0)), lit);
    assert_int_equal(green(color_at(&image, -5, 1.3)), lit);
    assert_close(green(color_at(&image, 1, 0)), lit, 3);
    assert_true(green(color_at(&image, 7, 10)) < lit - 35);
    core_image_free(&image);
    test_world_destroy(world);
    test_world_destroy(model);
}

// Moving the camera into the model's space, and drawing its cells as a world, is the slow twin.
static void an_object_under_any_transform_is_its_cells_seen_from_there(void **state) {
    (void)state;
    TestRandom random = {2};
    TestWorld *empty = test_world_create(test_box(0, 0, 0, 1, 1, 1));
    int hits = 0, different = 0;
    for (int round = 0; round < test_trials(60); round++) {
        TestWorld *model = test_world_create(test_box(0, 0, 0, 9, 6, 12));
        for (int cell = 0; cell < 9 * 6 * 12; cell++)
            model->grid.cells[cell] =
                (CoreMaterialId)(test_random_int(&random, 0, 5) ? CORE_AIR
                                                                : TEST_FIRST_PAINT + cell % 100);
        CoreCamera inside = test_random_camera(&random, test_box(-6, -6, -6, 15, 12, 18), false);
        CoreCamera frame = test_random_camera(
            &random, core_box_cube(core_cell(round % 2 * 1000000000, 0, 0), 9), false);
        inside = core_camera_towards(
            inside.position, core_vec3_subtract(core_vec3(4, 3, 6), inside.position), inside.fov);
        frame.fov = inside.fov;
        double scale = test_random_real(&random, 0.05, 3);
        if (round % 4 == 0) frame.ortho_height = scale * (inside.ortho_height = 17);
        CoreInstance instance = {.model = &model->grid, .origin = frame.position};
        for (int axis = 0; axis < 3; axis++) {
            CoreVec3 turned =
                core_vec3_add(core_vec3_add(core_vec3_scale(frame.right, inside.right.at[axis]),
                                            core_vec3_scale(frame.up, inside.up.at[axis])),
                              core_vec3_scale(frame.forward, inside.forward.at[axis]));
            instance.axes[axis] = core_vec3_scale(turned, scale);
            instance.origin = core_vec3_subtract(
                instance.origin, core_vec3_scale(turned, scale * inside.position.at[axis]));
        }
        RenderOptions options = test_options(70, 50, RENDER_PASS_ALBEDO);
        CoreImage expected = picture_of(model, &inside, &options);
        options.scene.instances = &instance;
        options.scene.instance_count = 1;
        CoreImage actual = picture_of(empty, &frame, &options);
        different += test_count_different(&expected, &actual);
        for (int pixel = 0; pixel < 70 * 50; pixel++)
            hits += test_color(&expected, pixel % 70, pixel / 70) != 0;

        options.view.pass = RENDER_PASS_COLOR;
        CoreImage lit = picture_of(empty, &frame, &options);
        options.tuning.simd = CORE_SIMD_PORTABLE;
        options.tuning.threads = 3;
        CoreImage portable = picture_of(empty, &frame, &options);
        assert_int_equal(test_count_different(&lit, &portable), 0);
        core_image_free(&expected);
        core_image_free(&actual);
        core_image_free(&lit);
        core_image_free(&portable);
        test_world_destroy(model);
    }
    assert_true(hits > test_trials(50000));
    assert_in_range(different, 0, hits / 5000);
    test_world_destroy(empty);
}

static void a_wall_hides_an_object_unless_it_is_held(void **state) {
    (void)state;
    TestWorld *world = plaza(), *model = test_world_create(test_box(0, 0, 0, 1, 1, 1));
    model->grid.cells[0] = TEST_BRICK;
    CoreInstance buried = {.model = &model->grid,
                           .origin = {{0, -5, 0}},
                           .axes = {{{2, 0, 0}}, {{0, 2, 0}}, {{0, 0, 2}}}};
    RenderOptions options = test_options(SIDE, SIDE, RENDER_PASS_ALBEDO);
    options.scene.instances = &buried;
    options.scene.instance_count = 1;
    for (int held = 0; held < 2; held++) {
        buried.is_held = held;
        CoreImage image = from_above(world, options);
        assert_int_equal(color_at(&image, 1, 1),
                         world->palette.materials[held ? TEST_BRICK : TEST_STONE].color);
        core_image_free(&image);
    }
    test_world_destroy(world);
    test_world_destroy(model);
}

static CoreInstance cube_at(const CoreGrid *model, CoreVec3 origin, double side) {
    return (CoreInstance){model, origin, .axes = {{{side, 0, 0}}, {{0, side, 0}}, {{0, 0, side}}}};
}

static void glass_tints_an_object_behind_it(void **state) {
    (void)state;
    TestWorld *world = plaza(), *model = test_world_create(test_box(0, 0, 0, 1, 1, 1));
    model->grid.cells[0] = TEST_STONE;
    core_grid_fill(&world->grid, test_box(-8, 0, -8, 8, 1, 8), TEST_LAMP);
    core_grid_fill(&world->grid, test_box(0, 8, -8, 8, 9, 8), TEST_RED_GLASS);
    const CoreInstance cube = cube_at(&model->grid, core_vec3(-2, 2, -2), 4);
    RenderOptions options = under_sun(90, 60);
    options.scene.instances = &cube;
    options.scene.instance_count = 1;
    CoreImage image = from_above(world, options);
    const uint32_t bare = color_at(&image, -1, 0), tinted = color_at(&image, 1, 0);
    assert_true(green(tinted) < green(bare) - 30 && red(tinted) > green(tinted) + 30);
    assert_true(red(tinted) < red(color_at(&image, 5, 0)) - 15); // It hides the lamps.
    core_image_free(&image);
    test_world_destroy(world);
    test_world_destroy(model);
}

// Hundreds of empty objects stand in the way of the sun too, wherever the solid one is in the list.
static void any_of_many_objects_may_cast_the_shadow(void **state) {
    (void)state;
    enum { COUNT = 300 };
    TestWorld *world = plaza();
    CoreMaterialId air = CORE_AIR, stone = TEST_STONE;
    const CoreGrid empty = {test_box(0, 0, 0, 1, 1, 1), &air}, solid = {empty.box, &stone};
    CoreInstance *instances = calloc(COUNT, sizeof *instances);
    assert_non_null(instances);
    RenderOptions options = under_sun(90, 45);
    options.scene.instances = instances;
    options.scene.instance_count = COUNT;
    for (int chosen = 0; chosen < COUNT; chosen += 23) {
        for (int index = 0; index < COUNT; index++)
            instances[index] = cube_at(index == chosen ? &solid : &empty, core_vec3(0, 5, -1), 2);
        CoreImage image = from_above(world, options);
        assert_true(green(color_at(&image, -5, 0)) < green(color_at(&image, -12, -12)) - 35);
        core_image_free(&image);
    }
    free(instances);
    test_world_destroy(world);
}

// The second picture of each view finds all the world's light in the cache.
static RenderStats work_of(TestWorld *world, const CoreInstance *instance, uint32_t *color) {
    const CoreCamera camera = core_camera_towards(core_vec3(0.5, 6, 0.5), core_vec3(0, -1, 0), 40);
    RenderOptions options = under_sun(90, 80);
    options.scene.instances = instance;
    options.scene.instance_count = instance != NULL;
    TestStudio studio = test_studio_of(world, false);
    for (int picture = 0; picture < 2; picture++) {
        CoreImage image = test_render(&studio, &camera, &options);
        *color = test_color(&image, SIDE / 2, SIDE / 2);
        core_image_free(&image);
    }
    test_studio_close(&studio);
    return studio.stats;
}

static void what_is_hidden_is_not_lit_and_a_held_thing_takes_the_eyes_shade(void **state) {
    (void)state;
    enum { TILES = SIDE / 32 * (SIDE / 32) };
    TestWorld *world = plaza();
    CoreMaterialId stone = TEST_STONE;
    const CoreGrid solid = {test_box(0, 0, 0, 1, 1, 1), &stone};
    CoreInstance cube = cube_at(&solid, core_vec3(-5, -11, -5), 10);
    uint32_t floor, buried, sunlit, shaded;
    assert_int_equal(work_of(world, NULL, &floor).sun_rays,
                     work_of(world, &cube, &buried).sun_rays);
    assert_int_equal(buried, floor);

    cube.is_held = true;
    const RenderStats held = work_of(world, &cube, &sunlit);
    assert_int_equal(held.hits, SIDE * SIDE);
    assert_in_range(held.sun_rays, 1, TILES);
    assert_close(green(sunlit), green(floor), 6);
    core_grid_fill(&world->grid, test_box(0, 8, -1, 3, 9, 2), TEST_STONE);
    work_of(world, &cube, &shaded);
    assert_true(green(shaded) < green(sunlit) - 35);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_fall_away_from_the_sun_in_every_direction),
        cmocka_unit_test(no_sunlight_enters_a_room_whose_walls_touch_only_at_edges),
        cmocka_unit_test(ground_darkens_towards_the_foot_of_a_wall),
        cmocka_unit_test(water_glass_and_lamps),
        cmocka_unit_test(mirrors_and_water_show_what_stands_on_them),
        cmocka_unit_test(backgrounds_are_exact_and_samples_soften_edges),
        cmocka_unit_test(an_object_casts_and_takes_shadows),
        cmocka_unit_test(an_object_under_any_transform_is_its_cells_seen_from_there),
        cmocka_unit_test(a_wall_hides_an_object_unless_it_is_held),
        cmocka_unit_test(glass_tints_an_object_behind_it),
        cmocka_unit_test(any_of_many_objects_may_cast_the_shadow),
        cmocka_unit_test(what_is_hidden_is_not_lit_and_a_held_thing_takes_the_eyes_shade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
