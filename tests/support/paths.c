#include "tests/support/paths.h"

#include "raycast/path/cells/brick.h"

RenderOptions test_path_options(int width, int height, int samples) {
    RenderOptions options = test_options(width, height, RENDER_PASS_COLOR);
    options.view.samples = samples;
    options.view.is_unbiased = true;
    options.scene.is_model = true;
    RenderLighting *lighting = &options.scene.lighting;
    lighting->sky = RENDER_PLAIN_SKY;
    for (int channel = 0; channel < 3; channel++) lighting->sky_color[channel] = 1;
    lighting->sun_strength = 0;
    lighting->ground = RENDER_NO_GROUND;
    return options;
}

CoreImage test_trace(const TestWorld *world, const CoreCamera *camera,
                     const RenderOptions *options) {
    const RenderView *view = &options->view;
    PathRenderer *renderer =
        path_renderer_create(core_grid_source(&world->grid, &world->palette), TEST_PATH_BUDGET);
    assert_non_null(renderer);
    CoreImage image;
    CoreError error;
    if (!core_image_create(&image, view->width - view->left, view->height - view->top,
                           CORE_IMAGE_LINEAR, &error) ||
        !path_render(renderer, camera, options, &image, NULL, &error))
        fail_msg("%s", error.message);
    path_renderer_destroy(renderer);
    return image;
}

double test_mean_light(const CoreImage *image, int channel) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    double sum = 0;
    for (size_t pixel = 0; pixel < count; pixel++)
        sum += image->linear[4 * pixel + (size_t)channel];
    return sum / (double)count;
}

CoreMaterialId test_add_material(TestWorld *world, CoreMaterial material) {
    CoreMaterialId id;
    assert_true(core_palette_add(&world->palette, &material, &id, &(CoreError){0}));
    return id;
}

void test_build_room(TestWorld *world, CoreBox box, CoreMaterialId material) {
    core_grid_fill(&world->grid, box, material);
    core_grid_fill(&world->grid, core_box_grow(box, -1), CORE_AIR);
}

void test_world_lengthen(TestWorld *world) {
    CoreGrid longer;
    CoreBox box = world->grid.box;
    const bool goes_down = box.low.x > 0;
    if (goes_down)
        box.low.x -= PATH_MOST_SIDE;
    else
        box.high.x += PATH_MOST_SIDE;
    assert_true(core_grid_create(&longer, box, &(CoreError){0}));
    const CoreBox old = world->grid.box;
    for (CoreCell row = old.low; row.y < old.high.y; row.y++)
        for (row.z = old.low.z; row.z < old.high.z; row.z++)
            memcpy(&longer.cells[core_grid_index(&longer, row)],
                   &world->grid.cells[core_grid_index(&world->grid, row)],
                   (size_t)(old.high.x - old.low.x) * sizeof *longer.cells);
    longer.cells[goes_down ? 0 : box.high.x - box.low.x - 1] = TEST_STONE;
    core_grid_free(&world->grid);
    world->grid = longer;
}
