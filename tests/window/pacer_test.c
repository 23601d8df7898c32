#include "app/window/pacer.h"
#include "tests/support/session.h"

// Frames whose whole picture would take this long. Gives how often the size changed.
static int run(AppPacer *pacer, int frames, double whole_ms, double other_ms) {
    int changes = 0;
    for (int frame = 0; frame < frames; frame++) {
        double scale = app_pacer_scale(pacer), noise = frame % 5 ? 1 + 0.05 * (frame % 3) : 9;
        app_pacer_add(pacer, whole_ms * scale * scale * noise / 1000, other_ms / 1000);
        changes += app_pacer_scale(pacer) != scale;
    }
    return changes;
}

static void holds_the_rate_with_one_change_and_comes_back(void **state) {
    (void)state;
    for (int whole_ms = 20; whole_ms < 100; whole_ms += 3) {
        AppPacer pacer = {.rate = 60};
        assert_int_equal(run(&pacer, 600, whole_ms, 3), 1);
        double scale = app_pacer_scale(&pacer), frame_ms = whole_ms * scale * scale + 3;
        assert_true(frame_ms > 1000.0 / 60 * 0.7 && frame_ms < 1000.0 / 60 * 1.1);
        run(&pacer, 300, 8, 3);
        assert_close(app_pacer_scale(&pacer), 1, 0);
    }
}

static void keeps_the_size_when_shrinking_is_needless_or_useless(void **state) {
    (void)state;
    assert_int_equal(run(&(AppPacer){.rate = 60}, 200, 11, 3), 0);
    assert_int_equal(run(&(AppPacer){.rate = 60}, 200, 11, 40), 0);
    assert_int_equal(run(&(AppPacer){.rate = 0}, 200, 500, 3), 0);
    AppPacer pacer = {.rate = 60};
    run(&pacer, 200, 5000, 3);
    assert_close(app_pacer_scale(&pacer), 0.35, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_the_rate_with_one_change_and_comes_back),
        cmocka_unit_test(keeps_the_size_when_shrinking_is_needless_or_useless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
