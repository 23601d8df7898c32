// The search for spawns, against asking every cell.
#include "gdl/landscape/spawns.h"
#include "tests/support/land.h"

#include <stdlib.h>

typedef struct {
    GdlSpawnFinder *finder;
    CoreBox box;
    CoreCell last;
    int count, most;
    uint64_t sum; // Of a hash of each cell.
} Tally;

static uint64_t hash_cell(CoreCell cell) {
    return core_mix64(core_mix64(core_mix64((uint32_t)cell.x) + (uint32_t)cell.y) +
                      (uint32_t)cell.z);
}

static bool add_spawn(void *context, CoreCell cell, const GdlLand *spawn) {
    Tally *tally = context;
    assert_true(core_box_contains(tally->box, cell));
    assert_true(core_box_contains(gdl_spawn_extent(tally->finder), cell));
    assert_string_equal(spawn->spawn_name, "Coin");
    tally->sum += hash_cell(cell);
    tally->last = cell;
    return ++tally->count != tally->most;
}

// Closes the land.
static Tally compare(TestLand *land, CoreBox box) {
    Tally found = {gdl_spawn_finder_create(land->landscape), .box = box};
    assert_non_null(found.finder);
    Tally asked = found, first = found;
    gdl_find_spawns(found.finder, box, add_spawn, &found);
    for (int32_t z = box.low.z; z < box.high.z; z++)
        for (int32_t y = box.low.y; y < box.high.y; y++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                const GdlLand *spawn = gdl_spawn_at(found.finder, core_cell(x, y, z));
                if (spawn) add_spawn(&asked, core_cell(x, y, z), spawn);
            }
    assert_int_equal(found.count, asked.count);
    assert_int_equal(found.sum, asked.sum);
    first.most = 1;
    gdl_find_spawns(found.finder, box, add_spawn, &first);
    assert_int_equal(first.count, found.count > 0);
    gdl_spawn_finder_destroy(found.finder);
    test_land_close(land);
    return found;
}

static Tally spawns_of(const char *landscape) {
    return compare(test_land_open("Landscape L = %s", landscape),
                   (CoreBox){core_cell(-16, -8, -16), core_cell(16, 8, 16)});
}

static void test_known_answers(void **state) {
    (void)state;
    Tally one = spawns_of("Box((-3, 2, 5) (-3, 2, 5) Item(Coin) Voxel(Rock))");
    assert_int_equal(one.count, 1);
    assert_true(core_cell_equal(one.last, core_cell(-3, 2, 5)));
    assert_int_equal(spawns_of("Voxel(Rock)").count, 0);
    assert_int_equal(spawns_of("Heightmap(Noise(20, 5) Voxel(Rock) Heightmap("
                               "Offset(0, 1, 0) Noise(20, 5) Item(Coin) AirVoxel))")
                         .count,
                     32 * 32);
    Tally herd = spawns_of("Scatter(Plane 2.5 4 1 Item(Coin))");
    assert_int_equal(herd.count, 8 * 8);
    assert_int_equal(herd.last.y, 3);
    assert_int_equal(spawns_of("Scatter(Plane 0 4 1 Where(Plane 1 2, 3) Item(Coin))").count, 0);
    assert_int_equal(spawns_of("Sea(1 Voxel(Water) Scatter(Plane 0 4 1 Item(Coin)))").count, 0);
    assert_int_equal(spawns_of("Over(Scatter(Plane 0 4 1 Item(Coin))"
                               " Box((0, 0, -99) (99, 0, 99) Voxel(Rock) AirVoxel))")
                         .count,
                     4 * 8);
    assert_int_equal(
        spawns_of("Scatter(Plane 0 4 1 Box((0, 1, 0) (0, 3, 0) Item(Coin) AirVoxel))").count,
        3 * 8 * 8);
}

static void test_random_landscapes(void **state) {
    (void)state;
    static const CoreCell centres[] = {{{0, 0, 0}}, {{-(1 << 30) + 99, 1 << 24, 1000000000}}};
    TestRandom random = {4};
    TestLandText *text = malloc(sizeof *text);
    assert_non_null(text);
    int with_spawns = 0;
    for (int round = 0; round < test_trials(300); round++) {
        CoreCell centre = centres[round % 2];
        text->length = 0;
        test_land_write_random(text, &random, centre);
        // Most have no spawn of their own.
        for (char *at = text->text; (at = strstr(at, "Voxel(Rock)"));)
            memcpy(at, "Item(Coin) ", 11);
        TestLand *land = test_land_try(text->text, (uint64_t)round, core_simd_best());
        CoreBox box = {core_cell(centre.x - 9, centre.y - 12, centre.z - 10),
                       core_cell(centre.x + 10, centre.y + 12, centre.z + 7)};
        if (land->landscape)
            with_spawns += compare(land, box).count > 0;
        else
            test_land_close(land);
    }
    assert_true(with_spawns > test_trials(100));
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_known_answers),
        cmocka_unit_test(test_random_landscapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
