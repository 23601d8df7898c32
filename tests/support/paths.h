// Path traced pictures of small worlds.
#ifndef TESTS_SUPPORT_PATHS_H
#define TESTS_SUPPORT_PATHS_H
#include "raycast/path/tracer.h"
#include "tests/support/worlds.h"

enum { TEST_PATH_BUDGET = 64 << 20 };

// Unbiased, under a sky of radiance 1, with no sun or ground. `samples` is a side.
RenderOptions test_path_options(int width, int height, int samples);
// In linear light. The caller frees the picture.
CoreImage test_trace(const TestWorld *world, const CoreCamera *camera,
                     const RenderOptions *options);
double test_mean_light(const CoreImage *image, int channel);

CoreMaterialId test_add_material(TestWorld *world, CoreMaterial material);
// Walls one cell thick, just inside the box.
void test_build_room(TestWorld *world, CoreBox box, CoreMaterialId material);
// Adds one cell far off, so that the world is too long to be one zone.
void test_world_lengthen(TestWorld *world);
#endif
