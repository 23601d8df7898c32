// The light that stays put, against a plain search of a dense grid.
#include "svo/light/parts.h"
#include "tests/support/worlds.h"

#include <stdlib.h>

typedef struct {
    TestWorld *world;
    CoreChanges changes;
    SvoTree *tree;
    SvoReader *reader;
} Site;

static void open_site(Site *site, TestWorld *world, size_t budget) {
    *site = (Site){.world = world};
    CoreSource source = core_grid_source(&world->grid, &world->palette);
    source.changes = &site->changes;
    site->tree = svo_tree_create(&(SvoTreeOptions){.source = source, .budget = budget});
    site->reader = svo_reader_create(site->tree);
    assert_non_null(site->reader);
}

static void close_site(Site *site) {
    svo_reader_destroy(site->reader);
    svo_tree_destroy(site->tree);
}

static void edit(Site *site, CoreBox box, CoreMaterialId material) {
    box = core_box_intersect(box, site->world->grid.box);
    core_grid_fill(&site->world->grid, box, material);
    core_note_change(&site->changes, box);
    svo_reader_rest(site->reader);
    svo_tree_refresh(site->tree);
}

static bool is_opaque(const TestWorld *world, CoreCell cell) {
    CoreMaterialId material = core_grid_get(&world->grid, cell);
    return material != CORE_AIR && core_palette_get(&world->palette, material)->transparency == 0;
}

static bool is_under_sky(const TestWorld *world, CoreCell cell) {
    for (; cell.y < world->grid.box.high.y; cell.y++)
        if (is_opaque(world, cell)) return false;
    return true;
}

// Breadth first from the cell, until it meets one that is under the sky.
static int search_for_sky(const TestWorld *world, CoreCell start) {
    enum { SIDE = 2 * SVO_SKY_STEPS + 1, CELLS = SIDE * SIDE * SIDE };
    static const int strides[3] = {1, SIDE, SIDE * SIDE};
    static int queue[CELLS];
    static int8_t steps[CELLS];
    memset(steps, -1, sizeof steps);
    steps[queue[0] = CELLS / 2] = 0;
    for (int next = 0, count = 1; next < count; next++) {
        int at = queue[next];
        CoreCell cell = start;
        for (int axis = 0; axis < 3; axis++)
            cell.at[axis] += at / strides[axis] % SIDE - SVO_SKY_STEPS;
        if (is_opaque(world, cell)) continue;
        if (steps[at] == SVO_SKY_STEPS || is_under_sky(world, cell)) return steps[at];
        for (int face = 0; face < 6; face++) {
            int beside = at + (face % 2 ? 1 : -1) * strides[face / 2];
            if (steps[beside] >= 0) continue;
            steps[beside] = (int8_t)(steps[at] + 1);
            queue[count++] = beside;
        }
    }
    return SVO_SKY_STEPS;
}

static CoreBox random_slab(TestRandom *random, CoreBox within) {
    CoreCell low = test_random_cell(random, within), high = low;
    int thin = test_random_int(random, 0, 3) % 3;
    for (int axis = 0; axis < 3; axis++)
        high.at[axis] += axis == (thin + 1) % 3 ? 1 : test_random_int(random, 5, 45);
    return (CoreBox){low, high};
}

static void daylight_spreads_as_a_search_finds_and_follows_edits(void **state) {
    (void)state;
    TestRandom random = {1};
    int seen[SVO_SKY_STEPS + 1] = {0};
    for (int round = 0; round < test_trials(12); round++) {
        int32_t centre = round % 3 ? 0 : -1000000000;
        Site site;
        open_site(&site, test_world_random(&random, core_cell(centre, centre, centre), 64),
                  64 << 20);
        CoreBox roof = site.world->grid.box;
        roof.low.y = roof.high.y - 1;
        if (round % 2) edit(&site, roof, TEST_STONE);
        for (int batch = 0; batch < 8; batch++) {
            edit(&site, random_slab(&random, site.world->grid.box),
                 batch % 4 ? TEST_STONE : CORE_AIR);
            for (int probe = 0; probe < 60; probe++) {
                CoreCell cell = test_random_cell(&random, site.world->grid.box);
                CoreCell above = core_cell(cell.x, cell.y + 1, cell.z);
                assert_int_equal(svo_light_passes(site.reader, above, cell),
                                 !is_opaque(site.world, cell));
                if (is_opaque(site.world, cell)) continue;
                int expected = search_for_sky(site.world, cell);
                assert_int_equal(svo_steps_from_sky(site.reader, cell), expected);
                seen[expected]++;
            }
        }
        close_site(&site);
        test_world_destroy(site.world);
    }
    for (int steps = 0; steps <= SVO_SKY_STEPS; steps++) assert_true(seen[steps] > 0);
}

static void a_roof_far_overhead_shades_until_it_is_taken_away(void **state) {
    (void)state;
    Site site;
    open_site(&site, test_world_create(test_box(-40, 0, -40, 40, 260, 40)), 64 << 20);
    assert_true(svo_sky_light(site.reader, core_cell(0, 0, 0)) == 1);
    edit(&site, test_box(-40, 255, -40, 40, 256, 40), TEST_STONE);
    assert_true(svo_sky_light(site.reader, core_cell(0, 0, 0)) == 0);
    edit(&site, test_box(0, 255, 0, 1, 256, 1), TEST_GLASS);
    assert_true(svo_sky_light(site.reader, core_cell(0, 0, 0)) == 1);
    close_site(&site);
    test_world_destroy(site.world);
}

static void a_high_roof_shades_a_shaft_but_not_open_ground(void **state) {
    (void)state;
    Site site;
    open_site(&site, test_world_create(test_box(-20, 0, -20, 20, 1000, 20)), 64 << 20);
    const CoreCell floor = core_cell(0, 0, 0);
    edit(&site, test_box(-20, 999, -20, 20, 1000, 20), TEST_STONE);
    assert_true(svo_sky_light(site.reader, floor) == 1);
    edit(&site, site.world->grid.box, TEST_STONE);
    edit(&site, test_box(-19, 0, -19, 19, 999, 19), CORE_AIR);
    assert_true(svo_sky_light(site.reader, floor) == 0);
    edit(&site, test_box(-19, 999, -19, 19, 1000, 19), CORE_AIR);
    assert_true(svo_sky_light(site.reader, floor) == 1);
    close_site(&site);
    test_world_destroy(site.world);
}

static void a_window_far_to_one_side_of_a_high_hall_lets_the_sky_in(void **state) {
    (void)state;
    Site site;
    open_site(&site, test_world_create(test_box(-100, 0, -100, 100, 400, 100)), 64 << 20);
    edit(&site, site.world->grid.box, TEST_STONE);
    edit(&site, test_box(-99, 0, -99, 99, 399, 99), CORE_AIR);
    assert_true(svo_sky_light(site.reader, core_cell(0, 0, 0)) == 0);
    edit(&site, test_box(99, 100, -50, 100, 300, 50), CORE_AIR);
    assert_true(svo_sky_light(site.reader, core_cell(0, 0, 0)) == 1);
    close_site(&site);
    test_world_destroy(site.world);
}

static void coarse_cells_are_under_the_sky_as_their_columns_say(void **state) {
    (void)state;
    TestRandom random = {4};
    int roofed = 0;
    for (int round = 0; round < test_trials(12); round++) {
        const int detail = 1 + round % 3;
        TestWorld *world = test_world_random(&random, core_cell(0, 0, 0), 64);
        SvoTree *tree = svo_tree_create(
            &(SvoTreeOptions){core_grid_source(&world->grid, &world->palette), 64 << 20, true});
        SvoReader *reader = svo_reader_create(tree);
        for (int probe = 0; probe < 500; probe++) {
            const CoreCell cell = test_random_cell(&random, world->grid.box);
            bool is_open = true;
            for (CoreCell above = cell; above.y < world->grid.box.high.y + 8;
                 above.y += 1 << detail)
                is_open &= !svo_is_blocked(reader, above, detail);
            assert_int_equal(svo_coarse_sky_light(reader, cell, detail) == 1, is_open);
            roofed += !is_open;
        }
        svo_reader_destroy(reader);
        svo_tree_destroy(tree);
        test_world_destroy(world);
    }
    assert_in_range(roofed, test_trials(500), test_trials(5500));
}

static float red_at(Site *site, int x, int y, int z) {
    return svo_lamp_channel(svo_lamp_light(site->reader, core_cell(x, y, z)), 0);
}

static void a_lamp_fades_with_distance_and_casts_shadows(void **state) {
    (void)state;
    Site site;
    open_site(&site, test_world_create(test_box(-32, -32, -32, 32, 32, 32)), 64 << 20);
    assert_true(red_at(&site, 3, 0, 0) == 0);
    edit(&site, test_box(0, 0, 0, 1, 1, 1), TEST_LAMP);
    for (int away = 1; away < 12; away++) {
        assert_true(red_at(&site, away, 0, 0) > red_at(&site, away + 1, 0, 0));
        assert_close(red_at(&site, 0, -away, 0), red_at(&site, away, 0, 0), 1e-3);
    }
    assert_true(red_at(&site, 0, 0, SVO_LAMP_RANGE + 1) == 0);
    SvoLampLight beside = svo_lamp_light(site.reader, core_cell(2, 0, 0));
    assert_true(svo_lamp_channel(beside, 0) > 5 * svo_lamp_channel(beside, 2));

    float open = red_at(&site, -6, 0, 0);
    edit(&site, test_box(-3, -9, -9, -2, 9, 9), TEST_GLASS);
    assert_true(red_at(&site, -6, 0, 0) == open);
    edit(&site, test_box(-1, -9, -9, 0, 9, 9), TEST_STONE);
    assert_true(red_at(&site, -2, 0, 0) == 0 && red_at(&site, -2, 2, 1) == 0);
    close_site(&site);
    test_world_destroy(site.world);
}

static void no_lamplight_leaves_a_shell_whose_cells_touch_only_at_edges(void **state) {
    (void)state;
    Site site;
    open_site(&site, test_world_create(test_box(-9, -9, -9, 10, 10, 10)), 64 << 20);
    for (int index = 0; index < 19 * 19 * 19; index++) {
        int steps = abs(index % 19 - 9) + abs(index / 19 % 19 - 9) + abs(index / 361 - 9);
        site.world->grid.cells[index] = steps == 5 ? TEST_STONE : steps == 0 ? TEST_LAMP : CORE_AIR;
    }
    for (int index = 0; index < 19 * 19 * 19; index++) {
        int x = index % 19 - 9, y = index / 19 % 19 - 9, z = index / 361 - 9;
        int steps = abs(x) + abs(y) + abs(z);
        if (steps % 5) assert_int_equal(red_at(&site, x, y, z) > 0, steps < 5);
    }
    close_site(&site);
    test_world_destroy(site.world);
}

static void lamplight_after_edits_is_that_of_a_fresh_tree(void **state) {
    (void)state;
    TestRandom random = {2};
    Site kept, fresh;
    open_site(&kept, test_world_random(&random, core_cell(0, 0, 0), 80), 64 << 20);
    int lit = 0;
    for (int batch = 0; batch < 40; batch++) {
        CoreBox box = core_box_cube(test_random_cell(&random, kept.world->grid.box), batch % 3);
        edit(&kept, box, batch % 2 ? TEST_LAMP : (CoreMaterialId)test_random_int(&random, 0, 1));
        open_site(&fresh, kept.world, 64 << 20);
        TestRandom probes = {3};
        for (int probe = 0; probe < 600; probe++) {
            CoreCell cell = test_random_cell(&probes, kept.world->grid.box);
            SvoLampLight expected = svo_lamp_light(fresh.reader, cell);
            assert_int_equal(svo_lamp_light(kept.reader, cell), expected);
            lit += expected != 0;
        }
        close_site(&fresh);
    }
    assert_true(lit > 500);
    close_site(&kept);
    test_world_destroy(kept.world);
}

// A grid's reader is the grid itself, so a finder can reach the count after it.
typedef struct {
    CoreGrid grid;
    int searches;
} CountedGrid;

static CoreBox find_lamps(void *reader, CoreCell origin, int level) {
    CountedGrid *counted = reader;
    const CoreBox box = core_box_intersect(core_box_cube(origin, level), counted->grid.box);
    CoreBox lamps = {0};
    counted->searches++;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                if (core_grid_get(&counted->grid, core_cell(x, y, z)) == TEST_LAMP)
                    lamps = core_box_join(lamps, core_box_cube(core_cell(x, y, z), 0));
    return lamps;
}

static void distant_objects_take_the_light_of_their_cells_and_search_once(void **state) {
    (void)state;
    TestRandom random = {4};
    Site site = {.world = test_world_create(test_box(-40, -8, -40, 40, 8, 40))};
    CountedGrid counted = {site.world->grid, 0};
    CoreSource source = core_grid_source(&counted.grid, &site.world->palette);
    source.changes = &site.changes;
    source.find_lamps = find_lamps;
    source.has_veins = false;
    site.tree = svo_tree_create(&(SvoTreeOptions){.source = source, .budget = 64 << 20});
    site.reader = svo_reader_create(site.tree);
    int lit = 0;
    for (int batch = 0; batch < 12; batch++) {
        const CoreCell place = test_random_cell(&random, site.world->grid.box);
        edit(&site, core_box_cube(place, batch % 3), batch % 3 == 2 ? TEST_STONE : TEST_LAMP);
        for (int frame = 0; frame < 2; frame++) {
            TestRandom probes = {5};
            counted.searches = 0;
            for (int probe = 0; probe < 1500; probe++) {
                const CoreCell cell = test_random_cell(&probes, site.world->grid.box);
                if (is_opaque(site.world, cell)) continue;
                const SvoLampLight near = svo_lamp_light(site.reader, cell),
                                   far = svo_lamp_light_from_afar(site.reader, cell,
                                                                  1 + probe % SVO_COARSEST_LAMPS);
                for (int channel = 0; channel < 3; channel++) // Their sums differ in order.
                    assert_true(fabsf(svo_lamp_channel(near, channel) -
                                      svo_lamp_channel(far, channel)) < 0.004f);
                lit += far != 0;
            }
            assert_int_equal(counted.searches > 0, frame == 0);
        }
    }
    assert_true(lit > 500);
    close_site(&site);
    test_world_destroy(site.world);
}

static void open_ground_takes_little_memory_and_unused_light_is_dropped(void **state) {
    (void)state;
    Site site;
    const size_t budget = 1 << 20;
    open_site(&site, test_world_create(test_box(0, 0, 0, 1600, 8, 32)), budget);
    for (int x = 0; x < 1600; x += 16) svo_sky_light(site.reader, core_cell(x, 2, 8));
    assert_in_range(svo_tree_usage(site.tree).light_bytes, 1, 100 * 400);
    edit(&site, test_box(0, 7, 0, 1600, 8, 32), TEST_STONE);
    for (int x = 0; x < 1600; x += 16) {
        assert_true(svo_sky_light(site.reader, core_cell(x, 2, 8)) < 1);
        assert_false(site.reader->starved);
        svo_reader_rest(site.reader);
        svo_tree_tidy(site.tree);
        assert_in_range(svo_tree_usage(site.tree).light_bytes, 1, budget / 8);
    }
    close_site(&site);
    test_world_destroy(site.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(daylight_spreads_as_a_search_finds_and_follows_edits),
        cmocka_unit_test(a_roof_far_overhead_shades_until_it_is_taken_away),
        cmocka_unit_test(a_high_roof_shades_a_shaft_but_not_open_ground),
        cmocka_unit_test(a_window_far_to_one_side_of_a_high_hall_lets_the_sky_in),
        cmocka_unit_test(coarse_cells_are_under_the_sky_as_their_columns_say),
        cmocka_unit_test(a_lamp_fades_with_distance_and_casts_shadows),
        cmocka_unit_test(no_lamplight_leaves_a_shell_whose_cells_touch_only_at_edges),
        cmocka_unit_test(lamplight_after_edits_is_that_of_a_fresh_tree),
        cmocka_unit_test(distant_objects_take_the_light_of_their_cells_and_search_once),
        cmocka_unit_test(open_ground_takes_little_memory_and_unused_light_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
