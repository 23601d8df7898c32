#include "tests/support/worlds.h"

#include "tests/support/scenes.h"

#include <stdlib.h>

static void add_material(CorePalette *palette, CoreMaterial material) {
    CoreMaterialId id;
    CoreError error;
    assert_true(core_palette_add(palette, &material, &id, &error));
    assert_int_equal(id, palette->count - 1);
}

TestWorld *test_world_create(CoreBox box) {
    TestWorld *world = calloc(1, sizeof *world);
    if (!world) abort();
    CoreError error;
    assert_true(core_grid_create(&world->grid, box, &error));
    CorePalette *palette = &world->palette;
    add_material(palette, (CoreMaterial){.color = 0x909090});
    add_material(palette, (CoreMaterial){.color = 0xb05030});
    add_material(palette, (CoreMaterial){.color = 0xe0f0ff, .transparency = 0.8f});
    add_material(palette, (CoreMaterial){.color = 0xff2020, .transparency = 0.7f});
    add_material(palette, (CoreMaterial){.color = 0x2070b0, .transparency = 0.7f, .liquid = true});
    add_material(palette, (CoreMaterial){.color = 0xffffff, .shine = 1});
    add_material(palette, (CoreMaterial){.color = 0xffc060, .glow = 4});
    for (uint32_t paint = TEST_FIRST_PAINT; paint <= TEST_LAST_PAINT; paint++)
        add_material(palette, (CoreMaterial){.color = (uint32_t)core_mix64(paint) & 0xffffff});
    return world;
}

void test_world_destroy(TestWorld *world) {
    core_grid_free(&world->grid);
    core_palette_free(&world->palette);
    free(world);
}

CoreBox test_box(int32_t x0, int32_t y0, int32_t z0, int32_t x1, int32_t y1, int32_t z1) {
    return (CoreBox){core_cell(x0, y0, z0), core_cell(x1, y1, z1)};
}

CoreCell test_random_cell(TestRandom *random, CoreBox box) {
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] = test_random_int(random, box.low.at[axis], box.high.at[axis] - 1);
    return cell;
}

static void add_ground(TestWorld *world, TestRandom *random) {
    CoreBox box = world->grid.box;
    int32_t height = box.high.y - box.low.y;
    double phase = test_random_real(random, 0, 360);
    CoreBox sea = box;
    sea.high.y = box.low.y + height / 4;
    core_grid_fill(&world->grid, sea, TEST_WATER);
    for (int32_t z = box.low.z; z < box.high.z; z++)
        for (int32_t x = box.low.x; x < box.high.x; x++) {
            double wave = core_sin_degrees(phase + 9.0 * (x - box.low.x)) *
                          core_cos_degrees(7.0 * (z - box.low.z));
            int32_t top = box.low.y + (int32_t)(height * (0.27 + 0.2 * wave));
            core_grid_fill(&world->grid, test_box(x, box.low.y, z, x + 1, top, z + 1), TEST_STONE);
            core_grid_fill(&world->grid, test_box(x, top, z, x + 1, top + 1, z + 1), TEST_BRICK);
        }
}

TestWorld *test_world_random(TestRandom *random, CoreCell centre, int side) {
    CoreBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] = centre.at[axis] - test_random_int(random, 0, side);
        box.high.at[axis] = box.low.at[axis] + side;
    }
    TestWorld *world = test_world_create(core_box_intersect(box, core_box_world()));
    box = world->grid.box;
    if (core_box_is_empty(box)) return world;
    if (test_random_int(random, 0, 3)) add_ground(world, random);
    for (int shape = 0; shape < 24; shape++) {
        CoreBox part = {.low = test_random_cell(random, box)};
        for (int axis = 0; axis < 3; axis++)
            part.high.at[axis] = part.low.at[axis] + test_random_int(random, 1, side / 3);
        core_grid_fill(&world->grid, part,
                       (CoreMaterialId)test_random_int(random, 0, TEST_FIRST_PAINT));
        // Rubble, of one colour or of many.
        int32_t last_paint = test_random_int(random, TEST_FIRST_PAINT, TEST_LAST_PAINT);
        int pieces = shape % 3 ? 0 : (int)(core_box_volume(part) * test_random_real(random, 0, 2));
        for (; pieces > 0; pieces--)
            core_grid_fill(
                &world->grid, core_box_cube(test_random_cell(random, part), 0),
                (CoreMaterialId)(pieces % 4 ? test_random_int(random, TEST_FIRST_PAINT, last_paint)
                                            : CORE_AIR));
    }
    return world;
}

TestStudio test_studio_open(CoreSource source, bool has_coarse, size_t budget) {
    TestStudio studio = {.tree = svo_tree_create(&(SvoTreeOptions){source, budget, has_coarse})};
    assert_non_null(studio.tree);
    studio.renderer = raycast_renderer_create(studio.tree);
    assert_non_null(studio.renderer);
    return studio;
}

TestStudio test_studio_of(const TestWorld *world, bool has_coarse) {
    return test_studio_open(core_grid_source(&world->grid, &world->palette), has_coarse, 64 << 20);
}

void test_studio_close(TestStudio *studio) {
    raycast_renderer_destroy(studio->renderer);
    svo_tree_destroy(studio->tree);
}

RenderOptions test_options(int width, int height, RenderPass pass) {
    RenderOptions options = render_default_options();
    options.view.width = width;
    options.view.height = height;
    options.view.pass = pass;
    options.view.lod = 0;
    options.view.distance = 500;
    options.tuning.threads = 1;
    return options;
}

CoreImage test_render(TestStudio *studio, const CoreCamera *camera, const RenderOptions *options) {
    CoreImage image;
    CoreError error;
    CoreImageFormat format =
        options->view.pass == RENDER_PASS_DEPTH ? CORE_IMAGE_DEPTH : CORE_IMAGE_RGBA;
    if (!core_image_create(&image, options->view.width - options->view.left,
                           options->view.height - options->view.top, format, &error) ||
        !raycast_render_tuned(studio->renderer, camera, options, &studio->tuning, &image,
                              &studio->stats, &error))
        fail_msg("%s", error.message);
    return image;
}

uint32_t test_color(const CoreImage *image, int x, int y) { return test_pixel(image, x, y) >> 8; }

int test_count_different(const CoreImage *a, const CoreImage *b) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    int count = 0;
    for (size_t pixel = 0; pixel < (size_t)a->width * (size_t)a->height; pixel++)
        count += memcmp(a->rgba + 4 * pixel, b->rgba + 4 * pixel, 4) != 0;
    return count;
}

CoreCamera test_random_camera(TestRandom *random, CoreBox box, bool on_lattice) {
    CoreCell cell = test_random_cell(random, box);
    CoreVec3 position, direction = {{0, 0, 0}};
    while (core_vec3_length(direction) == 0)
        for (int axis = 0; axis < 3; axis++) {
            position.at[axis] =
                cell.at[axis] + (on_lattice ? 0.5 * (test_random_int(random, 0, 2) == 0)
                                            : test_random_real(random, 0, 1));
            direction.at[axis] =
                on_lattice ? test_random_int(random, -1, 1) : test_random_real(random, -1, 1);
        }
    return core_camera_towards(position, direction,
                               on_lattice ? 90 : test_random_real(random, 5, 130));
}
