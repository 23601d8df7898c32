#include "svo/tree/heat.h"
#include "tests/support/worlds.h"

enum { SIDE = 6, STRIDE = 7, CELLS = SIDE * SIDE * SIDE };

// Spread over bricks on both sides of 0.
static CoreCell cell_number(int i) {
    return core_cell(i % SIDE * STRIDE - 20, i / SIDE % SIDE * STRIDE - 20,
                     i / SIDE / SIDE * STRIDE - 20);
}

static void test_a_cell_cools_by_the_formula(void **state) {
    (void)state;
    SvoHeat heat = {0};
    CoreCell cell = core_cell(-1, CORE_WORLD_MAX, CORE_WORLD_MIN);
    assert_true(svo_heat_set(&heat, cell, (SvoWarmth){0.8, .duration = 400, .since = 100}));
    assert_close(svo_heat_at(&heat, cell, 100), 0.8, 0);
    assert_close(svo_heat_at(&heat, cell, 200), 0.8 * 27 / 32, 1e-15);
    assert_close(svo_heat_at(&heat, cell, 300), 0.4, 1e-15);
    assert_close(svo_heat_at(&heat, cell, 500), 0, 0);
    assert_close(svo_heat_at(&heat, core_cell(-2, cell.y, cell.z), 100), 0, 0);
    svo_heat_sweep(&heat, 499);
    assert_int_equal(heat.count, 1);
    svo_heat_sweep(&heat, 500);
    assert_int_equal(heat.capacity, 0);
}

static void check_bricks(const SvoHeat *heat, double tick) {
    for (const SvoHotBrick *brick = heat->bricks; brick != heat->bricks + heat->count; brick++) {
        for (int i = 0; i < brick->count; i++) {
            CoreCell cell = svo_hot_cell_position(brick, &brick->cells[i]);
            assert_close(svo_warmth_at(&brick->cells[i].warmth, tick),
                         svo_heat_at(heat, cell, tick), 0);
        }
    }
}

static void test_the_store_agrees_with_an_array(void **state) {
    (void)state;
    TestRandom random = {6};
    SvoHeat heat = {0};
    SvoWarmth plain[CELLS] = {0};
    for (int tick = 0; tick < 3000; tick++) {
        int i = test_random_int(&random, 0, CELLS - 1);
        if (tick % 3 == 0) {
            plain[i].heat = 0;
            svo_heat_clear(&heat, cell_number(i));
        } else if (tick < 2500) {
            plain[i] = (SvoWarmth){test_random_real(&random, 0.01, 1),
                                   test_random_real(&random, 0.5, 400), .since = tick};
            assert_true(svo_heat_set(&heat, cell_number(i), plain[i]));
        }
        svo_heat_sweep(&heat, tick);
        for (i = 0; i < CELLS; i++)
            assert_close(svo_heat_at(&heat, cell_number(i), tick),
                         plain[i].heat > 0 ? svo_warmth_at(&plain[i], tick) : 0, 0);
        if (tick % 100 == 1 && heat.count > 0) check_bricks(&heat, tick);
    }
    assert_int_equal(heat.capacity, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_cell_cools_by_the_formula),
        cmocka_unit_test(test_the_store_agrees_with_an_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
