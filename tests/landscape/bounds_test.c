// Bounds are tight where it matters. That they are sound is tested in random_test.c.
#include "tests/support/land.h"

#define HILLS "Heightmap H = Add(Noise(2048, 300) Noise(512, 60) Noise(128, 25) Noise(16, 3))\n"
#define BOX(x0, y0, z0, x1, y1, z1) ((CoreBox){core_cell(x0, y0, z0), core_cell(x1, y1, z1)})

// Of the cube of side 64 at the origin.
static void check_bound(const char *landscape, CoreBox box, int32_t fill) {
    TestLand *land = test_land_open("Landscape L = %s", landscape);
    CoreBound bound = test_land_bound(land, core_cell(0, 0, 0), 6, fill == TEST_AIR ? 0 : 2);
    bool same =
        core_box_is_empty(box) ? core_box_is_empty(bound.box) : core_box_equal(bound.box, box);
    if (!same || test_land_color(land, bound.fill) != fill) fail_msg("%s", landscape);
    test_land_close(land);
}

static void one_box_of_one_material_is_a_fill(void **state) {
    (void)state;
    const CoreBox whole = BOX(0, 0, 0, 64, 64, 64), low = BOX(0, 0, 0, 64, 37, 64);
    check_bound("Heightmap(Plane 37 Voxel(Rock) AirVoxel)", low, TEST_ROCK);
    check_bound("Volumemap(Depth(Plane 37) (1, 999, Voxel(Rock)) AirVoxel)", low, TEST_ROCK);
    check_bound(
        "Sea(37 Voxel(Water) Heightmap(Offset(0, -9, 0) Noise(20, 5) Voxel(Rock) AirVoxel))", low,
        TEST_WATER);
    check_bound(
        "Sea(37 Voxel(Water) Heightmap(Offset(0, 70, 0) Noise(20, 5) Voxel(Rock) AirVoxel))", whole,
        TEST_ROCK);
    check_bound("Heightmap(Noise(20, 50) Voxel(Rock) Voxel(Rock))", whole, TEST_ROCK);
    check_bound("Volumemap(Noise(5, 1) (0, 1, Voxel(Rock)) Voxel(Rock))", whole, TEST_ROCK);
    check_bound("Box((3, 5, -7) (9, 99, 11) Voxel(Sand) AirVoxel)", BOX(3, 5, 0, 10, 64, 12),
                TEST_SAND);
    check_bound("Box((-9, 37, -9) (99, 99, 99) AirVoxel Voxel(Rock))", low, TEST_ROCK);
    check_bound("Sphere((0, 0, 0) 200 Voxel(Rock) AirVoxel)", whole, TEST_ROCK);
    check_bound("Model(\"m.vox\" (63, 1, 1) AirVoxel)", BOX(63, 1, 1, 64, 3, 5), TEST_ROCK);
}

static void shapes_have_tight_boxes(void **state) {
    (void)state;
    check_bound("Sphere((20, 20, -4) 5 Voxel(Rock) AirVoxel)", BOX(17, 17, 0, 24, 24, 2), TEST_AIR);
    check_bound("Sphere((-9, -9, -9) 15 Voxel(Rock) AirVoxel)", (CoreBox){0}, TEST_AIR);
    check_bound("Model(\"m.vox\" (9, 9, 9) AirVoxel)", BOX(9, 9, 9, 12, 11, 13), TEST_AIR);
    check_bound("Areamap(Noise(9, 1) (2, 3, Voxel(Rock)) AirVoxel)", (CoreBox){0}, TEST_AIR);
}

static void a_lone_thing_has_a_tight_box(void **state) {
    (void)state;
    TestLand *land = test_land_open(
        "Landscape L = Scatter(Plane 7 64 1 Box((0, 0, 0) (0, 4, 0) Voxel(Rock) AirVoxel))");
    CoreBox box = test_land_bound(land, core_cell(0, 0, 0), 6, 0).box;
    assert_close(core_box_volume(box), 5, 0);
    assert_int_equal(test_land_at(land, box.low.x, 7, box.low.z), TEST_ROCK);
    test_land_close(land);
}

// The mean gap between the ceiling of a cube of side 64 and its highest cell.
static double mean_headroom(const char *text) {
    TestLand *land = test_land_open("%s", text);
    double sum = 0;
    const int count = 12;
    for (int i = 0; i < count; i++) {
        CoreCell origin = core_cell(640 * i, 1024, -320 * i);
        CoreBox box;
        do origin.y -= 64;
        while (core_box_is_empty(box = test_land_bound(land, origin, 6, 0).box));
        int32_t top = box.high.y - 64;
        for (int column = 0; column < 64 * 64; column += 3)
            while (land->source.type->cell(
                land->reader, core_cell(origin.x + column % 64, top, origin.z + column / 64)))
                top++;
        sum += box.high.y - top;
    }
    test_land_close(land);
    return sum / count;
}

static void ceilings_follow_smooth_maps(void **state) {
    (void)state;
    assert_close(mean_headroom(HILLS "Landscape L = Heightmap(Heightmap(H) Voxel(Rock) AirVoxel)"),
                 0, 9);
    assert_close(
        mean_headroom("Landscape L = Heightmap(Multiply(Curve(Noise(4000, 1) (-1, 0) (1, 1))"
                      "Ridge(Noise(900, 400))) Voxel(Rock) AirVoxel)"),
        0, 3);
    assert_close(mean_headroom(HILLS "Landscape L = Volumemap(Add(Depth(Heightmap(H)) Noise(30, 4))"
                                     "(0, 99999, Voxel(Rock)) AirVoxel)"),
                 0, 14);
}

static void check_extent(const char *landscape, CoreBox extent) {
    TestLand *land = test_land_open("Landscape L = %s", landscape);
    if (!core_box_equal(land->source.extent, extent)) fail_msg("%s", landscape);
    test_land_close(land);
}

static void finite_landscapes_know_their_extent(void **state) {
    (void)state;
    check_extent("Voxel(Rock)", core_box_world());
    check_extent("AirVoxel", (CoreBox){0});
    check_extent(
        "Over(Sphere((0, 0, 0) 3 Voxel(Rock) AirVoxel) Model(\"m.vox\" (9, 0, 0) AirVoxel))",
        BOX(-3, -3, -3, 12, 4, 4));
    check_extent("Box((0, 0, 0) (9, 99, 9) Heightmap(Plane 5 Voxel(Rock) AirVoxel) AirVoxel)",
                 BOX(0, 0, 0, 10, 5, 10));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_box_of_one_material_is_a_fill),
        cmocka_unit_test(shapes_have_tight_boxes),
        cmocka_unit_test(a_lone_thing_has_a_tight_box),
        cmocka_unit_test(ceilings_follow_smooth_maps),
        cmocka_unit_test(finite_landscapes_know_their_extent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
