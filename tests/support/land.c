#include "tests/support/land.h"

#include <stdio.h>
#include <stdlib.h>

static const char voxels[] =
    "\nVoxel Grass = \"#0F0\" Voxel Dirt = \"#853\" Voxel Rock = \"#888\" Voxel Sand = \"#FF0\"\n"
    "Voxel Leaf = \"#060\" Voxel Water = (\"Color\" = \"#00F\" \"Liquid\" = true)\n"
    "Item Coin = (Appearance = () Attr = ())\n";

static bool load_model(void *context, const char *path, const VxkImportDef *import,
                       CorePalette *palette, CoreGrid *grid, CoreError *error) {
    (void)import;
    (void)context;
    (void)path;
    CoreMaterialId rock, sand;
    assert_true(core_palette_add(palette, &(CoreMaterial){.color = TEST_ROCK}, &rock, error));
    assert_true(core_palette_add(palette, &(CoreMaterial){.color = TEST_SAND}, &sand, error));
    assert_true(core_grid_create(grid, (CoreBox){.high = core_cell(3, 2, 4)}, error));
    core_grid_fill(grid, grid->box, rock);
    core_grid_fill(grid, core_box_cube(core_cell(1, 1, 1), 0), CORE_AIR);
    core_grid_fill(grid, core_box_cube(core_cell(2, 0, 3), 0), sand);
    return true;
}

TestLand *test_land_try(const char *text, uint64_t seed, CoreSimd simd) {
    TestLand *land = calloc(1, sizeof *land);
    size_t size = strlen(text) + sizeof voxels;
    char *file = malloc(size);
    if (!land || !file) abort();
    assert_true(snprintf(file, size, "%s%s", text, voxels) > 0);
    land->game = gdl_game_load(&(GdlLoadOptions){.name = "test.gdl",
                                                 .bytes = (const uint8_t *)file,
                                                 .size = size - 1,
                                                 .palette = &land->palette,
                                                 .load_model = load_model});
    free(file);
    assert_non_null(land->game);
    for (int i = 0; i < gdl_game_message_count(land->game); i++)
        if (gdl_game_message(land->game, i)->is_error)
            fail_msg("%s", gdl_game_message(land->game, i)->text);
    const GdlLand *root = gdl_game_find(land->game, GDL_KIND_LANDSCAPE, "L")->land;
    land->landscape = gdl_landscape_create(&(GdlLandscapeOptions){root, &land->palette, seed, simd},
                                           &land->place, &land->error);
    if (!land->landscape) return land;
    land->source = gdl_landscape_source(land->landscape);
    land->reader = land->source.type->open_reader(land->source.self);
    assert_non_null(land->reader);
    return land;
}

CORE_PRINTF(2, 0) static void write_list(TestLandText *text, const char *format, va_list list) {
    size_t room = sizeof text->text - text->length;
    int length = vsnprintf(text->text + text->length, room, format, list);
    assert_in_range(length, 0, room - 1);
    text->length += (size_t)length;
}

void test_land_write(TestLandText *text, const char *format, ...) {
    va_list list;
    va_start(list, format);
    write_list(text, format, list);
    va_end(list);
}

TestLand *test_land_open(const char *format, ...) {
    TestLandText text = {0};
    va_list list;
    va_start(list, format);
    write_list(&text, format, list);
    va_end(list);
    TestLand *land = test_land_try(text.text, 1, core_simd_best());
    if (!land->landscape) fail_msg("%s", land->error.message);
    return land;
}

void test_land_close(TestLand *land) {
    if (land->reader) land->source.type->close_reader(land->reader);
    gdl_landscape_destroy(land->landscape);
    gdl_game_destroy(land->game);
    core_palette_free(&land->palette);
    free(land);
}

int32_t test_land_color(const TestLand *land, CoreMaterialId material) {
    return material ? (int32_t)core_palette_get(&land->palette, material)->color : TEST_AIR;
}

CoreBound test_land_bound(TestLand *land, CoreCell origin, int level, int coarsest) {
    return land->source.type->bound(land->reader, origin, level, coarsest);
}

void test_land_block(TestLand *land, CoreCell origin, int detail, CoreBlock *block) {
    land->source.type->block(land->reader, origin, detail, block);
}

int32_t test_land_at(TestLand *land, int32_t x, int32_t y, int32_t z) {
    CoreCell cell = core_cell(x, y, z), origin = core_cell_align(cell, CORE_BLOCK_LEVEL);
    CoreMaterialId material = land->source.type->cell(land->reader, cell);
    CoreBlock block;
    test_land_block(land, origin, 0, &block);
    assert_int_equal(block.cells[core_block_index(x - origin.x, y - origin.y, z - origin.z)],
                     material);
    if (material)
        assert_true(
            core_box_contains(test_land_bound(land, origin, CORE_BLOCK_LEVEL, 0).box, cell));
    return test_land_color(land, material);
}

CoreCell test_block_cell(CoreCell origin, int detail, int index) {
    int x = index % CORE_BLOCK_SIDE, z = index / CORE_BLOCK_SIDE % CORE_BLOCK_SIDE;
    int y = index / (CORE_BLOCK_SIDE * CORE_BLOCK_SIDE);
    return core_cell(origin.x + (x << detail), origin.y + (y << detail), origin.z + (z << detail));
}
