// The raycaster's kernels at sixteen lanes. This program links them, built from plain vectors, in
// place of the AVX-512 path, so that any processor checks that layout.
#include "tests/support/shots.h"

static void on_sixteen_lanes(TestRandom *random, TestStudio *studio, const TestShot *shot,
                             RenderOptions *options) {
    (void)studio;
    options->tuning.simd = CORE_SIMD_AVX512;
    if (test_random_int(random, 0, 1)) return;
    options->view.left = test_random_int(random, 0, shot->options.view.width / 2);
    options->view.top = test_random_int(random, 0, shot->options.view.height / 2);
}

static void sixteen_lanes_draw_the_same(void **state) {
    (void)state;
    test_check_twin(16, false, on_sixteen_lanes);
}

static void one_renderer_changes_width(void **state) {
    (void)state;
    test_check_twin(17, true, on_sixteen_lanes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_lanes_draw_the_same),
        cmocka_unit_test(one_renderer_changes_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
