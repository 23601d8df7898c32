// From above, each level of detail shows what full detail shows, in about the same shares.
#include "tests/support/land.h"

#define HILLS "Heightmap H = Add(Noise(900, 60) Noise(128, 12) Noise(16, 2))\n"
#define GROUND                                                                                     \
    "Landscape Caves = Volumemap(Noise(11, 1) (0.1, 1, AirVoxel) Voxel(Rock))\n"                   \
    "Landscape Ground = Heightmap(Heightmap(H) Heightmap(Offset(0, -1, 0) Heightmap(H)"            \
    "  Heightmap(Offset(0, -4, 0) Heightmap(H) Landscape(Caves) Voxel(Dirt)) Voxel(Grass))"        \
    "  AirVoxel)\n"
#define TREE "Box((0, 0, 0) (0, 5, 0) Voxel(Dirt) Sphere((0, 7, 0) 3 Voxel(Leaf) AirVoxel))"

enum { COLUMNS = CORE_BLOCK_SIDE * CORE_BLOCK_SIDE, FOOTPRINTS = 12, SKY = 128 };

typedef struct {
    int32_t color;
    int32_t top; // Of the highest cell.
} Column;

static void look_down(TestLand *land, CoreCell origin, int detail, Column columns[COLUMNS]) {
    bool is_found[COLUMNS] = {0};
    origin.y = SKY;
    origin = core_cell_align(origin, CORE_BLOCK_LEVEL + detail);
    for (int left = COLUMNS; left > 0; origin.y -= CORE_BLOCK_SIDE << detail) {
        CoreBlock block;
        test_land_block(land, origin, detail, &block);
        for (int i = CORE_BLOCK_CELLS - 1; i >= 0; i--) {
            if (!block.cells[i] || is_found[i % COLUMNS]) continue;
            is_found[i % COLUMNS] = true;
            columns[i % COLUMNS] = (Column){test_land_color(land, block.cells[i]),
                                            test_block_cell(origin, detail, i).y + (1 << detail)};
            left--;
        }
    }
}

static Column true_column(TestLand *land, CoreCell cell) {
    for (cell.y = SKY;; cell.y--) {
        CoreCell origin = core_cell_align(cell, CORE_BLOCK_LEVEL);
        CoreBox box = test_land_bound(land, origin, CORE_BLOCK_LEVEL, 0).box;
        for (cell.y = box.high.y - 1; cell.y >= box.low.y; cell.y--) {
            CoreMaterialId material = land->source.type->cell(land->reader, cell);
            if (material) return (Column){test_land_color(land, material), cell.y + 1};
        }
        cell.y = origin.y;
    }
}

typedef struct {
    double share, true_share; // Of the colour.
    double excess;            // How far tops stand above the true ones on average, in coarse cells.
    double spikes;            // The share of columns that stand above all four neighbours.
} View;

static View measure(TestLand *land, int detail, int32_t color) {
    View view = {0};
    const int stride = 5, half = (1 << detail) / 2;
    double compared = 0;
    for (int i = 0; i < FOOTPRINTS; i++) {
        CoreCell origin =
            core_cell_align(core_cell(70001 * i, 0, -30011 * i), CORE_BLOCK_LEVEL + detail);
        Column columns[COLUMNS];
        look_down(land, origin, detail, columns);
        for (int c = CORE_BLOCK_SIDE + 1; c < COLUMNS - CORE_BLOCK_SIDE; c += stride) {
            CoreCell cell = test_block_cell(origin, detail, c);
            Column truth = true_column(land, core_cell(cell.x + half, 0, cell.z + half));
            compared++;
            view.share += columns[c].color == color;
            view.true_share += truth.color == color;
            view.excess += ldexp(columns[c].top - truth.top, -detail);
            view.spikes +=
                columns[c].top > core_max(core_max(columns[c - 1].top, columns[c + 1].top),
                                          core_max(columns[c - CORE_BLOCK_SIDE].top,
                                                   columns[c + CORE_BLOCK_SIDE].top));
        }
    }
    return (View){view.share / compared, view.true_share / compared, view.excess / compared,
                  view.spikes / compared};
}

static void check_share(const char *text, int32_t color, double least, double tolerance) {
    TestLand *land = test_land_open("%s", text);
    for (int detail = 1; detail <= 10; detail += 1 + detail / 4) {
        View view = measure(land, detail, color);
        if (view.true_share < least || fabs(view.share - view.true_share) > tolerance ||
            (detail <= 4 && fabs(view.excess) > 0.6))
            fail_msg("detail %d shows %.2f for %.2f, %.2f cells too high, in\n%s", detail,
                     view.share, view.true_share, view.excess, text);
    }
    test_land_close(land);
}

static void grass_stays_green_however_its_layers_nest(void **state) {
    (void)state;
    check_share(HILLS GROUND "Landscape L = Landscape(Ground)", TEST_GRASS, 1, 0);
    check_share(HILLS "Landscape L = Heightmap(Offset(0, -1, 0) Heightmap(H) Voxel(Dirt)"
                      "Heightmap(Heightmap(H) Voxel(Grass)"
                      "Heightmap(Offset(0, 1, 0) Heightmap(H) Item(Coin) AirVoxel)))",
                TEST_GRASS, 1, 0);
    check_share(HILLS "Landscape L = Over(Heightmap(Heightmap(H) Voxel(Dirt) AirVoxel)"
                      "Heightmap(Add(Plane 1 Heightmap(H)) Voxel(Grass) AirVoxel))",
                TEST_GRASS, 1, 0);
    check_share(
        "Landscape L = Heightmap(Plane 4 Voxel(Dirt) Heightmap(Plane 5 Voxel(Grass) AirVoxel))",
        TEST_GRASS, 1, 0);
}

static void grass_stays_green_on_soil_of_varying_depth(void **state) {
    (void)state;
    check_share(HILLS GROUND
                "Landscape L = Heightmap(Add(Heightmap(H) Noise(30, 2) Plane -3) Landscape(Caves)"
                "Heightmap(Heightmap(H) Voxel(Grass) AirVoxel))",
                TEST_GRASS, 1, 0);
}

static void grass_stays_green_on_volume_maps(void **state) {
    (void)state;
    check_share(HILLS
                "Landscape L = Volumemap(Add(Depth(Heightmap(H)) Noise(40, 6))"
                "(0, 1.5, Voxel(Grass)) (1.5, 4, Voxel(Dirt)) (4, 99999999, Voxel(Rock)) AirVoxel)",
                TEST_GRASS, 0.9, 0.06);
    check_share(HILLS "Landscape L = Volumemap(Multiply(Constant -0.1 Depth(Heightmap(H)))"
                      "(0, 99999999, AirVoxel) (-0.1, 0, Voxel(Grass)) Voxel(Rock))",
                TEST_GRASS, 0.9, 0.02);
}

static void height_layers_follow_a_volume_surface(void **state) {
    (void)state;
    check_share(HILLS GROUND
                "Landscape L = Volumemap(Add(Depth(Heightmap(H)) Noise(40, 1)) (0, 99999999,"
                "Heightmap(Offset(0, -3, 0) Heightmap(H) Landscape(Caves) Voxel(Grass))) AirVoxel)",
                TEST_GRASS, 1, 0);
}

static void bands_of_height_keep_their_place(void **state) {
    (void)state;
    check_share(HILLS
                "Landscape L = Heightmap(Heightmap(H) Heightmap(Plane 5 Voxel(Sand) Voxel(Grass))"
                "AirVoxel)",
                TEST_SAND, 0.2, 0);
}

static void coasts_keep_their_place(void **state) {
    (void)state;
    check_share(HILLS GROUND "Landscape L = Sea(0 Voxel(Water) Landscape(Ground))", TEST_WATER, 0.2,
                0);
    check_share(HILLS GROUND "Landscape L = Sea(11 Voxel(Water) Landscape(Ground))", TEST_GRASS,
                0.1, 0);
    check_share(HILLS "Landscape L = Heightmap(Heightmap(H) Voxel(Grass)"
                      "Heightmap(Plane -7 \"#00F\" AirVoxel))",
                TEST_WATER, 0.1, 0);
}

static void a_sea_over_a_level_bed_stays_a_sea(void **state) {
    (void)state;
    static const char *const seas[] = {
        "Landscape L = Sea(0 Voxel(Water) Heightmap(Plane -1 Voxel(Sand) AirVoxel))",
        "Landscape L = Sea(0 Voxel(Water) Heightmap(Plane -30 Voxel(Sand) AirVoxel))",
        "Landscape L = Sea(13 Voxel(Water) Heightmap(Plane 7 Voxel(Sand) AirVoxel))",
        "Landscape L = Heightmap(Plane 0 Heightmap(Plane -6 Voxel(Sand) Voxel(Water)) AirVoxel)",
    };
    for (size_t i = 0; i < CORE_COUNT(seas); i++) check_share(seas[i], TEST_WATER, 1, 0);
}

static void forests_stay_forests(void **state) {
    (void)state;
    check_share(HILLS GROUND "Landscape L = Over(Landscape(Ground) Scatter(Heightmap(H) 7 0.8 " TREE
                             "))",
                TEST_LEAF, 0.25, 0.02);
    check_share(HILLS GROUND "Landscape L = Sea(0 Voxel(Water) Over(Areamap(Noise(50, 1) (0, 1,"
                             "Scatter(Heightmap(H) 5 1 Where(Heightmap(H) 1, 99) " TREE
                             ")) AirVoxel)"
                             "Landscape(Ground)))",
                TEST_LEAF, 0.05, 0.02);
    check_share(HILLS "Landscape L = Over(Volumemap(Add(Depth(Heightmap(H)) Noise(40, 3))"
                      "(0, 99999999, Voxel(Grass)) AirVoxel) Scatter(Heightmap(H) 7 0.8 " TREE "))",
                TEST_LEAF, 0.25, 0.04);
}

#define LAYERED_FOREST                                                                             \
    "Landscape L = Over(Landscape(Ground) Heightmap(Offset(0, 5, 0) Heightmap(H)"                  \
    "  Areamap(Noise(9, 1) (0.8, 1, Voxel(Dirt)) AirVoxel)"                                        \
    "  Heightmap(Offset(0, 7, 0) Heightmap(H) Areamap(Noise(9, 1) (-0.2, 1, Voxel(Leaf)) "         \
    "AirVoxel)"                                                                                    \
    "    AirVoxel)))"

static void forests_made_of_layers_stay_forests(void **state) {
    (void)state;
    check_share(HILLS GROUND LAYERED_FOREST, TEST_LEAF, 0.5, 0.02);
}

static void distant_forests_are_not_spiky(void **state) {
    (void)state;
    const char *forests[] = {"Landscape L = Over(Landscape(Ground) Scatter(Heightmap(H) 9 0.5 " TREE
                             "))",
                             LAYERED_FOREST};
    for (size_t i = 0; i < CORE_COUNT(forests); i++) {
        // Just under the centre of a coarse cell, so that the trees reach it.
        TestLand *land =
            test_land_open("Heightmap H = Add(Plane 9 Noise(99, 0.4))" GROUND "%s", forests[i]);
        View view = measure(land, 5, TEST_LEAF);
        assert_close(view.spikes, 0, 0);
        assert_true(view.share > 0.1);
        test_land_close(land);
    }
}

static void caves_stay_buried_and_keep_their_share(void **state) {
    (void)state;
    TestLand *land = test_land_open(HILLS GROUND "Landscape L = Landscape(Ground)");
    for (int detail = 0; detail <= CORE_MAX_DETAIL; detail += 2) {
        assert_close(measure(land, detail, TEST_ROCK).share, 0, 0);
        int air = 0;
        for (int i = 0; i < FOOTPRINTS; i++) {
            CoreBlock block;
            test_land_block(land, core_cell(i << 22, -(1 << 26), 0), detail, &block);
            for (int cell = 0; cell < CORE_BLOCK_CELLS; cell++) air += !block.cells[cell];
        }
        assert_close((double)air / FOOTPRINTS / CORE_BLOCK_CELLS, 0.41, 0.04);
    }
    test_land_close(land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grass_stays_green_however_its_layers_nest),
        cmocka_unit_test(grass_stays_green_on_soil_of_varying_depth),
        cmocka_unit_test(grass_stays_green_on_volume_maps),
        cmocka_unit_test(height_layers_follow_a_volume_surface),
        cmocka_unit_test(bands_of_height_keep_their_place),
        cmocka_unit_test(coasts_keep_their_place),
        cmocka_unit_test(a_sea_over_a_level_bed_stays_a_sea),
        cmocka_unit_test(forests_stay_forests),
        cmocka_unit_test(forests_made_of_layers_stay_forests),
        cmocka_unit_test(distant_forests_are_not_spiky),
        cmocka_unit_test(caves_stay_buried_and_keep_their_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
