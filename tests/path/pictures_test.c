// What the path tracer draws beside plain cells, and how near its defaults come to the truth.
#include "tests/support/paths.h"
#include "tests/support/shapes.h"

enum { SIDE = 32, ALPHA = 3 };

typedef struct {
    TestWorld *world;
    CoreCamera camera;
    RenderOptions options;
    CoreImage image;
} Set;

// A white floor, from straight above, at a cell a pixel.
static int open_set(void **state) {
    static Set set;
    set = (Set){test_world_create(test_box(0, 0, 0, SIDE, SIDE, SIDE)),
                core_camera_towards(core_vec3(SIDE / 2.0, SIDE, SIDE / 2.0), core_vec3(0, -1, 0),
                                    CORE_DEFAULT_FOV),
                .options = test_path_options(SIDE, SIDE, 8)};
    set.camera.ortho_height = SIDE;
    core_grid_fill(&set.world->grid, test_box(0, 0, 0, SIDE, 1, SIDE),
                   test_add_material(set.world, (CoreMaterial){.color = 0xffffff}));
    *state = &set;
    return 0;
}

static int close_set(void **state) {
    Set *set = *state;
    core_image_free(&set->image);
    test_world_destroy(set->world);
    return 0;
}

static void draw(Set *set) {
    core_image_free(&set->image);
    set->image = test_trace(set->world, &set->camera, &set->options);
}

static double at(const Set *set, int x, int y, int channel) {
    return set->image.linear[4 * (y * set->image.width + x) + channel];
}

// From the east, so that a shadow is as long as its caster is high.
static void light_by_sun(Set *set) {
    RenderScene *scene = &set->options.scene;
    scene->lighting.sky_strength = scene->lighting.sun_size = 0;
    scene->lighting.sun_strength = 1;
    scene->sun_azimuth = 90;
    scene->sun_elevation = 45;
}

static void an_object_shows_and_casts_a_shadow(void **state) {
    Set *set = *state;
    CoreMaterialId red = test_add_material(set->world, (CoreMaterial){.color = 0xff0000});
    const CoreGrid model = {test_box(0, 0, 0, 1, 1, 1), &red};
    CoreInstance instance = {&model, core_vec3(20, 11, 14),
                             .axes = {core_vec3(4, 0, 0), core_vec3(0, 4, 0), core_vec3(0, 0, 4)}};
    set->options.scene.instances = &instance;
    set->options.scene.instance_count = 1;
    light_by_sun(set);
    draw(set);
    const double open = at(set, 30, 2, 1);
    assert_true(at(set, 22, 16, 0) > 0.5 && at(set, 22, 16, 1) == 0);
    assert_true(open > 0.5 && at(set, 10, 16, 1) == 0);
    instance.is_shadowless = true;
    draw(set);
    assert_close(at(set, 10, 16, 1), open, 1e-4);
}

static void a_hot_cell_lights_its_neighbours_and_a_cracked_one_darkens(void **state) {
    Set *set = *state;
    SvoHeat heat = {0};
    core_grid_fill(&set->world->grid, test_box(8, 1, 8, 9, 2, 9), TEST_STONE);
    assert_true(svo_heat_set(&heat, core_cell(8, 1, 8), (SvoWarmth){1, 100, 0, false}) &&
                svo_heat_set(&heat, core_cell(24, 0, 24), (SvoWarmth){1, 100, 0, true}));
    set->options.scene.heat = &heat;
    draw(set);
    assert_true(at(set, 24, 24, 0) < 0.95 && at(set, 25, 24, 0) > 0.99);
    set->options.scene.lighting.sky_strength = 0;
    draw(set);
    assert_true(at(set, 8, 8, 0) > 0.5 && at(set, 8, 8, 0) > 2 * at(set, 8, 8, 2));
    assert_true(at(set, 9, 8, 0) > 0.05 && at(set, 24, 24, 0) < 0.01);
    svo_heat_free(&heat);
}

static void the_ground_keeps_only_a_shadow_on_a_transparent_background(void **state) {
    Set *set = *state;
    const CoreBox block = test_box(20, 0, 12, 24, 8, 20);
    core_grid_fill(&set->world->grid, set->world->grid.box, CORE_AIR);
    core_grid_fill(&set->world->grid, block, TEST_STONE);
    light_by_sun(set);
    set->options.scene.model_box = block;
    set->options.scene.lighting.ground = RENDER_SHADOW_GROUND;
    set->options.scene.lighting.shadow_is_alpha = true;
    set->options.view.background = RENDER_BACKGROUND_TRANSPARENT;
    draw(set);
    assert_close(at(set, 22, 16, ALPHA), 1, 0);
    assert_close(at(set, 14, 16, ALPHA), 1, 0.02);
    assert_close(at(set, 14, 16, 1), 0, 0);
    assert_close(at(set, 4, 4, ALPHA), 0, 0.01);
}

// Its inner faces must not mirror a sun that cannot reach them.
static void glass_on_the_ground_is_as_bright_as_with_no_bias(void **state) {
    Set *set = *state;
    const CoreBox block = test_box(8, 0, 8, 24, 16, 24);
    core_grid_fill(&set->world->grid, set->world->grid.box, CORE_AIR);
    core_grid_fill(&set->world->grid, block, TEST_RED_GLASS);
    set->camera = core_camera_towards(core_vec3(46, 36, 50), core_vec3(-30, -28, -34), 30);
    set->options.scene.model_box = block;
    set->options.scene.lighting.ground = RENDER_SHADOW_GROUND;
    set->options.scene.lighting.sun_strength = 1;
    set->options.view.samples = 16;
    draw(set);
    const double truth = test_mean_light(&set->image, 0);
    set->options.view.is_unbiased = false;
    draw(set);
    assert_close(test_mean_light(&set->image, 0), truth, 0.005 * truth);
}

static void clear_glass_shows_a_transparent_background(void **state) {
    Set *set = *state;
    core_grid_fill(
        &set->world->grid, test_box(0, 0, 0, SIDE, 1, SIDE),
        test_add_material(set->world, (CoreMaterial){.color = 0xffffff, .transparency = 1}));
    set->options.view.background = RENDER_BACKGROUND_TRANSPARENT;
    draw(set);
    assert_close(test_mean_light(&set->image, ALPHA), 1 - 0.96 * 0.96, 0.003);
}

static void an_eye_in_red_glass_sees_red(void **state) {
    Set *set = *state;
    core_grid_fill(
        &set->world->grid, set->world->grid.box,
        test_add_material(set->world, (CoreMaterial){.color = 0xff0000, .transparency = 1}));
    set->camera = core_camera_towards(core_vec3(16, 16, 16), core_vec3(0, 0, 1), 20);
    draw(set);
    assert_close(test_mean_light(&set->image, 0), 1, 0.002);
    assert_close(test_mean_light(&set->image, 1), 0, 0);
}

static void put_lamp(Set *set) {
    core_grid_fill(&set->world->grid, test_box(0, 0, 0, SIDE, 1, SIDE), CORE_AIR);
    core_grid_fill(&set->world->grid, test_box(15, 0, 15, 17, 1, 17),
                   test_add_material(set->world, (CoreMaterial){.color = 0xffffff, .glow = 20}));
    set->options.scene.lighting.sky_strength = 0;
}

// Twice as far as the focus, a point spreads as wide as the lens.
static void a_lens_blurs_what_is_out_of_focus(void **state) {
    Set *set = *state;
    put_lamp(set);
    set->options.view.aperture = 12;
    set->options.view.samples = 32;
    draw(set);
    const double mean = test_mean_light(&set->image, 1);
    assert_close(at(set, 16, 16, 1), 20, 0.2);
    set->options.view.focus = (SIDE - 1) / 2.0;
    draw(set);
    assert_close(at(set, 16, 16, 1), 20 * 4 / (CORE_PI * 36), 0.12);
    assert_close(at(set, 25, 16, 1), 0, 0);
    assert_close(test_mean_light(&set->image, 1), mean, 0.15 * mean);
}

static void bloom_spreads_what_is_brighter_than_white(void **state) {
    Set *set = *state;
    put_lamp(set);
    set->options.view.exposure = 1;
    set->options.view.bloom = 0.5;
    draw(set);
    assert_true(at(set, 16, 16, 1) > 20.5 && at(set, 16, 16, 1) < 30);
    assert_true(at(set, 19, 16, 1) > at(set, 21, 16, 1) && at(set, 21, 16, 1) > 0);
    assert_close(test_mean_light(&set->image, 1), 40.0 * 4 / (SIDE * SIDE), 1e-3);
}

// Paths aim at the patch, and find the rest by chance.
static void a_panorama_lights_by_its_cosine(void **state) {
    Set *set = *state;
    enum { ROWS = 128, FIRST = 30, LAST = 34, WIDTH = 4 };
    CoreImage sky;
    assert_true(core_image_create(&sky, 2 * ROWS, ROWS, CORE_IMAGE_LINEAR, &(CoreError){0}));
    for (int word = 0; word < 8 * ROWS * ROWS; word++) {
        const int x = word / 4 % (2 * ROWS), y = word / (8 * ROWS);
        sky.linear[word] = y >= FIRST && y < LAST && x < WIDTH ? 1000.25f : 0.25f;
    }
    set->options.scene.lighting.sky = RENDER_PANORAMA;
    set->options.scene.lighting.panorama = &sky;
    set->options.view.samples = 16;
    draw(set);
    const double high = core_sin_degrees(180.0 * FIRST / ROWS),
                 low = core_sin_degrees(180.0 * LAST / ROWS);
    const double expected = 0.25 + 1000 * (low * low - high * high) * WIDTH / (2 * ROWS);
    assert_close(test_mean_light(&set->image, 1), expected, 0.002 * expected);
    core_image_free(&sky);
}

static double steps_of(float light) {
    const double clipped = fmin(light, 1);
    return 255 *
           (clipped < 0.0031308 ? 12.92 * clipped : 1.055 * core_power(clipped, 1 / 2.4) - 0.055);
}

static void build_lamp_room(Set *set) {
    TestRandom random = {153};
    CoreGrid *grid = &set->world->grid;
    test_build_room(set->world, grid->box, TEST_STONE);
    for (int thing = 0; thing < 30; thing++) {
        const CoreCell low = test_random_cell(&random, test_box(8, 1, 8, SIDE - 4, 6, SIDE - 4));
        core_grid_fill(grid, (CoreBox){low, core_cell_add(low, core_cell(3, 4, 3))},
                       (CoreMaterialId)(TEST_FIRST_PAINT + thing));
        core_grid_fill(
            grid,
            core_box_cube(
                test_random_cell(&random, test_box(1, 20, 1, SIDE - 1, SIDE - 1, SIDE - 1)), 0),
            TEST_LAMP);
    }
    set->camera = core_camera_towards(core_vec3(13.3, 17.2, 2.6), core_vec3(0.2, -1, 0.8), 15);
    set->options.view.exposure = 2;
}

// The truth has some noise of its own.
static void the_defaults_are_clean_and_keep_the_mean(void **state) {
    Set *set = *state;
    build_lamp_room(set);
    set->options.view.width = set->options.view.height = 24;
    set->options.view.samples = 64;
    CoreImage truth = test_trace(set->world, &set->camera, &set->options);
    set->options.view.samples = 0;
    set->options.view.is_unbiased = false;
    draw(set);
    double squares = 0;
    int specks = 0;
    const int words = 4 * truth.width * truth.height;
    for (int word = 0; word < words; word++) {
        const double gap = steps_of(set->image.linear[word]) - steps_of(truth.linear[word]);
        squares += gap * gap;
        specks += fabs(gap) > 6;
    }
    assert_true(test_mean_light(&truth, 1) > 0.02);
    assert_close(sqrt(squares / (0.75 * words)), 0, 1.5);
    assert_in_range(specks, 0, words / 200);
    assert_close(test_mean_light(&set->image, 1) / test_mean_light(&truth, 1), 1, 0.005);
    core_image_free(&truth);
}

// Few paths find the bright spot behind the torch, and each of those could show as a speck.
static void a_torchlit_room_has_no_fireflies(void **state) {
    Set *set = *state;
    test_build_room(set->world, test_box(0, 0, 0, 9, 6, 9), TEST_STONE);
    const CoreMaterial flame = {.color = 0xffc060, .glow = 8};
    core_grid_fill(&set->world->grid, test_box(4, 2, 1, 5, 3, 2),
                   test_shaped(&set->world->palette, flame, CORE_SHAPE_TORCH, ":north:wall"));
    set->camera = core_camera_towards(core_vec3(4.5, 3, 5), core_vec3(1, 0, 0), 30);
    set->options.view.width = set->options.view.height = 3 * SIDE;
    set->options.view.samples = 6;
    set->options.view.is_unbiased = false;
    draw(set);
    assert_true(test_mean_light(&set->image, 0) > 0.02);
    for (int y = 0; y < 3 * SIDE; y++)
        for (int x = 1; x < 3 * SIDE; x++)
            assert_close(steps_of((float)at(set, x, y, 0)), steps_of((float)at(set, x - 1, y, 0)),
                         5);
}

#define on_set(test) cmocka_unit_test_setup_teardown(test, open_set, close_set)

int main(void) {
    const struct CMUnitTest tests[] = {
        on_set(an_object_shows_and_casts_a_shadow),
        on_set(a_hot_cell_lights_its_neighbours_and_a_cracked_one_darkens),
        on_set(the_ground_keeps_only_a_shadow_on_a_transparent_background),
        on_set(glass_on_the_ground_is_as_bright_as_with_no_bias),
        on_set(clear_glass_shows_a_transparent_background),
        on_set(an_eye_in_red_glass_sees_red),
        on_set(a_lens_blurs_what_is_out_of_focus),
        on_set(bloom_spreads_what_is_brighter_than_white),
        on_set(a_panorama_lights_by_its_cosine),
        on_set(a_torchlit_room_has_no_fireflies),
        on_set(the_defaults_are_clean_and_keep_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
