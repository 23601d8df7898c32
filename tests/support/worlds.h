// Small worlds in dense grids, and pictures of them.
#ifndef TESTS_SUPPORT_WORLDS_H
#define TESTS_SUPPORT_WORLDS_H
#include "core/cells/grid.h"
#include "raycast/renderer.h"
#include "tests/support/testing.h"

// The first materials of every test world. Matte ones of many colours follow.
enum {
    TEST_STONE = 1,
    TEST_BRICK,
    TEST_GLASS,
    TEST_RED_GLASS,
    TEST_WATER,
    TEST_MIRROR,
    TEST_LAMP,
    TEST_FIRST_PAINT,
    TEST_LAST_PAINT = TEST_FIRST_PAINT + 99,
};

typedef struct {
    CorePalette palette;
    CoreGrid grid;
} TestWorld;

TestWorld *test_world_create(CoreBox box); // All air.
// Boxes, rubble, rough ground and water, somewhere near `centre`.
TestWorld *test_world_random(TestRandom *random, CoreCell centre, int side);
void test_world_destroy(TestWorld *world);

CoreBox test_box(int32_t x0, int32_t y0, int32_t z0, int32_t x1, int32_t y1, int32_t z1);
CoreCell test_random_cell(TestRandom *random, CoreBox box);

// A tree and a renderer of it.
typedef struct {
    SvoTree *tree;
    RaycastRenderer *renderer;
    RaycastTuning tuning;
    RenderStats stats; // Of the last picture.
} TestStudio;

TestStudio test_studio_open(CoreSource source, bool has_coarse, size_t budget);
TestStudio test_studio_of(const TestWorld *world, bool has_coarse);
void test_studio_close(TestStudio *studio);

// The default options at this size, with no level of detail and a short view.
RenderOptions test_options(int width, int height, RenderPass pass);
// The caller frees the picture.
CoreImage test_render(TestStudio *studio, const CoreCamera *camera, const RenderOptions *options);
uint32_t test_color(const CoreImage *image, int x, int y); // 0xRRGGBB
int test_count_different(const CoreImage *a, const CoreImage *b);

// On the lattice, the eye is at a corner, edge, face or centre of a cell, and looks along an axis
// or a diagonal. A picture of odd size then has rays along planes and through edges and corners.
CoreCamera test_random_camera(TestRandom *random, CoreBox box, bool on_lattice);
#endif
