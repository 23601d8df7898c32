// Known answers for every form of landscape but Scatter.
#include "tests/support/land.h"

typedef struct {
    int32_t x, y, z, color;
} Answer;

static void check(const char *landscape, const Answer *answers, size_t count) {
    TestLand *land = test_land_open("Landscape L = %s", landscape);
    for (const Answer *at = answers; at < answers + count; at++)
        if (test_land_at(land, at->x, at->y, at->z) != at->color)
            fail_msg("(%d, %d, %d) of %s", at->x, at->y, at->z, landscape);
    test_land_close(land);
}

#define CHECK(landscape, ...)                                                                      \
    check(landscape, (Answer[]){__VA_ARGS__}, CORE_COUNT(((Answer[]){__VA_ARGS__})))

enum { FAR = 1000000000 };

static void leaves_fill_the_world(void **state) {
    (void)state;
    CHECK("Voxel(Rock)", {CORE_WORLD_MIN, CORE_WORLD_MAX, 0, TEST_ROCK});
    CHECK("\"#1af\"", {0, 0, 0, 0x11aaff});
    CHECK("\"#123456\"", {0, 0, 0, 0x123456});
    CHECK("AirVoxel", {0, 0, 0, TEST_AIR});
    CHECK("Item(Coin)", {0, 0, 0, TEST_AIR});
    CHECK("Landscape(M) Landscape M = Voxel(Sand)", {0, 0, 0, TEST_SAND});
}

static void a_cell_is_below_when_the_height_is_greater(void **state) {
    (void)state;
    CHECK("Heightmap(Plane 0 Voxel(Rock) Voxel(Sand))", {4, -1, 4, TEST_ROCK},
          {4, 0, 4, TEST_SAND});
}

static void ranges_include_both_ends_and_the_first_wins(void **state) {
    (void)state;
    CHECK("Volumemap(Depth(Plane 0) (2, 4, Voxel(Sand)) (4, 6, Voxel(Dirt)) (9, 8, Voxel(Leaf)) "
          "Voxel(Rock))",
          {0, -1, 0, TEST_ROCK}, {0, -2, 0, TEST_SAND}, {0, -4, 0, TEST_SAND},
          {0, -5, 0, TEST_DIRT}, {0, -6, 0, TEST_DIRT}, {0, -8, 0, TEST_ROCK});
    CHECK("Areamap(Plane 5 (0, 4, Voxel(Sand)) (5, 5, Voxel(Dirt)) (5, 9, Voxel(Leaf)) AirVoxel)",
          {0, 900, 0, TEST_DIRT}, {7, -900, 7, TEST_DIRT});
}

static void an_area_map_tests_the_value_at_each_column(void **state) {
    (void)state;
    TestLand *area =
        test_land_open("Landscape L = Areamap(Noise(9, 5) (-9, 2, AirVoxel) Voxel(Rock))");
    TestLand *height = test_land_open("Landscape L = Heightmap(Noise(9, 5) Voxel(Rock) AirVoxel)");
    for (int32_t x = 0; x < 100; x++)
        assert_int_equal(test_land_at(area, x, x * 1000, 3), test_land_at(height, x, 2, 3));
    test_land_close(area);
    test_land_close(height);
}

static void long_lists_of_ranges_keep_their_order(void **state) {
    (void)state;
    TestLandText text = {0};
    for (int i = 1; i <= 300; i++) test_land_write(&text, "(0, %d, \"#%06x\")", i, i);
    TestLand *land =
        test_land_open("Landscape L = Volumemap(Depth(Plane 0) %s AirVoxel)", text.text);
    for (int i = 1; i <= 301; i++)
        assert_int_equal(test_land_at(land, 0, -i, 0), i <= 300 ? i : TEST_AIR);
    test_land_close(land);
}

static void a_box_includes_both_corners(void **state) {
    (void)state;
    CHECK("Box((3, -2, 5) (-1, 2, 5) Voxel(Rock) Voxel(Sand))", {-1, -2, 5, TEST_ROCK},
          {3, 2, 5, TEST_ROCK}, {4, 2, 5, TEST_SAND}, {-2, 0, 5, TEST_SAND}, {0, 3, 5, TEST_SAND},
          {0, 0, 4, TEST_SAND});
    CHECK("Box((-0.5, 0, 0) (1.5, 0, 0) Voxel(Rock) AirVoxel)", {-1, 0, 0, TEST_AIR},
          {0, 0, 0, TEST_ROCK}, {1, 0, 0, TEST_ROCK}, {2, 0, 0, TEST_AIR});
    CHECK("Box((1000000001, 0, 0) (1000000001, 0, 0) Voxel(Rock) AirVoxel)", {FAR, 0, 0, TEST_AIR},
          {FAR + 1, 0, 0, TEST_ROCK}, {FAR + 2, 0, 0, TEST_AIR});
}

static void a_sphere_includes_its_surface(void **state) {
    (void)state;
    CHECK("Sphere((0, 1000000001, 0) 5 Voxel(Rock) AirVoxel)", {3, FAR + 5, 0, TEST_ROCK},
          {3, FAR + 5, 1, TEST_AIR}, {0, FAR - 4, 0, TEST_ROCK}, {0, FAR - 5, 0, TEST_AIR});
    CHECK("Sphere((1, 2, 3) 0 Voxel(Rock) AirVoxel)", {1, 2, 3, TEST_ROCK}, {1, 2, 4, TEST_AIR});
    CHECK("Sphere((0, -1000000000, 0) 1000000000 Voxel(Rock) AirVoxel)", {0, 0, 0, TEST_ROCK},
          {0, 1, 0, TEST_AIR}, {900, -1, 0, TEST_ROCK});
}

static void a_model_shows_the_landscape_through_its_air(void **state) {
    (void)state;
    CHECK("Model(\"m.vox\" (-1, 15, 1000000000) Voxel(Water))", {-1, 15, FAR, TEST_ROCK},
          {1, 15, FAR + 3, TEST_SAND}, {0, 16, FAR + 1, TEST_WATER}, {2, 15, FAR, TEST_WATER},
          {1, 16, FAR + 3, TEST_ROCK});
}

static void an_offset_moves_a_whole_landscape(void **state) {
    (void)state;
    CHECK("Offset(10, 20, 30) Box((0, 0, 0) (0, 0, 0) Voxel(Sand) Sea(-5 Voxel(Water) "
          "Heightmap(Plane -9 Areamap(Plane 1 (1, 1, Voxel(Rock)) Voxel(Dirt)) AirVoxel)))",
          {10, 20, 30, TEST_SAND}, {0, 15, 0, TEST_AIR}, {0, 14, 0, TEST_WATER},
          {0, 11, 0, TEST_WATER}, {0, 10, 0, TEST_ROCK});
}

static void over_takes_the_first_that_is_not_air(void **state) {
    (void)state;
    CHECK("Over(Item(Coin) Heightmap(Plane 0 Voxel(Rock) AirVoxel) "
          "Heightmap(Plane 2 Voxel(Sand) AirVoxel))",
          {0, -1, 0, TEST_ROCK}, {0, 1, 0, TEST_SAND}, {0, 2, 0, TEST_AIR});
}

static void a_sea_fills_the_air_under_its_level(void **state) {
    (void)state;
    CHECK("Sea(3 Voxel(Water) Box((0, 0, 0) (0, 9, 0) Voxel(Rock) AirVoxel))", {0, 1, 0, TEST_ROCK},
          {1, 2, 0, TEST_WATER}, {1, 3, 0, TEST_AIR}, {0, -FAR, 0, TEST_WATER});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_fill_the_world),
        cmocka_unit_test(a_cell_is_below_when_the_height_is_greater),
        cmocka_unit_test(ranges_include_both_ends_and_the_first_wins),
        cmocka_unit_test(an_area_map_tests_the_value_at_each_column),
        cmocka_unit_test(long_lists_of_ranges_keep_their_order),
        cmocka_unit_test(a_box_includes_both_corners),
        cmocka_unit_test(a_sphere_includes_its_surface),
        cmocka_unit_test(a_model_shows_the_landscape_through_its_air),
        cmocka_unit_test(an_offset_moves_a_whole_landscape),
        cmocka_unit_test(over_takes_the_first_that_is_not_air),
        cmocka_unit_test(a_sea_fills_the_air_under_its_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
