// The hash of the edits in a box, against a sum over a dense array's cells.
#include "svo/edits/summary.h"
#include "tests/support/edited.h"

static uint64_t hash_cell_by_cell(const TestEdited *edited, const CoreGrid *states, CoreBox box) {
    SvoSum sum = {.palette = edited->source.palette};
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                const CoreMaterialId state = test_states_at(states, core_cell(x, y, z), 0);
                if (state != TEST_UNTOUCHED)
                    svo_sum_box(&sum, core_box_cube(core_cell(x, y, z), 0), state);
            }
    return svo_summary_is_empty(&sum.summary) ? 0 : core_mix64(sum.summary.hash) | 1;
}

static void it_is_that_of_the_cells_in_the_box_alone(void **state) {
    (void)state;
    const CoreBox all = test_box(-19, -19, -19, 21, 21, 21);
    int edited_boxes = 0;
    for (int round = 0; round < test_trials(20); round++) {
        TestRandom random = {(uint64_t)round};
        TestWorld *model = test_world_random(&random, core_cell(5, -3, 70), 20);
        TestEdited *edited = test_edited_open(test_world_random(&random, core_cell(0, 0, 0), 30),
                                              round % 2 ? 40 << 10 : 64 << 20);
        CoreGrid states = test_states_create(all);
        for (int step = 0; step < 30; step++) {
            const SvoEdit edit = test_random_edit(&random, all, model);
            test_edit(edited, edit);
            test_states_apply(&states, &edit);
            if (step % 7 == 6) test_edited_reopen(edited);
            const CoreBox box = core_box_join(core_box_cube(test_random_cell(&random, all), 0),
                                              core_box_cube(test_random_cell(&random, all), 0));
            uint64_t hash;
            assert_edited(edited, svo_edits_hash_within(edited->edits, box, &hash, &edited->error));
            assert_int_equal(hash, hash_cell_by_cell(edited, &states, box));
            edited_boxes += hash != 0;
        }
        core_grid_free(&states);
        test_world_destroy(model);
        test_edited_close(edited);
    }
    assert_true(edited_boxes > test_trials(100));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_is_that_of_the_cells_in_the_box_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
