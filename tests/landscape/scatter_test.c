#include "tests/support/land.h"

#define PEG "Box((0, 0, 0) (0, 0, 0) Voxel(Leaf) AirVoxel)"

enum { SIDE = 160 };

// Of the cells of a square from the origin, at one height.
static int count(TestLand *land, int32_t side, int32_t y, int32_t color) {
    int found = 0;
    for (int32_t i = 0; i < side * side; i++) {
        CoreCell cell = core_cell(i % side, y, i / side);
        found += test_land_color(land, land->source.type->cell(land->reader, cell)) == color;
    }
    return found;
}

static void each_square_has_one_site(void **state) {
    (void)state;
    TestLand *land = test_land_open("Landscape L = Scatter(Plane 2.5 5 1 " PEG ")");
    unsigned places = 0;
    for (int32_t square = -100; square < 100; square++) {
        int pegs = 0;
        for (int32_t i = 0; i < 25; i++) {
            if (test_land_at(land, square * 5 + i % 5, 3, -5 + i / 5) != TEST_LEAF) continue;
            pegs++;
            places |= 1U << i;
        }
        assert_int_equal(pegs, 1);
    }
    assert_int_equal(places, (1U << 25) - 1);
    assert_int_equal(count(land, SIDE, 2, TEST_LEAF) + count(land, SIDE, 4, TEST_LEAF), 0);
    test_land_close(land);
}

static void chance_and_things_are_drawn_evenly(void **state) {
    (void)state;
    TestLand *land = test_land_open("Landscape L = Scatter(Plane 0 2 0.3 " PEG " Item(Coin)"
                                    "Box((0, 0, 0) (0, 0, 0) Voxel(Sand) AirVoxel))");
    assert_close(count(land, SIDE, 0, TEST_LEAF), 640, 80);
    assert_close(count(land, SIDE, 0, TEST_SAND), 640, 80);
    test_land_close(land);
    land = test_land_open("Landscape L = Scatter(Plane 0 1 0 " PEG ")");
    assert_int_equal(count(land, SIDE, 0, TEST_LEAF), 0);
    test_land_close(land);
}

static void things_stand_on_the_ground_where_conditions_hold(void **state) {
    (void)state;
    TestLand *scattered = test_land_open("Landscape L = Scatter(Noise(20, 9) 1 1 Where(Noise(7, 1) "
                                         "0, 1) Where(Noise(20, 9) -3, 9) " PEG ")");
    TestLand *layered = test_land_open(
        "Landscape L = Heightmap(Noise(20, 9) AirVoxel Heightmap(Offset(0, 1, 0) Noise(20, 9)"
        "Areamap(Noise(7, 1) (0, 1, Areamap(Noise(20, 9) (-3, 9, Voxel(Leaf)) AirVoxel)) AirVoxel)"
        "AirVoxel))");
    for (int32_t x = 0; x < 60; x++)
        for (int32_t y = -9; y <= 9; y++)
            assert_int_equal(test_land_at(scattered, x, y, x), test_land_at(layered, x, y, x));
    assert_true(count(scattered, SIDE, 2, TEST_LEAF) > 100);
    test_land_close(scattered);
    test_land_close(layered);
}

static void things_take_all_four_turns(void **state) {
    (void)state;
    TestLand *land = test_land_open("Landscape L = Scatter(Plane 0 16 1 Over(" PEG
                                    "Box((2, 1, 1) (2, 1, 1) Voxel(Sand) AirVoxel)))");
    const int32_t arms[][2] = {{2, 1}, {-1, 2}, {-2, -1}, {1, -2}};
    int turns[4] = {0};
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t x = i % SIDE, z = i / SIDE;
        if (!land->source.type->cell(land->reader, core_cell(x, 0, z))) continue;
        for (int turn = 0; turn < 4; turn++)
            turns[turn] += test_land_at(land, x + arms[turn][0], 1, z + arms[turn][1]) == TEST_SAND;
    }
    for (int turn = 0; turn < 4; turn++) assert_close(turns[turn], 25, 13);
    assert_close(turns[0] + turns[1] + turns[2] + turns[3], 101, 1);
    test_land_close(land);
}

static void things_may_be_wider_than_the_spacing(void **state) {
    (void)state;
    TestLand *land = test_land_open(
        "Landscape L = Scatter(Plane 0 1 1 Box((-8, 0, -8) (8, 0, 8) Voxel(Leaf) AirVoxel))");
    assert_int_equal(count(land, 20, 0, TEST_LEAF), 400);
    assert_int_equal(test_land_at(land, CORE_WORLD_MAX, 0, CORE_WORLD_MIN), TEST_LEAF);
    test_land_close(land);
}

static void different_scatters_choose_different_sites(void **state) {
    (void)state;
    TestLand *land =
        test_land_open("Landscape L = Over(Scatter(Plane 0 16 1 " PEG ") Scatter(Plane 0 16 1 "
                       "Box((0, 0, 0) (0, 0, 0) Voxel(Sand) AirVoxel)))");
    assert_in_range(count(land, SIDE, 0, TEST_SAND), 95, 100);
    test_land_close(land);
}

// Of the columns that have a cell at the ground. Closes the land.
static uint64_t hash_sites(TestLand *land) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        if (land->source.type->cell(land->reader, core_cell(i % SIDE, 0, i / SIDE)))
            hash = core_mix64(hash + (uint64_t)i);
    test_land_close(land);
    assert_int_not_equal(hash, 0);
    return hash;
}

static void sites_do_not_depend_on_the_things(void **state) {
    (void)state;
    static const char *const things[] = {
        "Box((0, 0, 0) (0, 0, 0) \"#284\" AirVoxel)",
        "Box((0, 0, 0) (0, 7, 0) Voxel(Water) AirVoxel)",
        "Box((0, 0, 0) (0, 0, 0) Voxel(Sand) Box((1, 1, 1) (1, 1, 1) Item(Coin) AirVoxel))",
        PEG PEG};
    uint64_t sites = hash_sites(test_land_open("Landscape L = Scatter(Plane 0 12 0.5 " PEG ")"));
    for (size_t i = 0; i < CORE_COUNT(things); i++)
        assert_int_equal(
            hash_sites(test_land_open("Landscape L = Scatter(Plane 0 12 0.5 %s)", things[i])),
            sites);
}

static void a_stated_seed_chooses_the_sites_and_is_dealt_to_no_other(void **state) {
    (void)state;
    static const char pair[] =
        "Landscape L = Over(Scatter(Plane 0 16 1 %s " PEG ")"
        "Scatter(Plane 0 16 1 %s Box((0, 0, 0) (0, 0, 0) Voxel(Sand) AirVoxel)))";
    static const char *const seeds[][2] = {
        {"", "Seed(1)"}, {"Seed(2)", ""}, {"Seed(1)", "Seed(1 0)"}, {"Seed(-7 9)", "Seed(-7 9)"}};
    for (size_t i = 0; i < CORE_COUNT(seeds); i++) {
        TestLand *land = test_land_open(pair, seeds[i][0], seeds[i][1]);
        bool is_same = strcmp(seeds[i][0], seeds[i][1]) == 0;
        assert_close(count(land, SIDE, 0, TEST_SAND), is_same ? 0 : 100, is_same ? 0 : 5);
        test_land_close(land);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_square_has_one_site),
        cmocka_unit_test(chance_and_things_are_drawn_evenly),
        cmocka_unit_test(things_stand_on_the_ground_where_conditions_hold),
        cmocka_unit_test(things_take_all_four_turns),
        cmocka_unit_test(things_may_be_wider_than_the_spacing),
        cmocka_unit_test(different_scatters_choose_different_sites),
        cmocka_unit_test(sites_do_not_depend_on_the_things),
        cmocka_unit_test(a_stated_seed_chooses_the_sites_and_is_dealt_to_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
