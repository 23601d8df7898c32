#include "gdl/landscape/density.h"
#include "tests/support/land.h"

#include <stdlib.h>

#define HILLS "Heightmap H = Noise(30, 9)\n"
#define HILL(below, above) "Heightmap(Heightmap(H) " below " " above ")"

static double crossing(const TestLand *land, CoreCell inside, CoreCell outside) {
    CoreDensity density = gdl_landscape_density(land->landscape);
    void *reader = density.type->open_reader(density.self);
    double share = density.type->crossing(reader, inside, outside);
    density.type->close_reader(reader);
    return share;
}

static int32_t top_cell(TestLand *land, int32_t x, int32_t z) {
    int32_t y = 1000;
    while (land->source.type->cell(land->reader, core_cell(x, y, z)) == CORE_AIR) y--;
    return y;
}

// The twin reads the height from cells alone, in a landscape a hundred times as tall.
static void the_surface_is_the_height_map_however_it_is_written(void **state) {
    (void)state;
    const char *const forms[] = {
        HILL("Voxel(Rock)", "AirVoxel"),
        "Heightmap(Offset(0, -0.4, 0) Heightmap(H) Voxel(Rock) " HILL("Voxel(Grass)",
                                                                      "AirVoxel") ")",
        "Over(Heightmap(Offset(0, -0.7, 0) Heightmap(H) Voxel(Rock) AirVoxel) " HILL(
            "Voxel(Grass)", "AirVoxel") ")",
        HILL("Areamap(Noise(3, 1) (0, 1, Voxel(Sand)) Voxel(Dirt))", "AirVoxel"),
        "Volumemap(Depth(Heightmap(H)) (0, 0.3, Voxel(Grass)) (0.3, 999, Voxel(Rock)) AirVoxel)",
    };
    TestLand *tall = test_land_open("Landscape L = Heightmap(Noise(30, 900) Voxel(Rock) AirVoxel)");
    for (size_t i = 0; i < CORE_COUNT(forms); i++) {
        TestLand *land = test_land_open(HILLS "Landscape L = %s", forms[i]);
        for (int32_t x = 1; x < 40; x++) {
            int32_t y = top_cell(land, x, 7);
            assert_close(y + crossing(land, core_cell(x, y, 7), core_cell(x, y + 1, 7)),
                         (top_cell(tall, x, 7) + 0.5) / 100, 0.0051);
        }
        test_land_close(land);
    }
    test_land_close(tall);
}

static void what_has_only_cells_is_crossed_half_way(void **state) {
    (void)state;
    const char *const forms[] = {
        "Heightmap(Plane 1 Voxel(Rock) AirVoxel)",
        "Heightmap(Plane 0.2 Voxel(Rock) AirVoxel)",
        "Box((0, 0, 0) (0, 0, 0) Voxel(Rock) AirVoxel)",
        "Model(\"any.vox\" (0, -1, 0) AirVoxel)",
        // As after an edit: the landscape has no surface between these cells.
        "Heightmap(Add(Plane 30 Noise(30, 9)) Voxel(Rock) AirVoxel)",
        "Heightmap(Add(Plane -30 Noise(30, 9)) Voxel(Rock) AirVoxel)",
    };
    for (size_t i = 0; i < CORE_COUNT(forms); i++) {
        TestLand *land = test_land_open("Landscape L = %s", forms[i]);
        assert_close(crossing(land, core_cell(0, 0, 0), core_cell(0, 1, 0)), 0.5, 0);
        test_land_close(land);
    }
}

static void a_hollow_sphere_is_crossed_from_either_side(void **state) {
    (void)state;
    TestLand *land = test_land_open(
        "Landscape L = Sphere((0, 0, 0) 3.25 AirVoxel Sphere((0, 0, 0) 9.5 Voxel(Rock) AirVoxel))");
    assert_close(crossing(land, core_cell(4, 0, 0), core_cell(3, 0, 0)), 0.75, 1e-9);
    assert_close(crossing(land, core_cell(0, 0, -8), core_cell(0, 0, -12)), 0.375, 1e-9);
    test_land_close(land);
}

static CoreLine random_line(TestRandom *random, CoreCell centre) {
    CoreLine line;
    for (int axis = 0; axis < 3; axis++)
        line.inside.at[axis] = centre.at[axis] + test_random_int(random, -20, 20);
    line.outside = line.inside;
    line.outside.at[test_random_int(random, 0, 2)] += test_random_int(random, -16, 16);
    return line;
}

static void lines_in_a_batch_cross_where_they_do_alone(void **state) {
    (void)state;
    TestRandom random = {1};
    int crossed = 0;
    for (int round = 0; round < 100; round++) {
        CoreCell centre = core_cell(round % 2 * 1000000000, 0, round % 3 * -64000);
        TestLandText *text = calloc(1, sizeof *text);
        test_land_write_random(text, &random, centre);
        TestLand *land = test_land_open("%s", text->text);
        CoreDensity density = gdl_landscape_density(land->landscape);
        void *together = density.type->open_reader(density.self),
             *alone = density.type->open_reader(density.self);
        for (int count = CORE_DENSITY_BATCH; count > 0; count -= 9) {
            CoreLine lines[CORE_DENSITY_BATCH];
            double shares[CORE_DENSITY_BATCH];
            for (int i = 0; i < count; i++) lines[i] = random_line(&random, centre);
            density.type->crossings(together, lines, count, shares);
            for (int i = 0; i < count; i++) {
                assert_close(shares[i],
                             density.type->crossing(alone, lines[i].inside, lines[i].outside), 0);
                crossed += shares[i] != 0.5;
            }
        }
        density.type->close_reader(together);
        density.type->close_reader(alone);
        test_land_close(land);
        free(text);
    }
    assert_true(crossed > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_surface_is_the_height_map_however_it_is_written),
        cmocka_unit_test(what_has_only_cells_is_crossed_half_way),
        cmocka_unit_test(lines_in_a_batch_cross_where_they_do_alone),
        cmocka_unit_test(a_hollow_sphere_is_crossed_from_either_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
