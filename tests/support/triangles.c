#include "tests/support/triangles.h"

#include "core/os/process.h"
#include "triangle/gl/headless.h"

#include <stdlib.h>

enum { AMPLE = 256 << 20 };

int test_open_gl(void **state) {
    CoreError error;
    // Small pictures gain nothing from Mesa's threads.
    core_process_default_variable("LP_NUM_THREADS", "0");
    *state = triangle_headless_open(&error);
    if (!*state) print_error("%s\n", error.message);
    return *state ? 0 : -1;
}

int test_close_gl(void **state) {
    triangle_headless_close(*state);
    return 0;
}

TestEasel test_easel_open(void **state, CoreSource source, bool has_coarse, TriangleSetup setup) {
    setup.tree = svo_tree_create(&(SvoTreeOptions){source, AMPLE, has_coarse});
    assert_non_null(setup.tree);
    assert_true(triangle_headless_enter(*state, &(CoreError){0}));
    if (!setup.budget) setup.budget = AMPLE;
    TestEasel easel = {setup.tree, .renderer = triangle_renderer_create(&setup)};
    assert_non_null(easel.renderer);
    return easel;
}

void test_easel_close(TestEasel *easel) {
    triangle_renderer_destroy(easel->renderer);
    svo_tree_destroy(easel->tree);
}

CoreImage test_rasterise(TestEasel *easel, const CoreCamera *camera, const RenderOptions *options) {
    CoreImage image;
    CoreError error;
    CoreImageFormat format =
        options->view.pass == RENDER_PASS_DEPTH ? CORE_IMAGE_DEPTH : CORE_IMAGE_RGBA;
    if (!core_image_create(&image, options->view.width, options->view.height, format, &error) ||
        !triangle_render(easel->renderer, camera, options, &image, &easel->stats, &error))
        fail_msg("%s", error.message);
    return image;
}

static bool differs(const CoreImage *a, const CoreImage *b, size_t pixel, int threshold) {
    if (a->format == CORE_IMAGE_DEPTH) {
        float x = a->depth[pixel], y = b->depth[pixel];
        return x != y && !(fabsf(x - y) <= 1e-3f * (1 + fminf(x, y)));
    }
    for (size_t i = 4 * pixel; i < 4 * pixel + 4; i++)
        if (abs(a->rgba[i] - b->rgba[i]) > threshold) return true;
    return false;
}

double test_share_different(const CoreImage *a, const CoreImage *b, int threshold) {
    assert_true(a->width == b->width && a->height == b->height && a->format == b->format);
    size_t pixels = (size_t)a->width * (size_t)a->height, count = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++) count += differs(a, b, pixel, threshold);
    return (double)count / (double)pixels;
}

double test_compare_and_free(CoreImage a, CoreImage b, int threshold) {
    double share = test_share_different(&a, &b, threshold);
    core_image_free(&a);
    core_image_free(&b);
    return share;
}

void test_tally(TestTally *tally, double share) {
    tally->sum += share;
    tally->worst = fmax(tally->worst, share);
    tally->count++;
}

void test_check_tally(TestTally tally, double mean, double worst, const char *file, int line) {
    print_message("%d pictures differ in %.4f%% of pixels, and the worst in %.4f%%\n", tally.count,
                  100 * tally.sum / tally.count, 100 * tally.worst);
    _assert_true(tally.sum / tally.count <= mean && tally.worst <= worst, "they agree", file, line);
}
