// What shiny shapes reflect.
#include "tests/support/shapes.h"
#include "tests/support/shots.h"

enum { SIDE = 96 };

static const CoreMaterial mirror = {.color = 0xffffff, .shine = 1},
                          lamp = {.color = 0xff0000, .glow = 9};

static bool shows_lamp(const CoreImage *image, int pixel) {
    return image->rgba[4 * pixel] > image->rgba[4 * pixel + 1] + 60;
}

static CoreImage photograph(TestWorld *world, CoreCamera camera) {
    TestStudio studio = test_studio_of(world, false);
    RenderOptions options = test_options(SIDE, SIDE, RENDER_PASS_COLOR);
    options.scene.sun_elevation = -40; // Its highlight would hide the lamps.
    CoreImage image = test_render(&studio, &camera, &options);
    test_studio_close(&studio);
    test_world_destroy(world);
    return image;
}

// A slab in this pose fills the low or the high half of its cell along the axis.
typedef struct {
    const char *pose;
    int axis;
    bool is_high;
} Slab;

static CoreBox scaled(CoreBox box, int32_t scale) {
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] *= scale;
        box.high.at[axis] *= scale;
    }
    return box;
}

// A sheet of slabs among lamps, some of which are set in it. At twice the size, it is all of cubes.
static TestWorld *lamps_round_mirror(TestRandom random, Slab slab, int32_t scale) {
    const CoreBox all = test_box(-5, -5, -5, 5, 5, 5);
    TestWorld *world = test_world_create(scaled(all, scale));
    CoreBox layer = all;
    layer.low.at[slab.axis] = 0;
    layer.high.at[slab.axis] = 1;
    CoreBox sheet = scaled(layer, scale);
    sheet.low.at[slab.axis] = slab.is_high ? scale - 1 : 0;
    sheet.high.at[slab.axis] = sheet.low.at[slab.axis] + 1;
    core_grid_fill(&world->grid, sheet,
                   test_shaped(&world->palette, mirror,
                               scale == 1 ? CORE_SHAPE_SLAB : CORE_SHAPE_NONE,
                               scale == 1 ? slab.pose : ""));
    const CoreMaterialId red = test_shaped(&world->palette, lamp, CORE_SHAPE_NONE, "");
    for (int i = 0; i < 30; i++)
        core_grid_fill(
            &world->grid,
            scaled(core_box_cube(test_random_cell(&random, i % 3 ? all : layer), 0), scale), red);
    return world;
}

static void slabs_mirror_as_cubes_of_half_the_size_do(void **state) {
    (void)state;
    const Slab slabs[] = {
        {"", 1, false}, {":flipped", 1, true}, {":north:wall", 2, false}, {":east:wall", 0, true}};
    TestRandom random = {1};
    for (int round = 0; round < 24; round++) {
        const Slab slab = slabs[round % 4];
        CoreVec3 eye = test_random_camera(&random, test_box(-9, -9, -9, 9, 9, 9), false).position;
        eye.at[slab.axis] =
            0.5 + (slab.is_high ? -1 : 1) * (round < 4 ? 0.4 : test_random_real(&random, 2, 9));
        CoreImage images[2];
        for (int32_t scale = 1; scale <= 2; scale++) {
            CoreCamera camera =
                core_camera_towards(core_vec3_scale(eye, scale), core_vec3_scale(eye, -1), 60);
            if (round >= 20) camera.ortho_height = 10 * scale;
            images[scale - 1] = photograph(lamps_round_mirror(random, slab, scale), camera);
        }
        int lit = 0, differing = 0;
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            lit += shows_lamp(&images[0], pixel);
            differing += shows_lamp(&images[0], pixel) != shows_lamp(&images[1], pixel);
        }
        assert_true(lit > SIDE * SIDE / 50);
        assert_in_range(differing, 0, 4);
        core_image_free(&images[0]);
        core_image_free(&images[1]);
    }
}

static void a_ramp_turns_a_ray_from_above_to_the_side(void **state) {
    (void)state;
    for (int round = 0; round < 4; round++) {
        const bool is_lamp_ahead = round & 1;
        TestWorld *world = test_world_create(test_box(0, 0, -6, 1, 1, 7));
        core_grid_fill(&world->grid, test_box(0, 0, 0, 1, 1, 1),
                       test_shaped(&world->palette, mirror, CORE_SHAPE_RAMP, ""));
        core_grid_fill(&world->grid, core_box_cube(core_cell(0, 0, is_lamp_ahead ? 6 : -6), 0),
                       test_shaped(&world->palette, lamp, CORE_SHAPE_NONE, ""));
        CoreCamera camera = core_camera_towards(core_vec3(0.5, 9, 0.5), core_vec3(0, -1, 0), 2);
        camera.ortho_height = round & 2 ? 0.9 : 0;
        CoreImage image = photograph(world, camera);
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
            assert_int_equal(shows_lamp(&image, pixel), is_lamp_ahead);
        core_image_free(&image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slabs_mirror_as_cubes_of_half_the_size_do),
        cmocka_unit_test(a_ramp_turns_a_ray_from_above_to_the_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
