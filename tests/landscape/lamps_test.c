// Where a landscape says that its lamps are, against its cells.
#include "tests/support/land.h"

#include <stdlib.h>

static CoreBox lamps_in(TestLand *land, CoreCell origin, int level) {
    return land->source.find_lamps(land->reader, origin, level);
}

// A landscape takes note of what glows when it is compiled.
static void make_glow(TestLand *land, int32_t color) {
    for (uint32_t id = 1; id < land->palette.count; id++)
        if (test_land_color(land, (CoreMaterialId)id) == color)
            land->palette.materials[id].glow = 1;
    land->palette.has_glow = true;
    land->source.type->close_reader(land->reader);
    gdl_landscape_destroy(land->landscape);
    const GdlLandscapeOptions options = {gdl_game_find(land->game, GDL_KIND_LANDSCAPE, "L")->land,
                                         &land->palette, 1, core_simd_best()};
    land->landscape = gdl_landscape_create(&options, &land->place, &land->error);
    assert_non_null(land->landscape);
    land->source = gdl_landscape_source(land->landscape);
    land->reader = land->source.type->open_reader(land->source.self);
}

static void every_glowing_cell_lies_in_the_bound_of_its_cubes(void **state) {
    (void)state;
    TestRandom random = {1};
    int glowing = 0, empty = 0;
    for (int round = 0; round < 150; round++) {
        TestLandText *text = calloc(1, sizeof *text);
        assert_non_null(text);
        test_land_write_random(text, &random, core_cell(0, 0, 0));
        TestLand *land = test_land_try(text->text, 1, core_simd_best());
        free(text);
        if (land->landscape) make_glow(land, round % 3 ? TEST_GRASS : TEST_SAND);
        for (int probe = 0; land->landscape && !land->source.has_veins && probe < 40; probe++) {
            CoreCell origin;
            for (int axis = 0; axis < 3; axis++)
                origin.at[axis] = 16 * test_random_int(&random, -5, 4);
            const CoreBox lamps = core_box_intersect(lamps_in(land, origin, 4),
                                                     lamps_in(land, core_cell_align(origin, 7), 7));
            CoreBlock block;
            test_land_block(land, origin, 0, &block);
            empty += core_box_is_empty(lamps);
            for (int index = 0; index < CORE_BLOCK_CELLS; index++) {
                if (core_palette_get(&land->palette, block.cells[index])->glow == 0) continue;
                assert_true(core_box_contains(lamps, test_block_cell(origin, 0, index)));
                glowing++;
            }
        }
        test_land_close(land);
    }
    assert_in_range(glowing, 10000, INT32_MAX);
    assert_in_range(empty, 300, INT32_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_glowing_cell_lies_in_the_bound_of_its_cubes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
