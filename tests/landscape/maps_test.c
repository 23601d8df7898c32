// Known answers for every form of map.
#include "tests/support/land.h"

// The first y that is not below the height map.
static int32_t top_of(const char *map, int32_t x, int32_t z) {
    TestLand *land = test_land_open("Landscape L = Heightmap(%s Voxel(Rock) AirVoxel)", map);
    int32_t under = CORE_WORLD_MIN, above = CORE_WORLD_MAX;
    while (above - under > 1) {
        int32_t middle = under + (above - under) / 2;
        *(test_land_at(land, x, middle, z) == TEST_ROCK ? &under : &above) = middle;
    }
    test_land_close(land);
    return above;
}

static bool volume_is(const char *map, int value, int32_t x, int32_t y, int32_t z) {
    TestLand *land = test_land_open("Landscape L = Volumemap(%s (%d, %d, Voxel(Rock)) AirVoxel)",
                                    map, value, value);
    bool matches = test_land_at(land, x, y, z) == TEST_ROCK;
    test_land_close(land);
    return matches;
}

static void constant_heights_are_exact(void **state) {
    (void)state;
    static const struct {
        const char *map;
        int32_t top;
    } cases[] = {
        {"Plane 0", 0},
        {"Plane 0.001", 1},
        {"Plane -2.5", -2},
        {"Plane 1000000001", 1000000001},
        {"Constant -1000000001", -1000000001},
        {"Noise(0, 50)", 0},
        {"Noise(10, 0, 50)", 0},
        {"Noise(10, 0)", 0},
        {"Add(Plane 3 Plane 4 Plane -1)", 6},
        {"Multiply(Plane 3 Plane -4)", -12},
        {"Min(Plane 3 Plane -4 Plane 9)", -4},
        {"Max(Plane 3 Plane -4 Plane 9)", 9},
        {"Max(Plane 1000000001 Offset(0, 999999990, 0) Noise(30, 10))", 1000000001},
        {"Ridge(Plane 7)", -7},
        {"Ridge(Plane -7)", -7},
        {"Offset(50, 5, -20) Plane 1", 6},
        {"Curve(Plane -5 (0, 10) (4, 30) (8, 0))", 10},
        {"Curve(Plane 1 (0, 10) (4, 30) (8, 0))", 15},
        {"Curve(Plane 6 (0, 10) (4, 30) (8, 0))", 15},
        {"Curve(Plane 99 (0, 10) (4, 30) (8, 0))", 0},
        {"Curve(Noise(9, 1) (3, 8))", 8},
        {"Slope(Plane 12)", 0},
        {"Add(Noise(9, 40) Multiply(Plane -1 Noise(9, 40)))", 0},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        if (top_of(cases[i].map, 17, -5) != cases[i].top) fail_msg("%s", cases[i].map);
}

#define A "Noise(37, 1000)"
#define B "Noise(11, 23, 1000)"

// Tops are rounded up, so each is within 1 of its map's value.
static void forms_combine_the_values_of_their_operands(void **state) {
    (void)state;
    for (int32_t x = -50, z = 31; x < 50; x += 13, z -= 17) {
        int32_t a = top_of(A, x, z), b = top_of(B, x, z);
        assert_close(top_of("Add(" A B ")", x, z), a + b, 1);
        assert_close(top_of("Multiply(" A B " Plane 0.001)", x, z), a * b / 1000.0, 3);
        assert_int_equal(top_of("Min(" A B ")", x, z), core_min(a, b));
        assert_int_equal(top_of("Max(" A B ")", x, z), core_max(a, b));
        assert_close(top_of("Ridge(" A ")", x, z), -fabs((double)a), 1);
        assert_close(top_of("Curve(" A " (0, 7) (500, 257))", x, z),
                     7 + core_clamp(a, 0, 500) / 2.0, 1);
        assert_close(top_of("Noise(37, 500)", x, z), a / 2.0, 1);
        assert_int_equal(top_of("Noise(37, 37, 1000)", x, z), a);
        assert_int_equal(top_of("Noise(-37, 1000)", -x, -z), a);
        double across = top_of(A, x + 1, z) - a, along = top_of(A, x, z + 1) - a;
        assert_close(top_of("Slope(" A ")", x, z), sqrt(across * across + along * along), 2.5);
    }
}

static void offsets_move_and_raise_height_maps(void **state) {
    (void)state;
    int32_t top = top_of(A, 3, 4);
    assert_int_equal(top_of("Offset(100, 7, -30) " A, 103, -26), top + 7);
    assert_int_equal(top_of("Offset(0.5, 0, 0) Offset(1.5, -2, 1) " A, 5, 5), top - 2);
    assert_int_equal(top_of("Offset(1000000000, 1000000000, 0) " A, 1000000003, 4),
                     top + 1000000000);
}

static void volume_maps_read_height_maps(void **state) {
    (void)state;
    assert_true(volume_is("Depth(Plane 10)", 7, 5, 3, 5));
    assert_false(volume_is("Depth(Plane 10)", 7, 5, 4, 5));
    assert_true(volume_is("Depth(Plane 1000000001)", 1, 0, 1000000000, 0));
    assert_true(volume_is("Offset(9, 2, 9) Depth(Plane 10)", 7, 5, 5, 5));
    assert_true(volume_is("Offset(9, 2, 9) Column(Plane 10)", 10, 5, -500, 5));
    assert_true(volume_is("Multiply(Depth(Plane 0) Depth(Plane 1))", 12, 0, -3, 0));
    assert_true(volume_is("Ridge(Depth(Plane 0))", -3, 0, 3, 0));
    assert_true(volume_is("Noise(4, 0, 4, 9)", 0, 1, 2, 3));
}

static void offsets_move_volume_maps(void **state) {
    (void)state;
    const char *ranges = "(0, 1, Voxel(Rock)) AirVoxel)";
    TestLand *still = test_land_open("Landscape L = Volumemap(Noise(3, 1) %s", ranges);
    TestLand *moved =
        test_land_open("Landscape L = Volumemap(Offset(5, -1000000000, 7) Noise(3, 1) %s", ranges);
    int rock = 0;
    for (int32_t i = 0; i < 60; i++) {
        int32_t color = test_land_at(still, i, 2 * i, -i);
        assert_int_equal(test_land_at(moved, i + 5, 2 * i - 1000000000, 7 - i), color);
        rock += color == TEST_ROCK;
    }
    assert_in_range(rock, 15, 45);
    test_land_close(still);
    test_land_close(moved);
}

// Of 40 noises, in one list or in lists of ten.
static TestLand *open_greatest(const char *frame, bool is_nested) {
    TestLandText map = {0};
    for (int i = 0; i < 40; i++) {
        bool starts_list = is_nested && i % 10 == 0, ends_list = is_nested && i % 10 == 9;
        test_land_write(&map, "%sNoise(%d, 9)%s ", starts_list ? "Max(" : "", 20 + i,
                        ends_list ? ")" : "");
    }
    bool is_volume = strcmp(frame, "Volumemap") == 0;
    return test_land_open("Landscape L = %s(Max(%s) %s AirVoxel)", frame, map.text,
                          is_volume ? "(7, 9, Voxel(Rock))" : "Voxel(Rock)");
}

static void long_lists_have_the_values_of_short_ones(void **state) {
    (void)state;
    static const char *const frames[] = {"Heightmap", "Volumemap"};
    for (size_t i = 0; i < CORE_COUNT(frames); i++) {
        TestLand *flat = open_greatest(frames[i], false), *nested = open_greatest(frames[i], true);
        int rock = 0;
        for (int32_t x = 0; x < 60; x++) {
            int32_t color = test_land_at(nested, 7 * x, 6 + x % 4, -x);
            assert_int_equal(test_land_at(flat, 7 * x, 6 + x % 4, -x), color);
            rock += color == TEST_ROCK;
        }
        assert_in_range(rock, 5, 55);
        test_land_close(flat);
        test_land_close(nested);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constant_heights_are_exact),
        cmocka_unit_test(forms_combine_the_values_of_their_operands),
        cmocka_unit_test(offsets_move_and_raise_height_maps),
        cmocka_unit_test(volume_maps_read_height_maps),
        cmocka_unit_test(offsets_move_volume_maps),
        cmocka_unit_test(long_lists_have_the_values_of_short_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
