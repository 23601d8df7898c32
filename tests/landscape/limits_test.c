// Both sides of every limit.
#include "gdl/landscape/limits.h"
#include "tests/support/land.h"

// With no complaint, the landscape must compile and be read.
static void check(const char *text, const char *complaint) {
    TestLand *land = test_land_try(text, 1, core_simd_best());
    if (complaint) {
        assert_null(land->landscape);
        if (!strstr(land->error.message, complaint)) fail_msg("%s", land->error.message);
        assert_true(land->place.line > 0 && land->place.column > 0);
    } else {
        if (!land->landscape) fail_msg("%s", land->error.message);
        test_land_at(land, 0, 0, 0);
        CoreBlock block;
        test_land_block(land, core_cell(0, 0, 0), 3, &block);
    }
    test_land_close(land);
}

// Defines N1 to N<count>, in which each @ stands for the one before, and # for a power of two.
static void check_chain(const char *start, const char *kind, const char *link, int count,
                        const char *complaint) {
    TestLandText text = {0};
    test_land_write(&text, "%s N0 = %s\n", kind, start);
    for (int i = 1; i <= count; i++) {
        test_land_write(&text, "%s N%d = ", kind, i);
        for (const char *at = link; *at; at++) {
            if (*at == '@')
                test_land_write(&text, "%s(N%d)", kind, i - 1);
            else if (*at == '#')
                test_land_write(&text, "%d", 1 << i % 30);
            else
                test_land_write(&text, "%c", *at);
        }
        test_land_write(&text, "\n");
    }
    if (!strcmp(kind, "Landscape"))
        test_land_write(&text, "Landscape L = Landscape(N%d)", count);
    else
        test_land_write(&text, "Landscape L = Heightmap(Heightmap(N%d) Voxel(Rock) AirVoxel)",
                        count);
    check(text.text, complaint);
}

static void maps_that_double_are_shared(void **state) {
    (void)state;
    check_chain("Noise(9, 1)", "Heightmap", "Add(@ @)", 100, NULL);
    check_chain("Noise(9, 1)", "Heightmap", "Max(@ Ridge(@))", 80, NULL);
    check_chain("Noise(9, 1)", "Heightmap", "Slope(@)", 12, NULL);
}

static void maps_at_too_many_offsets_are_refused(void **state) {
    (void)state;
    check_chain("Noise(9, 1)", "Heightmap", "Max(@ Offset(#, 0, 0) @)", 10, NULL);
    check_chain("Noise(9, 1)", "Heightmap", "Max(@ Offset(#, 0, 0) @)", 28, "4096 different maps");
    check_chain("Plane 1", "Heightmap", "Max(@ Offset(#, 0, 0) @)", 14, NULL);
    check_chain("Plane 1", "Heightmap", "Max(@ Offset(#, 0, 0) @)", 28, "131072 forms");
}

static void landscapes_that_double_are_shared_or_refused(void **state) {
    (void)state;
    const char *ball = "Sphere((0, 0, 0) 3 Voxel(Rock) AirVoxel)";
    check_chain(ball, "Landscape", "Over(@ @)", 100, NULL);
    check_chain(ball, "Landscape", "Heightmap(Noise(9, 1) @ @)", 100, NULL);
    check_chain(ball, "Landscape", "Over(@ Item(Coin) @)", 11, NULL);
    check_chain(ball, "Landscape", "Over(@ Item(Coin) @)", 12, "16384 forms");
    check_chain(ball, "Landscape", "Box((0, 0, 0) (3, 3, 3) Scatter(Plane 0 4 1 @ @) AirVoxel)", 60,
                NULL);
}

static void nesting_is_limited(void **state) {
    (void)state;
    const char *link = "Over(AirVoxel Volumemap(Noise(9, 1) (-0.9, 1, @) AirVoxel))";
    check_chain("Voxel(Rock)", "Landscape", link, GDL_MAX_LANDSCAPE_DEPTH / 2 - 1, NULL);
    check_chain("Voxel(Rock)", "Landscape", link, GDL_MAX_LANDSCAPE_DEPTH / 2, "256 deep");
}

static void values_cannot_overflow(void **state) {
    (void)state;
    check_chain("Noise(9, 10)", "Heightmap", "Multiply(@ @)", 6, NULL);
    check_chain("Noise(9, 10)", "Heightmap", "Multiply(@ @)", 7, "1e+100");
    check_chain("Plane 10", "Heightmap", "Multiply(@ @)", 40, "1e+100");
    check_chain("Noise(9, 0.1)", "Heightmap", "Multiply(@ @)", 40, NULL);
}

static void offsets_are_limited(void **state) {
    (void)state;
    check_chain("Noise(9, 1)", "Heightmap", "Offset(1073741824, 0, 0) @", 4, NULL);
    check_chain("Noise(9, 1)", "Heightmap", "Offset(1073741824, 0, 0) @", 5, "4294967296");
    check_chain(
        "Over(Sphere((0, 0, 0) 3 Voxel(Rock) AirVoxel) Model(\"m\" (0, 0, 0) Scatter(Plane 0 4 1 "
        "Model(\"m\" (0, 0, 0) AirVoxel))))",
        "Landscape", "Offset(-1073741824, 1073741824, 0) @", 4, NULL);
}

#define SCATTER(spacing, corners)                                                                  \
    "Landscape L = Scatter(Plane 0 " spacing " 1\n  Box(" corners " Voxel(Rock) AirVoxel))"

static void things_must_be_small(void **state) {
    (void)state;
    check(SCATTER("99", "(0, -128, 0) (128, 128, 0)"), NULL);
    check(SCATTER("99", "(0, 0, 0) (0, 129, 0)"), "beyond 128 cells");
    check(SCATTER("2", "(0, 0, 0) (0, 0, -16)"), NULL);
    check(SCATTER("2", "(0, 0, 0) (0, 0, -17)"), "a spacing of at least 3");
    check(SCATTER("99", "(-128, -128, -128) (128, 128, 128)"), "more than 16777216 cells");
    check("Landscape L = Scatter(Plane 0 9 1 Voxel(Rock))", "put this one in a Box");
}

static void a_refusal_names_the_form_at_fault(void **state) {
    (void)state;
    TestLand *land = test_land_try(SCATTER("99", "(0, 0, 0) (0, 129, 0)"), 1, core_simd_best());
    assert_int_equal(land->place.line, 2);
    assert_int_equal(land->place.column, 3);
    test_land_close(land);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_that_double_are_shared),
        cmocka_unit_test(maps_at_too_many_offsets_are_refused),
        cmocka_unit_test(landscapes_that_double_are_shared_or_refused),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(values_cannot_overflow),
        cmocka_unit_test(offsets_are_limited),
        cmocka_unit_test(things_must_be_small),
        cmocka_unit_test(a_refusal_names_the_form_at_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
