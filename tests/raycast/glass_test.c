// Light through glass and cloud, and what mirrors show.
#include "tests/support/shots.h"

#include <stdlib.h>

// A floor under y = 0, seen straight down from under whatever hangs at y = 8.
enum { HALF = 8, SIDE = 64, HIGH = 8 };
static const CoreBox roof = {{{-40, HIGH, -40}}, {{40, HIGH + 1, 40}}};

static CoreMaterialId add(TestWorld *world, CoreMaterial material) {
    CoreMaterialId id = CORE_AIR;
    CoreError error;
    assert_true(core_palette_add(&world->palette, &material, &id, &error));
    return id;
}

static TestWorld *world_with_floor(CoreMaterialId floor) {
    TestWorld *world = test_world_create(test_box(-40, -1, -40, 40, 40, 40));
    core_grid_fill(&world->grid, test_box(-40, -1, -40, 40, 0, 40), floor);
    return world;
}

static CoreBox raised(CoreBox box, int by, int thickness) {
    box.low.y += by;
    box.high.y = box.low.y + thickness;
    return box;
}

static uint32_t middle_color(const TestWorld *world, CoreCamera camera, RenderOptions options) {
    TestStudio studio = test_studio_of(world, false);
    CoreImage image = test_render(&studio, &camera, &options);
    const uint32_t color = test_color(&image, SIDE / 2, SIDE / 2);
    core_image_free(&image);
    test_studio_close(&studio);
    return color;
}

static CoreCamera looking_down(double height, double width) {
    CoreCamera camera = core_camera_towards(core_vec3(0.3, height, 0.4), core_vec3(0, -1, 0), 70);
    camera.ortho_height = width;
    return camera;
}

static RenderOptions color_options(void) { return test_options(SIDE, SIDE, RENDER_PASS_COLOR); }

static uint32_t floor_color(const TestWorld *world) {
    return middle_color(world, looking_down(5, HALF), color_options());
}

static int red(uint32_t color) { return (int)(color >> 16); }
static int green(uint32_t color) { return (int)(color >> 8 & 0xff); }

static void glass_tints_the_sun_once_for_each_material(void **state) {
    (void)state;
    TestWorld *world = world_with_floor(TEST_STONE);
    const uint32_t open = floor_color(world);
    core_grid_fill(&world->grid, roof, TEST_WATER);
    assert_int_equal(floor_color(world), open);
    core_grid_fill(&world->grid, roof,
                   add(world, (CoreMaterial){.color = 0xffffff, .transparency = 1}));
    assert_int_equal(floor_color(world), open);
    core_grid_fill(&world->grid, roof, add(world, (CoreMaterial){.transparency = 1}));
    const uint32_t dark = floor_color(world);
    assert_true(red(dark) < red(open) - 40);
    core_grid_fill(&world->grid, roof,
                   add(world, (CoreMaterial){.color = 0xff0000, .transparency = 1}));
    assert_int_equal(floor_color(world), (open & 0xff0000) | (dark & 0xffff));

    core_grid_fill(&world->grid, roof, TEST_RED_GLASS);
    const uint32_t one_pane = floor_color(world);
    core_grid_fill(&world->grid, raised(roof, 3, 2), TEST_RED_GLASS);
    core_grid_fill(&world->grid, raised(roof, 1, 1), TEST_WATER);
    assert_int_equal(floor_color(world), one_pane);
    core_grid_fill(&world->grid, raised(roof, 3, 2),
                   add(world, (CoreMaterial){.color = 0x00ff00, .transparency = 1}));
    assert_int_equal(red(floor_color(world)), red(dark));
    test_world_destroy(world);
}

static CoreInstance cube_at(const CoreGrid *model, CoreVec3 origin, double side) {
    return (CoreInstance){model, origin, .axes = {{{side, 0, 0}}, {{0, side, 0}}, {{0, 0, side}}}};
}

static CoreGrid one_cell(CoreMaterialId *cell) {
    return (CoreGrid){.box = core_box_cube(core_cell(0, 0, 0), 0), .cells = cell};
}

static void the_tint_falls_on_cells_of_every_size_and_on_objects(void **state) {
    (void)state;
    TestWorld *world = world_with_floor(TEST_STONE);
    core_grid_fill(&world->grid, roof, TEST_RED_GLASS);
    const int pixels_a_cell[] = {32, 8, 4, 1};
    for (size_t i = 0; i < CORE_COUNT(pixels_a_cell); i++) {
        const uint32_t color =
            middle_color(world, looking_down(5, (double)SIDE / pixels_a_cell[i]), color_options());
        assert_true(red(color) > green(color) + 15);
    }
    const CoreGrid model = one_cell(&(CoreMaterialId){TEST_STONE});
    const CoreInstance cube = cube_at(&model, core_vec3(-1, 0, -1), 2);
    RenderOptions options = color_options();
    options.scene.instances = &cube;
    options.scene.instance_count = 1;
    const uint32_t color = middle_color(world, looking_down(5, HALF), options);
    assert_true(red(color) > green(color) + 15);
    test_world_destroy(world);
}

static void glass_that_no_cell_has_costs_nothing(void **state) {
    (void)state;
    RenderStats work[2];
    for (int has_glass = 0; has_glass < 2; has_glass++) {
        TestWorld *world = world_with_floor(TEST_STONE);
        core_grid_fill(&world->grid, raised(roof, -8, 2), TEST_WATER);
        core_grid_fill(&world->grid, test_box(0, 0, 0, 2, 4, 2), TEST_BRICK);
        for (int id = TEST_GLASS; id <= TEST_RED_GLASS && !has_glass; id++)
            world->palette.materials[id].transparency = 0;
        TestStudio studio = test_studio_of(world, false);
        RenderOptions options = color_options();
        options.tuning.threads = 1;
        const CoreCamera camera = looking_down(5, HALF);
        CoreImage image = test_render(&studio, &camera, &options);
        work[has_glass] = studio.stats;
        core_image_free(&image);
        test_studio_close(&studio);
        test_world_destroy(world);
    }
    assert_true(work[0].sun_rays > 0 && work[0].sun_rays == work[1].sun_rays);
    assert_true(work[0].nodes == work[1].nodes && work[0].leaves == work[1].leaves);
}

static void a_cloud_hides_and_shades_by_its_thickness(void **state) {
    (void)state;
    TestWorld *world = world_with_floor(TEST_STONE);
    const CoreMaterialId smoke =
        add(world, (CoreMaterial){.transparency = 1, .density = 0.1F, .cloud = true});
    const CoreCamera above = looking_down(39, HALF);
    int floor = red(floor_color(world)), seen = red(middle_color(world, above, color_options()));
    // The gaps are longer and longer.
    for (int layer = 0; layer < 4; layer++) {
        core_grid_fill(&world->grid, raised(roof, layer * (layer + 3), 2), smoke);
        const int darker_floor = red(floor_color(world)),
                  darker = red(middle_color(world, above, color_options()));
        assert_true(darker_floor < floor - 1 && darker < seen - 4);
        floor = darker_floor;
        seen = darker;
    }
    test_world_destroy(world);
}

static void clouds_of_two_kinds_are_seen_in_their_order(void **state) {
    (void)state;
    TestWorld *world = world_with_floor(TEST_STONE);
    CoreMaterial cloud = {.color = 0xff0000, .transparency = 1, .density = 1, .cloud = true};
    const CoreMaterialId crimson = add(world, cloud);
    cloud.color = 0x00ff00;
    core_grid_fill(&world->grid, raised(roof, 0, 20), add(world, cloud));
    core_grid_fill(&world->grid, raised(roof, 19, 1), crimson);
    const uint32_t skin = middle_color(world, looking_down(39, HALF), color_options());
    core_grid_fill(&world->grid, raised(roof, -6, 6), crimson); // Far too deep to show.
    assert_int_equal(middle_color(world, looking_down(39, HALF), color_options()), skin);
    assert_true(red(skin) > green(skin) && green(skin) > 40);
    test_world_destroy(world);
}

static void a_cloud_has_no_surface(void **state) {
    (void)state;
    TestWorld *world = world_with_floor(TEST_STONE);
    const CoreCamera grazing =
        core_camera_towards(core_vec3(0, HIGH + 2, 30), core_vec3(0, -0.2, -1), 20);
    const uint32_t bare = middle_color(world, grazing, color_options());
    const CoreMaterial mist = {.color = 0xffffff, .transparency = 1, .shine = 1, .cloud = true};
    core_grid_fill(&world->grid, roof, add(world, mist));
    assert_true(abs(red(middle_color(world, grazing, color_options())) - red(bare)) <= 1);
    test_world_destroy(world);
}

// The eye looks at the origin at a low angle, and the thing hangs where its ray is reflected to.
static void every_kind_of_mirror_shows_objects_and_cells(void **state) {
    (void)state;
    const CoreMaterialId kinds[] = {TEST_WATER, TEST_GLASS, TEST_MIRROR};
    for (int round = 0; round < 3 * 2 * 2 * 2; round++) {
        const bool is_object = round & 1, shows_object = round & 2, is_parallel = round & 4;
        CoreMaterialId kind = kinds[round / 8];
        TestWorld *world = world_with_floor(is_object ? CORE_AIR : kind);
        CoreMaterialId lamp = add(world, (CoreMaterial){.color = 0xff0000, .glow = 9});
        const CoreGrid slab = one_cell(&kind), thing = one_cell(&lamp);
        const CoreInstance objects[] = {cube_at(&slab, core_vec3(-3, -6, -3), 6),
                                        cube_at(&thing, core_vec3(-2, 2, -34), 4)};
        CoreCamera camera = core_camera_towards(core_vec3(0, 4, 32), core_vec3(0, -1, -8), 10);
        camera.ortho_height = is_parallel ? 4 : 0;
        RenderOptions options = color_options();
        options.scene.instances = &objects[!is_object];
        options.scene.instance_count = is_object;
        const uint32_t without = middle_color(world, camera, options);
        options.scene.instance_count += shows_object;
        if (!shows_object) core_grid_fill(&world->grid, test_box(-2, 2, -34, 2, 6, -30), lamp);
        const uint32_t with = middle_color(world, camera, options);
        if (red(with) - green(with) < red(without) - green(without) + 25)
            fail_msg("round %d: %06x, and %06x without", round, with, without);
        test_world_destroy(world);
    }
}

// The bricks become cloud, and the objects take on every finish.
static void add_optics(TestShot *shot) {
    CoreMaterial *brick = &shot->world->palette.materials[TEST_BRICK];
    *brick =
        (CoreMaterial){.color = brick->color, .transparency = 1, .density = 0.3F, .cloud = true};
    for (int object = 0; object < TEST_SHOT_OBJECTS; object++)
        for (size_t cell = 0; cell < CORE_COUNT(shot->cells[0]); cell++)
            if (shot->cells[object][cell] >= TEST_FIRST_PAINT)
                shot->cells[object][cell] -= TEST_FIRST_PAINT - TEST_GLASS;
}

static int count_far_apart(const CoreImage *a, const CoreImage *b) {
    int count = 0;
    for (int pixel = 0; pixel < a->width * a->height; pixel++) {
        int largest = 0;
        for (int byte = 4 * pixel; byte < 4 * pixel + 4; byte++)
            largest = core_max(largest, abs(a->rgba[byte] - b->rgba[byte]));
        count += largest > 1;
    }
    return count;
}

static void clouds_and_gleams_match_the_reference_on_every_path(void **state) {
    (void)state;
    TestRandom random = {15};
    int pixels = 0, differing = 0;
    for (int round = 0; round < 24; round++) {
        TestShot shot = test_random_shot(&random, round);
        test_light_shot(&random, &shot);
        test_furnish_shot(&random, &shot);
        add_optics(&shot);
        shot.options.scene.sun_azimuth += 1.7;
        shot.options.view.lod = 2 * (round % 2);
        TestStudio studio = test_studio_of(shot.world, round % 2),
                   other = test_studio_of(shot.world, round % 2);
        CoreImage fast = test_render(&studio, &shot.camera, &shot.options);
        shot.options.tuning.simd = CORE_SIMD_PORTABLE;
        shot.options.tuning.threads = 2;
        CoreImage portable = test_render(&other, &shot.camera, &shot.options);
        assert_int_equal(test_count_different(&fast, &portable), 0);
        if (round % 2 == 0 && round % 3 != 0) { // On the lattice, it may break ties otherwise.
            studio.tuning.method = RAYCAST_REFERENCE;
            CoreImage slow = test_render(&studio, &shot.camera, &shot.options);
            differing += count_far_apart(&fast, &slow);
            pixels += fast.width * fast.height;
            core_image_free(&slow);
        }
        core_image_free(&fast);
        core_image_free(&portable);
        test_studio_close(&studio);
        test_studio_close(&other);
        test_world_destroy(shot.world);
    }
    assert_in_range(differing, 0, pixels / 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glass_tints_the_sun_once_for_each_material),
        cmocka_unit_test(the_tint_falls_on_cells_of_every_size_and_on_objects),
        cmocka_unit_test(glass_that_no_cell_has_costs_nothing),
        cmocka_unit_test(a_cloud_hides_and_shades_by_its_thickness),
        cmocka_unit_test(clouds_of_two_kinds_are_seen_in_their_order),
        cmocka_unit_test(a_cloud_has_no_surface),
        cmocka_unit_test(every_kind_of_mirror_shows_objects_and_cells),
        cmocka_unit_test(clouds_and_gleams_match_the_reference_on_every_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
