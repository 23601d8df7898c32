// Random edits, with undo, redo, eviction, failures and reopening between, against a dense array.
#include "svo/tree/reader.h"
#include "tests/support/edited.h"

enum { SIDE = 36, MOST_STEPS = 48 };

typedef struct {
    TestRandom random;
    TestEdited *edited;
    TestWorld *model;
    CoreGrid history[MOST_STEPS + 1]; // The states after each number of steps.
    int now, last;
    bool has_failures;
    int failures;
} Trial;

static Trial start(int round) {
    const int32_t centres[] = {0, 1 << 24, -1000000000, CORE_WORLD_MAX + 1, CORE_WORLD_MIN};
    const size_t budgets[] = {40 << 10, 160 << 10, 64 << 20};
    Trial trial = {.random = {(uint64_t)round}};
    int32_t low = core_clamp(centres[round % 5] - 19, CORE_WORLD_MIN, CORE_WORLD_MAX + 1 - SIDE);
    CoreBox box = test_box(low, low, low, low + SIDE, low + SIDE, low + SIDE);
    TestWorld *world = test_world_random(&trial.random, test_random_cell(&trial.random, box), 30);
    trial.edited = test_edited_open(world, budgets[round % 3]);
    trial.model = test_world_random(&trial.random, core_cell(5, -3, 70), 20);
    trial.history[0] = test_states_create(box);
    return trial;
}

static void drop_future(Trial *trial) {
    for (; trial->last > trial->now; trial->last--) core_grid_free(&trial->history[trial->last]);
}

static void drop_history(Trial *trial) {
    drop_future(trial);
    for (int step = 0; step < trial->now; step++) core_grid_free(&trial->history[step]);
    trial->history[0] = trial->history[trial->now];
    trial->now = trial->last = 0;
}

static void finish(Trial *trial) {
    drop_history(trial);
    core_grid_free(&trial->history[0]);
    test_world_destroy(trial->model);
    test_edited_close(trial->edited);
}

static int roll(Trial *trial, int sides) { return test_random_int(&trial->random, 0, sides - 1); }

static void arm(Trial *trial) {
    if (trial->has_failures && roll(trial, 2))
        test_page_store_fail(&trial->edited->store, (uint64_t)roll(trial, 1 << roll(trial, 8)),
                             roll(trial, 2) ? 1 : 1000000);
}

static bool disarm(Trial *trial, bool ok) {
    test_page_store_fail(&trial->edited->store, 0, 0);
    if (!ok) assert_string_equal(trial->edited->error.message, "the store failed");
    trial->failures += !ok;
    return ok;
}

static void take_step(Trial *trial) {
    TestEdited *edited = trial->edited;
    CoreGrid states = test_states_copy(&trial->history[trial->now]);
    bool is_burst = roll(trial, 12) == 0, has_applied = false;
    svo_edits_begin_step(edited->edits);
    for (int count = is_burst ? SVO_DIRECT_CELLS + roll(trial, 1500) : 1 + roll(trial, 4);
         count--;) {
        SvoEdit edit = is_burst ? test_set(test_random_cell(&trial->random, states.box),
                                           (CoreMaterialId)roll(trial, 3))
                                : test_random_edit(&trial->random, states.box, trial->model);
        arm(trial);
        if (!disarm(trial, svo_edits_apply(edited->edits, &edit, &edited->error))) continue;
        test_states_apply(&states, &edit);
        has_applied = true;
    }
    svo_edits_end_step(edited->edits);
    if (!has_applied) {
        core_grid_free(&states);
        return;
    }
    drop_future(trial);
    trial->history[trial->last = ++trial->now] = states;
}

static void act(Trial *trial) {
    TestEdited *edited = trial->edited;
    int action = roll(trial, 40);
    if (action < 22) {
        take_step(trial);
    } else if (action == 22) {
        test_edited_reopen(edited);
        drop_history(trial);
    } else if (action == 23) {
        svo_edits_forget_history(edited->edits);
        drop_history(trial);
    } else if (action < 27) {
        arm(trial);
        disarm(trial, svo_edits_flush(edited->edits, &edited->error));
    } else if (action < 35 && trial->now > 0) {
        arm(trial);
        trial->now -= disarm(trial, svo_edits_undo(edited->edits, &edited->error));
    } else if (trial->now < trial->last) {
        arm(trial);
        trial->now += disarm(trial, svo_edits_redo(edited->edits, &edited->error));
    }
    assert_int_equal(svo_edits_undoable(edited->edits), trial->now);
    assert_int_equal(svo_edits_redoable(edited->edits), trial->last - trial->now);
}

static void check_through_tree(Trial *trial) {
    const CoreGrid *states = &trial->history[trial->now];
    SvoTree *tree = svo_tree_create(&(SvoTreeOptions){trial->edited->source, 16 << 20, true});
    SvoReader *reader = svo_reader_create(tree);
    for (int probe = 0; probe < 2000; probe++) {
        int detail = roll(trial, 5);
        CoreCell cell = core_cell_align(test_random_cell(&trial->random, states->box), detail);
        CoreMaterialId expected = test_states_at(states, cell, detail);
        int32_t half = (1 << detail) / 2;
        if (expected == TEST_UNTOUCHED)
            expected = core_grid_get(&trial->edited->world->grid,
                                     core_cell(cell.x + half, cell.y + half, cell.z + half));
        assert_int_equal(svo_reader_cell(reader, cell, detail), expected);
    }
    svo_reader_destroy(reader);
    svo_tree_destroy(tree);
}

// The same states, set a cell at a time, are stored quite differently.
static void check_against_rebuilt(Trial *trial) {
    const CoreGrid *states = &trial->history[trial->now];
    TestEdited *edited = trial->edited,
               *twin = test_edited_open(test_world_create(test_box(0, 0, 0, 0, 0, 0)), 64 << 20);
    twin->base = edited->base;
    test_edited_reopen(twin);
    CoreBox box = states->box;
    int cells = 0;
    for (int index = 0; index < SIDE * SIDE * SIDE; index++) {
        CoreCell cell = core_cell(box.low.x + index % SIDE, box.low.y + index / SIDE % SIDE,
                                  box.low.z + index / SIDE / SIDE);
        if (core_grid_get(states, cell) == TEST_UNTOUCHED) continue;
        test_edit(twin, test_set(cell, core_grid_get(states, cell)));
        cells++;
    }
    assert_int_equal(test_edited_usage(edited).cells, cells);
    assert_int_equal(test_edited_hash(edited), test_edited_hash(twin));
    for (int probe = 0; probe < 500; probe++) {
        int level = 4 + roll(trial, probe % 2 ? 3 : 27);
        int coarsest = roll(trial, core_min(level - 4, CORE_MAX_DETAIL) + 1);
        CoreCell origin = core_cell_align(test_random_cell(&trial->random, box), level);
        CoreBound a = edited->source.type->bound(edited->reader, origin, level, coarsest);
        CoreBound b = twin->source.type->bound(twin->reader, origin, level, coarsest);
        assert_true(core_box_equal(a.box, b.box));
        assert_int_equal(a.fill, b.fill);
    }
    test_edited_close(twin);
}

static int run_trial(int round, bool has_failures) {
    Trial trial = start(round);
    trial.has_failures = has_failures;
    for (int turn = 0; turn < MOST_STEPS; turn++) {
        act(&trial);
        int detail = roll(&trial, 2) ? 0 : roll(&trial, 6);
        if (roll(&trial, 5) == 0)
            test_edited_check(trial.edited, &trial.history[trial.now], detail, detail);
    }
    test_edited_reopen(trial.edited);
    test_edited_check(trial.edited, &trial.history[trial.now], 0, CORE_MAX_DETAIL);
    check_through_tree(&trial);
    check_against_rebuilt(&trial);
    test_edit(trial.edited, test_revert(trial.history[0].box));
    assert_int_equal(test_edited_usage(trial.edited).pages, 0);
    finish(&trial);
    return trial.failures;
}

static void edits_match_a_dense_array(void **state) {
    (void)state;
    for (int round = 0; round < test_trials(6); round++)
        assert_int_equal(run_trial(round, false), 0);
}

static void a_failing_store_loses_nothing_and_half_applies_nothing(void **state) {
    (void)state;
    int failures = 0;
    for (int round = 6; round < 6 + test_trials(6); round++) failures += run_trial(round, true);
    assert_true(failures > test_trials(20));
}

// A tree and its renderer follow the log of changes, shadows and coarse levels included.
static void a_running_renderer_shows_what_a_new_one_does(void **state) {
    (void)state;
    Trial trial = start(5);
    TestStudio running = test_studio_open(trial.edited->source, true, 16 << 20);
    CoreCamera camera = core_camera_towards(core_vec3(40.5, 30.5, 60.5), core_vec3(-4, -3, -6), 40);
    RenderOptions options = test_options(48, 32, RENDER_PASS_COLOR);
    for (int turn = 0; turn < 16; turn++) {
        take_step(&trial);
        if (turn % 5 == 4) {
            assert_edited(trial.edited, svo_edits_undo(trial.edited->edits, &trial.edited->error));
            trial.now--;
        }
        options.view.lod = turn % 2 * 3;
        TestStudio fresh = test_studio_open(trial.edited->source, true, 16 << 20);
        CoreImage actual = test_render(&running, &camera, &options);
        CoreImage expected = test_render(&fresh, &camera, &options);
        assert_int_equal(test_count_different(&actual, &expected), 0);
        core_image_free(&actual);
        core_image_free(&expected);
        test_studio_close(&fresh);
    }
    test_studio_close(&running);
    finish(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_match_a_dense_array),
        cmocka_unit_test(a_failing_store_loses_nothing_and_half_applies_nothing),
        cmocka_unit_test(a_running_renderer_shows_what_a_new_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
