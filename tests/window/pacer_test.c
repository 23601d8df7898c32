// How the window chooses to draw, on made-up times.
#include "app/window/pacer.h"
#include "app/window/reveal.h"
#include "tests/support/testing.h"

#define PERIOD_MS (1000.0 / 60)

typedef struct {
    double whole_ms, other_ms;
    double reuse_share; // Of a whole frame. 0 if there is no reuse.
    bool rests, keeps_size, grows;
} Machine;

typedef struct {
    int changes, whole_frames;
    double last_ms;
} Outcome;

// One frame in five stalls.
static Outcome run(AppPacer *pacer, int frames, Machine machine) {
    Outcome outcome = {0};
    for (int frame = 0; frame < frames; frame++) {
        int step = pacer->step;
        double scale = app_pacer_scale(pacer), noise = frame % 5 ? 1 + 0.04 * (frame % 3 - 1) : 9;
        bool reuses = machine.reuse_share > 0 && app_pacer_reuses(pacer);
        RenderDrawing drawing = machine.rests ? RENDER_DRAW_RESTING
                                : reuses      ? RENDER_DRAW_QUARTER
                                              : RENDER_DRAW_WHOLE;
        double ms = machine.whole_ms * scale * scale;
        if (drawing != RENDER_DRAW_WHOLE) ms *= machine.reuse_share;
        app_pacer_add(pacer,
                      (AppPacedFrame){ms * noise / 1000, machine.other_ms / 1000, drawing,
                                      machine.reuse_share > 0, !machine.keeps_size, machine.grows});
        outcome.changes += pacer->step != step;
        outcome.whole_frames += drawing == RENDER_DRAW_WHOLE;
        outcome.last_ms = ms + machine.other_ms;
    }
    return outcome;
}

static void casts_every_pixel_whenever_that_holds_the_rate(void **state) {
    (void)state;
    for (int whole_ms = 1; whole_ms <= 14; whole_ms++)
        assert_int_equal(
            run(&(AppPacer){.rate = 60}, 600, (Machine){whole_ms, 3, .reuse_share = 0.5}).changes,
            0);
    assert_int_equal(
        run(&(AppPacer){.rate = 30}, 600, (Machine){28, 3, .reuse_share = 0.5}).changes, 0);
}

static void reuses_before_it_shrinks_and_comes_back(void **state) {
    (void)state;
    for (int whole_ms = 17; whole_ms < 200; whole_ms += 4) {
        AppPacer pacer = {.rate = 60};
        Outcome outcome = run(&pacer, 600, (Machine){whole_ms, 3, .reuse_share = 0.55});
        assert_int_equal(outcome.changes, app_pacer_scale(&pacer) < 1 ? 2 : 1);
        assert_in_range(outcome.whole_frames, 1, APP_PACER_FRAMES);
        assert_true(outcome.last_ms > PERIOD_MS * 0.7 && outcome.last_ms < PERIOD_MS * 1.1);
        assert_int_equal(app_pacer_scale(&pacer) < 1, whole_ms * 0.55 + 3 > PERIOD_MS * 1.08);
        assert_in_range(run(&pacer, 105, (Machine){12, 3, .reuse_share = 0.55}).changes, 1, 2);
        assert_false(app_pacer_reuses(&pacer));
        assert_close(app_pacer_scale(&pacer), 1, 0);
    }
}

// Reuse saves so much here that whole frames seem to fit, and each trial fails.
static void tries_whole_frames_ever_more_seldom(void **state) {
    (void)state;
    const Machine machine = {19, 3, .reuse_share = 0.3};
    AppPacer pacer = {.rate = 60};
    assert_in_range(run(&pacer, 60 * 60, machine).changes, 3, 14);
    Outcome later = run(&pacer, 60 * 60, machine);
    assert_in_range(later.changes, 0, 4);
    assert_in_range(later.whole_frames, 0, 2 * APP_PACER_FRAMES);
    run(&pacer, 60 * 60, (Machine){12, 3, .reuse_share = 0.3});
    assert_false(app_pacer_reuses(&pacer));
    run(&pacer, 30, (Machine){24, 3, .reuse_share = 0.55});
    assert_true(app_pacer_reuses(&pacer));
    run(&pacer, 75, (Machine){12, 3, .reuse_share = 0.55}); // The failures are forgotten.
    assert_false(app_pacer_reuses(&pacer));
}

static void a_rest_says_nothing_for_whole_frames(void **state) {
    (void)state;
    AppPacer pacer = {.rate = 60};
    run(&pacer, 60, (Machine){22, 3, .reuse_share = 0.55});
    assert_int_equal(run(&pacer, 600, (Machine){22, 3, 0.05, .rests = true}).changes, 0);
    run(&pacer, 60, (Machine){60, 3, 0.55, .rests = true});
    assert_true(app_pacer_scale(&pacer) < 1);
}

static void a_spell_of_new_land_is_borne_but_not_for_ever(void **state) {
    (void)state;
    const Machine growing = {26, 3, 0.55, .grows = true};
    AppPacer pacer = {.rate = 60};
    assert_int_equal(run(&pacer, 60, growing).changes, 0);
    assert_int_equal(run(&pacer, 60, (Machine){12, 3, .reuse_share = 0.55}).changes, 0);
    run(&pacer, 200, growing);
    assert_true(app_pacer_reuses(&pacer));
    run(&pacer, 1, (Machine){26, 3, .reuse_share = 0.55});
    assert_int_equal(run(&pacer, 110, growing).changes, 0);
}

static void without_reuse_it_shrinks_at_once(void **state) {
    (void)state;
    for (int whole_ms = 20; whole_ms < 100; whole_ms += 3) {
        AppPacer pacer = {.rate = 60};
        Outcome outcome = run(&pacer, 600, (Machine){whole_ms, .other_ms = 3});
        assert_int_equal(outcome.changes, 1);
        assert_true(outcome.last_ms > PERIOD_MS * 0.7 && outcome.last_ms < PERIOD_MS * 1.1);
        run(&pacer, 300, (Machine){8, .other_ms = 3});
        assert_close(app_pacer_scale(&pacer), 1, 0);
    }
}

static void keeps_the_size_when_shrinking_is_useless_or_forbidden(void **state) {
    (void)state;
    assert_int_equal(run(&(AppPacer){.rate = 60}, 200, (Machine){11, .other_ms = 40}).changes, 0);
    AppPacer pacer = {.rate = 60};
    run(&pacer, 10, (Machine){5000, 3, .reuse_share = 0.5});
    assert_close(app_pacer_scale(&pacer), 0.35, 0);
    run(&pacer, 200, (Machine){5000, 3, 0.5, .keeps_size = true});
    assert_close(app_pacer_scale(&pacer), 1, 0);
    assert_true(app_pacer_reuses(&pacer));
}

static void assert_grows_back(AppReveal *reveal, double x, bool is_new_world) {
    const double scales[] = {0.25, 0.5, 1, 1};
    for (int frame = 0; frame < 4; frame++)
        assert_close(app_reveal_next(reveal, core_vec3(x, 9, 0), is_new_world && frame == 0),
                     scales[frame], 0);
}

static void a_new_world_and_a_leap_start_small_but_a_flight_does_not(void **state) {
    (void)state;
    AppReveal reveal = {0};
    assert_grows_back(&reveal, 0, true);
    assert_grows_back(&reveal, 0, true);
    assert_grows_back(&reveal, 500, false);
    for (int frame = 1; frame < 20; frame++)
        assert_close(app_reveal_next(&reveal, core_vec3(500 + 20 * frame * frame, 9, 0), false), 1,
                     0);
    assert_grows_back(&reveal, 1e6, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_every_pixel_whenever_that_holds_the_rate),
        cmocka_unit_test(reuses_before_it_shrinks_and_comes_back),
        cmocka_unit_test(tries_whole_frames_ever_more_seldom),
        cmocka_unit_test(a_rest_says_nothing_for_whole_frames),
        cmocka_unit_test(a_spell_of_new_land_is_borne_but_not_for_ever),
        cmocka_unit_test(without_reuse_it_shrinks_at_once),
        cmocka_unit_test(keeps_the_size_when_shrinking_is_useless_or_forbidden),
        cmocka_unit_test(a_new_world_and_a_leap_start_small_but_a_flight_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
