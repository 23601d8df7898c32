// Pictures of small worlds by the triangle renderers, and how far two pictures agree.
#ifndef TESTS_SUPPORT_TRIANGLES_H
#define TESTS_SUPPORT_TRIANGLES_H
#include "tests/support/worlds.h"
#include "triangle/renderer.h"

// A cmocka group setup and teardown. Each test's state is then the OpenGL context.
int test_open_gl(void **state);
int test_close_gl(void **state);

typedef struct {
    SvoTree *tree;
    TriangleRenderer *renderer;
    RenderStats stats; // Of the last picture.
} TestEasel;

// Fills in the setup's tree and context, and an ample budget if it has none.
TestEasel test_easel_open(void **state, CoreSource source, bool has_coarse, TriangleSetup setup);
void test_easel_close(TestEasel *easel);
// The caller frees the picture.
CoreImage test_rasterise(TestEasel *easel, const CoreCamera *camera, const RenderOptions *options);

// The share of pixels that differ: depths by more than a thousandth, and colours by more than
// `threshold` in some channel.
double test_share_different(const CoreImage *a, const CoreImage *b, int threshold);
// Likewise, and frees both.
double test_compare_and_free(CoreImage a, CoreImage b, int threshold);

// Pixels that differ, over many pictures.
typedef struct {
    double sum, worst;
    int count;
} TestTally;
void test_tally(TestTally *tally, double share);
void test_check_tally(TestTally tally, double mean, double worst, const char *file, int line);
#define assert_tally(tally, mean, worst) test_check_tally(tally, mean, worst, __FILE__, __LINE__)
#endif
