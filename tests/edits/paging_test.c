// More edits than the budget holds: eviction, bursts of cells, and readers on many threads.
#include "tests/support/edited.h"

#include <stdlib.h>

enum { BUDGET = 1 << 20, CELLS = 100000 };

// Distinct cells, as if at random in a cube 2^17 wide: the index is spread over x and y's low bits.
static CoreCell scattered(int index) {
    uint64_t bits = core_mix64((uint64_t)index);
    return core_cell((int32_t)((bits & 0x1fe00) | (uint64_t)(index & 0x1ff)) - 50000,
                     (int32_t)((bits >> 17 & 0x1fe00) | (uint64_t)(index >> 9)) - 50000,
                     (int32_t)(bits >> 47) - 50000);
}

static CoreMaterialId paint_of(int index) { return (CoreMaterialId)(1 + index % TEST_LAST_PAINT); }

static void assert_within_budget(const TestEdited *edited) {
    assert_in_range(svo_edits_bytes(edited->edits), 0, edited->budget);
}

static TestEdited *open_scattered(void) {
    TestEdited *edited = test_edited_open(test_world_create((CoreBox){0}), BUDGET);
    for (int i = 0; i < CELLS; i++) {
        test_edit_step(edited, test_set(scattered(i), paint_of(i)));
        assert_within_budget(edited);
    }
    assert_int_equal(svo_edits_undoable(edited->edits), CELLS);
    return edited;
}

static void scattered_cells_are_compact_and_each_page_is_written_once(void **state) {
    (void)state;
    TestEdited *edited = open_scattered();
    assert_edited(edited, svo_edits_flush(edited->edits, &edited->error));
    assert_within_budget(edited);
    assert_in_range(edited->store.writes, 1, edited->store.page_count * 3 / 2);
    assert_in_range(edited->store.bytes, 1, 8 * CELLS);
    for (int i = CELLS - 1; i >= CELLS - 300; i--) {
        assert_int_equal(test_edited_at(edited, scattered(i)), paint_of(i));
        assert_edited(edited, svo_edits_undo(edited->edits, &edited->error));
        assert_int_equal(test_edited_at(edited, scattered(i)), CORE_AIR);
        assert_within_budget(edited);
    }
    assert_int_equal(test_edited_usage(edited).cells, CELLS - 300);
    uint64_t reads = edited->store.reads;
    test_edited_reopen(edited);
    test_edited_hash(edited);
    assert_int_equal(edited->store.reads - reads, 1);
    test_edited_close(edited);
}

static void undo_within_a_burst_pages_nothing_and_keeps_the_order(void **state) {
    (void)state;
    TestEdited *edited = open_scattered();
    uint64_t writes = edited->store.writes;
    CoreCell cell = scattered(SVO_DIRECT_CELLS + 5);
    const CoreMaterialId states[] = {paint_of(SVO_DIRECT_CELLS + 5), TEST_LAMP, CORE_AIR};
    test_edit_step(edited, test_set(cell, TEST_GLASS));
    assert_edited(edited, svo_edits_undo(edited->edits, &edited->error));
    test_edit_step(edited, test_set(cell, TEST_LAMP));
    test_edit_step(edited, test_revert(core_box_cube(cell, 0)));
    assert_edited(edited, svo_edits_undo(edited->edits, &edited->error));
    assert_int_equal(edited->store.writes, writes);
    assert_int_equal(svo_edits_redoable(edited->edits), 1);
    assert_edited(edited, svo_edits_redo(edited->edits, &edited->error));
    for (int step = 2; step >= 0; step--) {
        assert_int_equal(svo_edits_undoable(edited->edits), CELLS + step);
        assert_int_equal(test_edited_at(edited, cell), states[step]);
        assert_edited(edited, svo_edits_undo(edited->edits, &edited->error));
    }
    test_edited_close(edited);
}

static void a_revert_frees_every_page_and_can_be_undone(void **state) {
    (void)state;
    TestEdited *edited = open_scattered();
    uint64_t hash = test_edited_hash(edited);
    test_edit_step(edited, test_revert(test_box(-99999, -77777, -55555, 99999, 99999, 99999)));
    assert_in_range(svo_edits_bytes(edited->edits), 0, BUDGET / 8);
    assert_int_equal(test_edited_usage(edited).pages, 0);
    assert_edited(edited, svo_edits_undo(edited->edits, &edited->error));
    assert_within_budget(edited);
    assert_int_equal(test_edited_hash(edited), hash);
    test_edited_close(edited);
}

static void readers_on_many_threads_page_within_the_budget(void **state) {
    (void)state;
    TestEdited *edited = open_scattered();
    const CoreSource source = edited->source;
    int wrong = 0;
#pragma omp parallel for num_threads(4) reduction(+ : wrong)
    for (int thread = 0; thread < 4; thread++) {
        void *reader = source.type->open_reader(source.self);
        for (int i = thread; i < CELLS; i += 199) {
            CoreCell cell = scattered(i), origin = core_cell_align(cell, 14);
            wrong += source.type->cell(reader, cell) != paint_of(i);
            wrong += !core_box_contains(source.type->bound(reader, origin, 14, 0).box, cell);
            CoreBlock block;
            source.type->block(reader, origin, 10, &block);
            wrong += block.cells[core_block_index(cell.x >> 10 & 15, cell.y >> 10 & 15,
                                                  cell.z >> 10 & 15)] == CORE_AIR;
        }
        source.type->close_reader(reader);
    }
    assert_int_equal(wrong, 0);
    assert_within_budget(edited);
    assert_edited(edited, svo_edits_check(edited->edits, &edited->error));
    test_edited_close(edited);
}

static void a_burst_survives_a_store_that_keeps_failing(void **state) {
    (void)state;
    TestEdited *edited = open_scattered(), *twin = open_scattered();
    int failures = 0;
    for (test_page_store_fail(&edited->store, 0, 1);
         !svo_edits_flush(edited->edits, &edited->error); failures++) {
        assert_true(svo_edits_has_unflushed(edited->edits));
        assert_int_equal(svo_edits_undoable(edited->edits), CELLS);
        test_page_store_fail(&edited->store, 5, 1);
    }
    assert_true(failures > 10);
    test_page_store_fail(&edited->store, 0, 0);
    test_edited_reopen(edited);
    assert_int_equal(test_edited_usage(edited).cells, CELLS);
    assert_int_equal(test_edited_hash(edited), test_edited_hash(twin));
    test_edited_close(edited);
    test_edited_close(twin);
}

static void every_kind_of_edit_is_there_after_eviction(void **state) {
    (void)state;
    TestRandom random = {7};
    TestWorld *model = test_world_random(&random, core_cell(0, 0, 0), 20);
    CoreBox page = test_box(0, 0, 0, 32, 32, 32);
    const SvoEdit edits[] = {
        test_sphere(core_cell(15, 15, 15), 14, CORE_AIR),
        {.kind = SVO_EDIT_STAMP, .model = core_grid_source(&model->grid, &model->palette)},
        test_set(core_cell(31, 31, 31), TEST_LAMP),
        test_revert(test_box(3, 3, 3, 9, 30, 9)),
        test_fill(page, CORE_AIR), // A page dug wholly empty is still an edit.
    };
    TestWorld *rock = test_world_create(page);
    core_grid_fill(&rock->grid, page, TEST_STONE);
    TestEdited *edited = test_edited_open(rock, 0);
    CoreGrid states = test_states_create(page);
    for (size_t i = 0; i < CORE_COUNT(edits); i++) {
        test_edit(edited, edits[i]);
        test_states_apply(&states, &edits[i]);
        uint64_t writes = edited->store.writes;
        test_edit(edited, test_sphere(core_cell(-900000, 0, 0), 5, TEST_STONE));
        assert_true(edited->store.writes > writes);
        test_edited_check(edited, &states, 0, 5);
        test_edited_reopen(edited);
        test_edited_check(edited, &states, 0, 5);
    }
    core_grid_free(&states);
    test_world_destroy(model);
    test_edited_close(edited);
}

static void with_no_temporary_file_a_large_edit_fails_whole(void **state) {
    (void)state;
    TestEdited *edited = test_edited_open(test_world_create((CoreBox){0}), BUDGET);
    SvoEdit sphere = test_sphere(core_cell(0, 0, 0), 40, TEST_STONE);
    assert_int_equal(setenv("TMPDIR", VOXKILN_SOURCE_DIR "/LICENSE", 1), 0);
    assert_false(svo_edits_apply(edited->edits, &sphere, &edited->error));
    assert_int_equal(unsetenv("TMPDIR"), 0);
    assert_non_null(strstr(edited->error.message, "cannot make a temporary file for edits in"));
    assert_int_equal(test_edited_usage(edited).nodes, 0);
    test_edit(edited, sphere);
    test_edited_close(edited);
}

static void history_is_copied_in_whole_steps_from_memory_and_from_its_file(void **state) {
    (void)state;
    enum { STEPS = 3000 }; // Of three records each, which is more than the budget keeps in memory.
    const uint64_t limits[] = {UINT64_MAX, 3 * 2000 + 2, 2};
    const int kept[] = {STEPS, 2000, 0};
    for (size_t i = 0; i < CORE_COUNT(limits); i++) {
        TestEdited *edited = test_edited_open(test_world_create((CoreBox){0}), BUDGET);
        SvoEdits *old = edited->edits;
        uint64_t wanted = 0;
        for (int step = 0; step <= STEPS; step++) {
            if (step == STEPS - kept[i]) wanted = test_edited_hash(edited);
            svo_edits_begin_step(old);
            for (int cell = 0; cell < 3 && step < STEPS; cell++)
                test_edit(edited, test_set(scattered((3 * step + cell) % 700), paint_of(step)));
        }
        assert_edited(edited, svo_edits_flush(old, &edited->error));
        edited->source.type->close_reader(edited->reader);
        assert_edited(edited, test_edited_try_open(edited));
        assert_edited(edited, svo_edits_copy_history(edited->edits, &edited->world->palette, old,
                                                     limits[i], &edited->error));
        svo_edits_close(old);
        assert_int_equal(svo_edits_undoable(edited->edits), kept[i]);
        for (int step = 0; step < kept[i]; step++)
            assert_edited(edited, svo_edits_undo(edited->edits, &edited->error));
        assert_int_equal(test_edited_hash(edited), wanted);
        test_edited_close(edited);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattered_cells_are_compact_and_each_page_is_written_once),
        cmocka_unit_test(undo_within_a_burst_pages_nothing_and_keeps_the_order),
        cmocka_unit_test(a_revert_frees_every_page_and_can_be_undone),
        cmocka_unit_test(readers_on_many_threads_page_within_the_budget),
        cmocka_unit_test(a_burst_survives_a_store_that_keeps_failing),
        cmocka_unit_test(every_kind_of_edit_is_there_after_eviction),
        cmocka_unit_test(with_no_temporary_file_a_large_edit_fails_whole),
        cmocka_unit_test(history_is_copied_in_whole_steps_from_memory_and_from_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
