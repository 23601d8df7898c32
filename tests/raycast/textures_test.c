// Pictures of textured cells and objects.
#include "tests/support/atlases.h"

#include <stdlib.h>

enum { SIZE = 32, NEAR = SIZE / 4, FAR = 3 * SIZE / 4 };
#define BLACK 0x000000ffU
#define WHITE 0xffffffffU
#define GREY 0x909090ffU

static int channel_of(uint32_t color, int channel) {
    return (int)(color >> (16 - 8 * channel) & 0xff);
}

static int green_at(const CoreImage *image, int x, int y) {
    return channel_of(test_color(image, x, y), 1);
}

static CoreImage picture(const TestWorld *world, CoreCamera camera, const RenderOptions *options) {
    TestStudio studio = test_studio_of(world, false);
    CoreImage image = test_render(&studio, &camera, options);
    test_studio_close(&studio);
    return image;
}

static TestWorld *one_cell(CoreMaterialId material, TestTile tile) {
    TestWorld *world = test_world_create(test_box(0, 0, 0, 1, 1, 1));
    core_grid_fill(&world->grid, world->grid.box, material);
    test_wear(world, material, tile);
    return world;
}

// It fills the picture. The top and bottom are seen by one who faced -Z, and looked down or up.
static CoreCamera facing(int face) {
    CoreVec3 forward = {{0, 0, 0}};
    forward.at[face / 2] = face % 2 ? -1 : 1;
    if (face / 2 == 1) forward.z = -1e-3;
    CoreCamera camera = core_camera_towards(
        core_vec3_subtract(core_vec3(0.5, 0.5, 0.5), core_vec3_scale(forward, 3)), forward, 40);
    camera.ortho_height = 1;
    return camera;
}

static RenderOptions at_night(void) {
    RenderOptions options = test_options(SIZE, SIZE, RENDER_PASS_COLOR);
    options.scene.sun_elevation = -60;
    return options;
}

static void tiles_are_upright_and_unmirrored_on_cells_and_objects(void **state) {
    (void)state;
    TestTile tile = {{TEST_FLAT(8, BLACK), [CORE_MAP_EMISSION] = TEST_QUARTERS(
                                               8, 0xff0000ff, 0x00ff00ff, 0x0000ffff, BLACK)}};
    TestWorld *world = one_cell(TEST_STONE, tile), *model = test_world_create(world->grid.box);
    core_grid_fill(&model->grid, model->grid.box, TEST_STONE);
    CoreInstance instance = {&model->grid, .axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
    RenderOptions options = at_night();
    options.scene.instances = &instance;
    for (; options.scene.instance_count < 2; options.scene.instance_count++) {
        for (int face = 0; face < CORE_FACES; face++) {
            CoreImage image = picture(world, facing(face), &options);
            for (int quarter = 0; quarter < 4; quarter++)
                for (int channel = 0; channel < 3; channel++) {
                    int value = channel_of(
                        test_color(&image, quarter % 2 ? FAR : NEAR, quarter / 2 ? FAR : NEAR),
                        channel);
                    assert_true(channel == quarter ? value > 220 : value < 20);
                }
            core_image_free(&image);
        }
        core_grid_fill(&world->grid, world->grid.box, CORE_AIR);
    }
    test_world_destroy(model);
    test_world_destroy(world);
}

// The green of the top face's left half less that of its right half.
static int left_less_right(const TestWorld *world, const RenderOptions *options) {
    CoreImage image = picture(world, facing(CORE_TOP_FACE), options);
    int difference = green_at(&image, SIZE / 2 - 2, NEAR) - green_at(&image, SIZE / 2 + 2, NEAR);
    core_image_free(&image);
    return difference;
}

static void bumps_face_the_sun_and_lanterns(void **state) {
    (void)state;
    const uint32_t left = 0x3080e0ff, right = 0xd080e0ff;
    TestWorld *world = one_cell(
        TEST_STONE, (TestTile){{TEST_FLAT(8, GREY), TEST_QUARTERS(8, left, right, left, right)}});
    for (int side = -1; side <= 1; side += 2) {
        RenderOptions options = at_night();
        CoreLight lantern = {{{0.5 + 2 * side, 2.5, 0.5}}, {2, 2, 2}, .range = 12};
        options.scene.lights = &lantern;
        options.scene.light_count = 1;
        assert_true(-side * left_less_right(world, &options) > 30);
        // Seen in perspective, the face is large enough to have its light blended.
        CoreCamera camera = facing(CORE_TOP_FACE);
        camera.ortho_height = 0;
        CoreImage image = picture(world, camera, &options);
        assert_true(side * (green_at(&image, SIZE / 2 + 2, SIZE / 2) -
                            green_at(&image, SIZE / 2 - 2, SIZE / 2)) >
                    30);
        core_image_free(&image);
        options.scene.light_count = 0;
        options.scene.sun_elevation = 35;
        options.scene.sun_azimuth = 180 - 90 * side;
        assert_true(-side * left_less_right(world, &options) > 30);
    }
    test_world_destroy(world);
}

static void gloss_glints_only_towards_a_light(void **state) {
    (void)state;
    TestWorld *world = one_cell(
        TEST_STONE, (TestTile){{TEST_FLAT(8, 0x404040ff), [CORE_MAP_GLOSS] = TEST_QUARTERS(
                                                              8, WHITE, BLACK, WHITE, BLACK)}});
    RenderOptions options = at_night();
    options.scene.sun_elevation = 88;
    assert_true(left_less_right(world, &options) > 80);
    options.scene.sun_elevation = 15;
    assert_in_range(left_less_right(world, &options), 0, 2);
    options = at_night();
    options.scene.lights = &(CoreLight){{{0.5, 4, 0.5}}, {2, 2, 2}, .range = 12};
    options.scene.light_count = 1;
    assert_true(left_less_right(world, &options) > 80);
    test_world_destroy(world);
}

static void alpha_makes_a_frame_on_glass(void **state) {
    (void)state;
    TestWorld *world =
        one_cell(TEST_GLASS, (TestTile){{TEST_QUARTERS(8, GREY, GREY - 0xff, GREY, GREY - 0xff)}});
    RenderOptions options = test_options(SIZE, SIZE, RENDER_PASS_COLOR);
    options.view.background = RENDER_BACKGROUND_TRANSPARENT;
    CoreImage image = picture(world, facing(5), &options);
    assert_int_equal(image.rgba[4 * (NEAR * SIZE + NEAR) + 3], 255);
    assert_in_range(image.rgba[4 * (NEAR * SIZE + FAR) + 3], 40, 90);
    core_image_free(&image);
    test_world_destroy(world);
}

static void black_and_white_checks_fade_to_their_mean(void **state) {
    (void)state;
    CoreImage checks = TEST_FLAT(8, WHITE);
    for (size_t i = 0; i < 64; i++) memset(checks.rgba + 4 * i, (i + i / 8) % 2 ? 255 : 0, 3);
    TestWorld *world = test_world_create(test_box(-100, 0, -100, 100, 1, 100));
    test_wear(world, TEST_STONE, (TestTile){{checks}});
    CoreMaterialId half_light;
    CoreError error;
    assert_true(
        core_palette_add(&world->palette, &(CoreMaterial){.color = 0xbcbcbc}, &half_light, &error));
    RenderOptions options = test_options(SIZE, SIZE, RENDER_PASS_COLOR);
    CoreCamera camera = facing(CORE_TOP_FACE);
    int last_contrast = 255;
    for (int pixels_a_cell = 64; pixels_a_cell >= 1; pixels_a_cell /= 2) {
        camera.ortho_height = 1.03 * SIZE / pixels_a_cell;
        core_grid_fill(&world->grid, world->grid.box, TEST_STONE);
        CoreImage checked = picture(world, camera, &options);
        core_grid_fill(&world->grid, world->grid.box, half_light);
        CoreImage plain = picture(world, camera, &options);
        int contrast = 0;
        for (int i = 0; i < SIZE * SIZE; i++)
            contrast = core_max(contrast, abs(green_at(&checked, i % SIZE, i / SIZE) -
                                              green_at(&plain, i % SIZE, i / SIZE)));
        assert_true(contrast <= last_contrast + 1);
        if (pixels_a_cell >= 16) assert_true(contrast > 150);
        if (pixels_a_cell <= 4) assert_true(contrast <= 1); // A check is half a pixel, or less.
        last_contrast = contrast;
        core_image_free(&checked);
        core_image_free(&plain);
    }
    test_world_destroy(world);
}

typedef struct {
    TestWorld *world, *model;
    CoreInstance instance;
    CoreLight light;
    CoreCamera camera;
    RenderOptions options;
} Shot;

static void set_up(Shot *shot, TestRandom *random) {
    shot->world = test_world_random(random, core_cell(0, 0, 0), 24);
    shot->model = test_world_create(test_box(0, 0, 0, 4, 4, 4));
    for (int id = TEST_FIRST_PAINT; id < TEST_FIRST_PAINT + 40; id++)
        core_grid_fill(&shot->model->grid,
                       core_box_cube(test_random_cell(random, shot->model->grid.box), 0),
                       (CoreMaterialId)id);
    CoreCamera turn = test_random_camera(random, shot->world->grid.box, false);
    shot->instance =
        (CoreInstance){&shot->model->grid, turn.position,
                       .axes = {turn.right, turn.up, core_vec3_scale(turn.forward, -1)}};
    shot->camera = test_random_camera(random, shot->world->grid.box, false);
    shot->light = (CoreLight){shot->camera.position, {1, 0.7f, 0.4f}, .range = 20};
    shot->options = test_options(96, 64, RENDER_PASS_COLOR);
    shot->options.scene.instances = &shot->instance;
    shot->options.scene.lights = &shot->light;
    shot->options.scene.instance_count = shot->options.scene.light_count = 1;
}

static int count_changed(const Shot *shot, RaycastMethod method, const CoreImage *first) {
    TestStudio studio = test_studio_of(shot->world, false);
    studio.tuning.method = method;
    CoreImage image = test_render(&studio, &shot->camera, &shot->options);
    test_studio_close(&studio);
    int count = test_count_different(first, &image);
    core_image_free(&image);
    return count;
}

static void every_path_and_method_draws_the_same(void **state) {
    (void)state;
    TestRandom random = {3};
    int textured = 0, strays = 0;
    for (int round = 0; round < test_trials(20); round++) {
        Shot shot;
        set_up(&shot, &random);
        CoreImage bare = picture(shot.world, shot.camera, &shot.options);
        CoreMaterialId unused;
        CoreError error;
        assert_true(
            core_palette_add(&shot.world->palette, &(CoreMaterial){.color = 1}, &unused, &error));
        test_wear(shot.world, unused, test_tile_random(&random, 4));
        assert_int_equal(count_changed(&shot, RAYCAST_TILE_WALK, &bare), 0);

        test_wear_random(shot.world, &random);
        CoreImage first = picture(shot.world, shot.camera, &shot.options);
        textured += test_count_different(&first, &bare);
        shot.options.tuning.simd = CORE_SIMD_PORTABLE;
        assert_int_equal(count_changed(&shot, RAYCAST_TILE_WALK, &first), 0);
        assert_int_equal(count_changed(&shot, RAYCAST_NO_SKIP, &first), 0);
        strays += count_changed(&shot, RAYCAST_REFERENCE, &first);

        // A region's pixels fall in other lanes, beside other neighbours.
        shot.options.view.left = 13;
        shot.options.view.top = 7;
        TestStudio studio = test_studio_of(shot.world, false);
        CoreImage part;
        assert_true(core_image_create(&part, 50, 40, CORE_IMAGE_RGBA, &error));
        assert_true(
            raycast_render(studio.renderer, &shot.camera, &shot.options, &part, NULL, &error));
        for (int i = 0; i < 50 * 40; i++)
            assert_int_equal(test_color(&part, i % 50, i / 50),
                             test_color(&first, 13 + i % 50, 7 + i / 50));
        test_studio_close(&studio);
        core_image_free(&part);
        core_image_free(&first);
        core_image_free(&bare);
        test_world_destroy(shot.model);
        test_world_destroy(shot.world);
    }
    print_message("%d pixels are textured, and %d differ from the reference\n", textured, strays);
    assert_true(textured > test_trials(20) * 96 * 64 / 5 && strays < textured / 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_are_upright_and_unmirrored_on_cells_and_objects),
        cmocka_unit_test(bumps_face_the_sun_and_lanterns),
        cmocka_unit_test(gloss_glints_only_towards_a_light),
        cmocka_unit_test(alpha_makes_a_frame_on_glass),
        cmocka_unit_test(black_and_white_checks_fade_to_their_mean),
        cmocka_unit_test(every_path_and_method_draws_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
