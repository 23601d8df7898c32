#include "core/cells/joins.h"
#include "core/image/image_file.h"
#include "core/math/maths.h"
#include "formats/minecraft/blocks/blocks.h"
#include "formats/minecraft/blocks/pattern.h"
#include "formats/minecraft/nbt/writer.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"
#include "tests/support/warnings.h"

#include <stdlib.h>

typedef struct {
    CorePalette palette;
    TestWarnings warnings;
    CoreHost host;
    CoreError error;
    FormatBlocks *blocks;
} Table;

static bool open_table(Table *table, const char *additions, const char *textures) {
    *table = (Table){0};
    table->host = test_warnings_host(&table->warnings);
    FormatInput input = {.name = "a.schem", .palette = &table->palette, .host = &table->host};
    input.options.textures = textures;
    if (additions)
        input.options.blocks = (FormatFile){{(uint8_t *)additions, strlen(additions)}, "mine.txt"};
    table->blocks = format_blocks_open(&input, &table->error);
    return table->blocks != NULL;
}

static void close_table(Table *table) {
    format_blocks_close(table->blocks);
    core_palette_free(&table->palette);
}

static CoreMaterialId id_of(Table *table, const char *state) {
    return format_blocks_of_text(table->blocks, format_word(state));
}

static const CoreMaterial *material_of(Table *table, const char *state) {
    const CoreMaterialId id = id_of(table, state);
    return core_palette_get(&table->palette, id);
}

// In sixteenths. Air if no box is there.
static CoreMaterialId material_at(Table *table, const char *state, float x, float y, float z) {
    const CoreMaterialId id = id_of(table, state);
    const CoreGeometry *geometry = core_geometry_of(&table->palette, id);
    const float point[3] = {x / 16, y / 16, z / 16};
    for (int i = 0; geometry && i < geometry->count; i++) {
        const CorePiece *piece = &geometry->pieces[i];
        bool is_inside = true;
        for (int axis = 0; axis < 3; axis++)
            is_inside &= point[axis] > piece->low[axis] && point[axis] < piece->high[axis];
        if (is_inside) return piece->material ? piece->material : id;
    }
    return geometry ? CORE_AIR : id;
}

// North is -Z and east is +X.
static void shapes_face_as_in_the_game(void **state) {
    (void)state;
    static const struct {
        const char *state;
        float full[3], empty[3];
    } cases[] = {
        {"oak_stairs[facing=east]", {12, 12, 4}, {4, 12, 4}},
        {"oak_stairs[facing=south,half=top]", {4, 4, 12}, {4, 4, 4}},
        {"oak_stairs[facing=north,shape=outer_left]", {4, 12, 4}, {12, 12, 4}},
        {"oak_stairs[facing=east,shape=outer_right]", {12, 12, 12}, {12, 12, 4}},
        {"oak_stairs[facing=west,shape=inner_left]", {12, 12, 12}, {12, 12, 4}},
        {"stone_slab[type=top]", {8, 12, 8}, {8, 4, 8}},
        {"oak_door[facing=east]", {1, 8, 8}, {15, 8, 8}},
        {"oak_door[facing=east,open=true,hinge=right]", {8, 8, 15}, {1, 8, 8}},
        {"oak_trapdoor[facing=west,open=true,half=top]", {15, 8, 8}, {8, 15, 8}},
        {"oak_fence_gate[facing=east]", {8, 13, 4}, {4, 13, 8}},
        {"wall_torch[facing=east]", {1, 5, 8}, {15, 5, 8}},
        {"ladder[facing=south]", {8, 8, 0.9f}, {8, 8, 15.1f}},
        {"lantern[hanging=true]", {8, 15, 8}, {8, 0.5f, 8}},
        {"snow[layers=3]", {8, 5, 8}, {8, 7, 8}},
        {"water[level=4]", {8, 6, 8}, {8, 8, 8}},
        {"rail[shape=ascending_west]", {1, 15.5f, 4}, {8, 8, 0.5f}},
    };
    Table table;
    assert_true(open_table(&table, NULL, NULL));
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        const float *full = cases[i].full, *empty = cases[i].empty;
        if (!material_at(&table, cases[i].state, full[0], full[1], full[2]) ||
            material_at(&table, cases[i].state, empty[0], empty[1], empty[2]))
            fail_msg("%s", cases[i].state);
    }
    assert_int_equal(id_of(&table, "minecraft:cave_air"), CORE_AIR);
    assert_true(material_of(&table, "furnace[lit=true]")->glow > 0);
    assert_true(material_of(&table, "furnace")->glow == 0);
    assert_true(material_of(&table, "lava")->liquid &&
                material_of(&table, "glass")->transparency > 0);
    close_table(&table);
}

static void water_fills_what_a_waterlogged_block_leaves(void **state) {
    (void)state;
    Table table;
    assert_true(open_table(&table, NULL, NULL));
    const char *stair = "oak_stairs[facing=east,waterlogged=true]";
    assert_int_equal(material_at(&table, stair, 4, 12, 4), id_of(&table, "water"));
    assert_int_equal(material_at(&table, stair, 12, 12, 4), id_of(&table, stair));
    const CoreMaterialId wet = id_of(&table, stair), dry = id_of(&table, "oak_stairs[facing=east]"),
                         kelp = id_of(&table, "kelp");
    assert_int_equal(core_material_covers(&table.palette, wet),
                     core_material_covers(&table.palette, dry));
    assert_true(core_geometry_of(&table.palette, kelp)->volume == 0);
    close_table(&table);
}

static void a_waterlogged_wall_joins_and_keeps_its_water(void **state) {
    (void)state;
    static const char *const names[] = {"cobblestone_wall", "glass_pane", "iron_bars", "oak_fence"};
    Table table;
    assert_true(open_table(&table, NULL, NULL));
    const CoreMaterialId water = id_of(&table, "water");
    for (size_t i = 0; i < CORE_COUNT(names); i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "%s[waterlogged=true]", names[i]);
        const CoreMaterialId wet = id_of(&table, text), dry = id_of(&table, names[i]);
        for (unsigned joins = 0; joins < CORE_JOININGS; joins++) {
            CoreMaterialId round[CORE_TURNS];
            for (int turn = 0; turn < CORE_TURNS; turn++)
                round[turn] = joins >> turn & 1 ? dry : water;
            const CoreGeometry *flooded =
                core_geometry_of(&table.palette, core_material_joined(&table.palette, wet, round));
            const CoreGeometry *bare =
                core_geometry_of(&table.palette, core_material_joined(&table.palette, dry, round));
            double liquid = 0;
            for (const CorePiece *piece = flooded->pieces; piece < flooded->pieces + flooded->count;
                 piece++)
                if (piece->material == water)
                    liquid += (piece->high[0] - piece->low[0]) * (piece->high[1] - piece->low[1]) *
                              (piece->high[2] - piece->low[2]);
            assert_close(flooded->volume, bare->volume, 1e-6);
            assert_close(liquid, 1 - bare->volume, 1e-6);
        }
    }
    assert_int_equal(material_at(&table, "glow_lichen[down=true,waterlogged=true]", 8, 8, 8),
                     water);
    assert_int_equal(material_at(&table, "oak_sign[waterlogged=true]", 2, 2, 2), water);
    close_table(&table);
}

static void a_fence_joins_the_posts_of_a_gate(void **state) {
    (void)state;
    Table table;
    assert_true(open_table(&table, NULL, NULL));
    const CoreMaterialId fence = id_of(&table, "oak_fence"), gate = id_of(&table, "oak_fence_gate"),
                         sign = id_of(&table, "oak_sign");
    const CoreMaterialId joined =
        core_material_joined(&table.palette, fence, (CoreMaterialId[]){gate, gate, CORE_AIR, sign});
    assert_int_equal(joined - table.palette.variants[fence].first_joined, 1 << 1);
    close_table(&table);
}

static void a_palette_entry_may_be_a_string_or_have_new_keys(void **state) {
    (void)state;
    FormatNbtWriter nbt = {0};
    format_nbt_put_compound(&nbt, "");
    format_nbt_put_string(&nbt, "id", "minecraft:oak_slab");
    format_nbt_put_compound(&nbt, "properties");
    format_nbt_put_string(&nbt, "type", "top");
    format_nbt_put_end(&nbt);
    format_nbt_put_end(&nbt);
    Table table;
    FormatNbt root;
    CoreMaterialId id;
    assert_true(open_table(&table, NULL, NULL));
    assert_true(format_nbt_open(nbt.bytes, (size_t)nbt.size, &root, &table.error));
    assert_true(format_blocks_of_nbt(table.blocks, root, &id));
    assert_int_equal(id, id_of(&table, "oak_slab[type=top]"));
    assert_true(format_blocks_of_nbt(table.blocks, format_nbt_member(root, "id"), &id));
    assert_int_equal(id, id_of(&table, "oak_slab"));
    assert_false(format_blocks_of_nbt(table.blocks, format_nbt_member(root, "properties"), &id));
    close_table(&table);
    free(nbt.bytes);
}

static void a_whole_table_answers_threads_as_one_made_on_demand(void **state) {
    (void)state;
    enum { NUMBERS = 300 * 16 };
    static CoreMaterialId ids[NUMBERS];
    Table whole, lazy;
    assert_true(open_table(&whole, NULL, NULL) && open_table(&lazy, NULL, NULL));
    assert_true(format_blocks_add_all(whole.blocks, &whole.error));
    const uint32_t count = whole.palette.count, texel_count = whole.palette.textures.texel_count;
    assert_in_range(count, 5000, CORE_MAX_MATERIALS / 4);
#pragma omp parallel for schedule(dynamic, 7) num_threads(4)
    for (int number = 0; number < NUMBERS; number++)
        ids[number] = format_blocks_in_biome(
            whole.blocks, format_blocks_of_number(whole.blocks, (uint16_t)number),
            format_blocks_numbered_biome(whole.blocks, number % 50));
    for (int number = NUMBERS; number-- > 0;) {
        const CoreMaterialId id = format_blocks_in_biome(
            lazy.blocks, format_blocks_of_number(lazy.blocks, (uint16_t)number),
            format_blocks_numbered_biome(lazy.blocks, number % 50));
        const CoreMaterial *a = core_palette_get(&whole.palette, ids[number]),
                           *b = core_palette_get(&lazy.palette, id);
        assert_int_equal(id == CORE_AIR, number < 16);
        assert_string_equal(a->name, b->name);
        assert_true(core_materials_look_alike(a, b));
    }
    assert_true(id_of(&whole, "mod:fir_stairs[half=top]") && id_of(&whole, "kelp"));
    assert_int_equal(whole.palette.count, count);
    assert_int_equal(whole.palette.textures.texel_count, texel_count);
    // A save knows a material by its name.
    for (uint32_t id = 1; id < count; id += 7) {
        const char *name = whole.palette.materials[id].name;
        if (*name)
            assert_int_equal(core_palette_find_named(&whole.palette, name),
                             whole.palette.variants[id].base);
    }
    close_table(&whole);
    close_table(&lazy);
}

static void unknown_blocks_are_guessed_and_listed_once(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"mod:fir_stairs[half=top]", "stone_stairs[half=top]"},
                                           {"mod:rotten_spruce_stairs", "spruce_stairs"},
                                           {"mod:fir_leaves", "oak_leaves"},
                                           {"mod:red_framed_wool", "red_wool"},
                                           {"mod:andesite_casing", "andesite"},
                                           {"mod:tin_ore", "iron_ore"},
                                           {"mod:torch", "torch"},
                                           {"mod:thin_air", "stone"},
                                           {"xyzzy", "stone"}};
    Table table;
    assert_true(open_table(&table, NULL, NULL) &&
                format_blocks_add_all(table.blocks, &table.error));
    for (size_t i = 0; i < 2 * CORE_COUNT(cases); i++) {
        assert_string_equal(material_of(&table, cases[i / 2][0])->name,
                            material_of(&table, cases[i / 2][1])->name);
        assert_int_equal(id_of(&table, cases[i / 2][0]), id_of(&table, cases[i / 2][1]));
    }
    format_blocks_warn(table.blocks, &table.host, "a.schem");
    format_blocks_warn(table.blocks, &table.host, "a.schem");
    assert_int_equal(table.warnings.count, 1);
    assert_contains(table.warnings.first,
                    "9 unknown blocks: minecraft:xyzzy, mod:andesite_casing, ");
    close_table(&table);
}

static void additions_add_to_the_table_and_change_it(void **state) {
    (void)state;
    Table table;
    assert_true(open_table(&table,
                           "# Mine\r\nblock minecraft:stone #102030 tile=none\r\n"
                           "timber mod:fir #864 hatch\n"
                           "shape stool facing\n  box=0,0,0,16,8,4 # A seat.\n"
                           "block mod:stool like glowstone shape=stool\n"
                           "number 900 mod:fir_planks|stone\n",
                           NULL));
    assert_int_equal(material_of(&table, "stone_stairs")->color, 0x102030);
    assert_int_equal(material_of(&table, "mod:fir_fence")->shape.kind, CORE_SHAPE_FENCE);
    assert_true(material_at(&table, "mod:stool[facing=east]", 14, 4, 8));
    assert_true(material_of(&table, "mod:stool")->glow > 0);
    assert_int_equal(format_blocks_of_number(table.blocks, 900 << 4 | 1), id_of(&table, "stone"));
    format_blocks_warn(table.blocks, &table.host, "a.schem");
    assert_int_equal(table.warnings.count, 0);
    close_table(&table);
}

static void a_faulty_addition_names_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\nblock a colour=#123", "mine.txt:2: 'colour' is not a key; did you mean 'color'?"},
        {"block a #12", "mine.txt:1: '#12' is not a colour"},
        {"block a like ston", "mine.txt:1: there is no block 'ston' so far; did you mean 'stone'?"},
        {"block a glow=101", "mine.txt:1: glow: "},
        {"block Big", "mine.txt:1: 'Big' is not a name"},
        {"block stone like stone_slab", "mine.txt:1: 'stone' would be like itself"},
        {"shape s a\n  if b then flip", "mine.txt:2: the shape has no property 'b'"},
        {"shape s\n  box=0,0,0,4,0,4", "mine.txt:2: box: its second corner"},
        {"tile t\n  55\n", "mine.txt:3: the tile above needs as many rows"},
        {"\n\ntimber fir", "mine.txt:3: in the family 'timber': it needs at least 2 words"},
        {"family f\n  f\nf", "at most 4 deep"},
        {"  block a", "mine.txt:1: only the lines of a shape"}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        Table table;
        assert_false(open_table(&table, cases[i][0], NULL));
        assert_contains(table.error.message, cases[i][1]);
        close_table(&table);
    }
}

// The reference is the tile that is cut from the picture itself.
static void a_pattern_in_its_own_colours_is_its_picture(void **state) {
    (void)state;
    enum { SIDE = 8 };
    TestRandom random = {3};
    for (unsigned trial = 0; trial < 20; trial++) {
        uint8_t pixels[SIDE * SIDE * 4], layers[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE * 4; i++)
            pixels[i] = i % 4 == 3 ? UINT8_MAX : (uint8_t)test_random_int(&random, 0, UINT8_MAX);
        for (int i = 0; i < SIDE * SIDE; i++)
            layers[i] = (uint8_t)test_random_int(&random, 0, (int)trial % 2);
        const CoreImage maps[CORE_MAP_COUNT] = {{.width = SIDE, .height = SIDE, .rgba = pixels}};
        CoreTextures store = {0}, made = {0};
        FormatPattern pattern;
        CoreTile tiles[2];
        CoreError error;
        const bool glows = trial % 4 >= 2;
        assert_true(format_pattern_create(&store, maps, layers, 1, &pattern, &error));
        pattern.layers[0].keeps_color = pattern.layers[1].keeps_color = true;
        assert_true(format_pattern_paint(&store, &pattern, (uint32_t[2]){0}, glows ? 3 : 0, &made,
                                         tiles, &error));
        assert_true(core_textures_cut(
            &made, &(CoreCutting){maps, 0, 0, SIDE, 0xffffff, glows, false}, tiles + 1, &error));
        const uint8_t *a = (uint8_t *)made.texels, *b = (uint8_t *)(made.texels + tiles[1].first);
        for (size_t i = 0; i < tiles[1].first * sizeof(CoreTexel); i++) assert_close(a[i], b[i], 1);
        core_textures_free(&store);
        core_textures_free(&made);
    }
}

// Only its first frame has the colour, and that has a hole in its corner if it is to.
static void write_texture(const char *name, int width, int height, uint32_t color, bool has_hole) {
    CoreImage image;
    CoreError error;
    assert_true(core_image_create(&image, width, height, CORE_IMAGE_RGBA, &error));
    for (size_t i = has_hole; i < (size_t)width * (size_t)core_min(width, height); i++)
        core_put_big(image.rgba + 4 * i, color << 8 | UINT8_MAX, 4);
    assert_true(core_image_write(&image, test_path("pack/assets", name).text, &error));
    core_image_free(&image);
}

static void assert_face(Table *table, CoreMaterialId id, int face, uint32_t color) {
    double mean[3];
    core_texture_mean(&table->palette.textures, core_texture_of(&table->palette.textures, id),
                      1U << face, mean);
    for (int channel = 0; channel < 3; channel++)
        assert_close(255 * core_srgb_from_linear(mean[channel]), color >> (16 - 8 * channel) & 0xff,
                     3);
}

#define BLOCK "minecraft/textures/block/"

static void check_pack(const char *path) {
    enum { WEST, EAST, BOTTOM, TOP, NORTH };
    Table table;
    assert_true(open_table(&table, "biome mod:bog grass=#804020", path));
    assert_face(&table, id_of(&table, "oak_stairs"), TOP, 0xc02040);
    assert_face(&table, id_of(&table, "oak_log[axis=x]"), EAST, 0x2040c0);
    assert_face(&table, id_of(&table, "oak_log[axis=x]"), TOP, 0x40c020);
    assert_face(&table, id_of(&table, "oak_wood"), TOP, 0x40c020);
    assert_face(&table, id_of(&table, "furnace[facing=west]"), WEST, 0x902090);
    assert_face(&table, id_of(&table, "oak_door[half=upper]"), NORTH, 0x209090);
    assert_face(&table, id_of(&table, "mod:crate"), TOP, 0x909020);
    assert_face(&table, id_of(&table, "lava"), TOP, 0xf08020);
    const FormatBiome bog = format_blocks_biome(table.blocks, format_word("mod:bog"));
    assert_face(&table, format_blocks_in_biome(table.blocks, id_of(&table, "grass_block"), bog),
                TOP, 0x804020);
    assert_face(&table, format_blocks_in_biome(table.blocks, id_of(&table, "grass_block"), bog),
                WEST, 0x804020);
    const CoreMaterialId door = id_of(&table, "oak_door[half=upper]");
    assert_true(table.palette.variants[door].is_cut_out);
    assert_int_equal(table.warnings.count, 0);
    assert_face(&table, id_of(&table, "stone"), TOP, 0x808080);
    assert_contains(table.warnings.first, BLOCK "stone.png");
    assert_true(format_blocks_add_all(table.blocks, &table.error));
    assert_int_equal(table.warnings.count, 2);
    close_table(&table);
}

static void a_pack_gives_its_textures_from_a_folder_or_a_zip(void **state) {
    (void)state;
    const char *folder = "pack/assets/" BLOCK;
    assert_outcome(test_run("mkdir", "-p", folder, "pack/assets/mod/textures/block"), 0, "");
    write_texture(BLOCK "oak_planks.png", 16, 16, 0xc02040, false);
    write_texture(BLOCK "oak_log.png", 24, 24, 0x40c020, false);
    write_texture(BLOCK "oak_log_top.png", 256, 256, 0x2040c0, false);
    write_texture(BLOCK "furnace_front.png", 16, 16, 0x902090, false);
    write_texture(BLOCK "oak_door_top.png", 16, 16, 0x209090, true);
    write_texture(BLOCK "grass_block_top.png", 16, 16, 0x999999, false);
    write_texture(BLOCK "grass_block_side.png", 16, 16, 0x0000ff, false);
    write_texture(BLOCK "grass_block_side_overlay.png", 16, 16, 0x777777, false);
    write_texture(BLOCK "lava_still.png", 16, 64, 0xf08020, false);
    write_texture(BLOCK "dirt.png", 1025, 1, 0, false);
    write_texture("mod/textures/block/crate.png", 8, 8, 0x909020, false);
    test_write_text("pack/assets/" BLOCK "stone.png", "no picture");
    Table table;
    assert_true(open_table(&table, NULL, "pack"));
    id_of(&table, "dirt");
    assert_contains(table.warnings.first, "over 1024 pixels wide");
    close_table(&table);
    assert_int_equal(remove("pack/assets/" BLOCK "dirt.png"), 0);
    test_write_text("pack/assets/" BLOCK "sand.png", "");
    assert_outcome(test_run("python3", "-m", "zipfile", "-c", "pack.jar", "pack/assets"), 0, "");
    check_pack("pack");
    check_pack("pack.jar");
}

static void what_is_no_pack_is_refused(void **state) {
    (void)state;
    assert_outcome(test_run("mkdir", "-p", "empty", "old/assets/minecraft/textures/blocks"), 0, "");
    test_write_text("a.zip", "PK");
    static const char *const cases[][2] = {{"none", "none: there is no such file"},
                                           {"a.zip", "a.zip: this is not a whole zip file"},
                                           {"empty", "empty: it has no textures of blocks"},
                                           {"old", "old: its textures are for Minecraft 1.12"}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        Table table;
        assert_false(open_table(&table, NULL, cases[i][0]));
        assert_contains(table.error.message, cases[i][1]);
        close_table(&table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_face_as_in_the_game),
        cmocka_unit_test(water_fills_what_a_waterlogged_block_leaves),
        cmocka_unit_test(a_waterlogged_wall_joins_and_keeps_its_water),
        cmocka_unit_test(a_fence_joins_the_posts_of_a_gate),
        cmocka_unit_test(a_palette_entry_may_be_a_string_or_have_new_keys),
        cmocka_unit_test(a_whole_table_answers_threads_as_one_made_on_demand),
        cmocka_unit_test(unknown_blocks_are_guessed_and_listed_once),
        cmocka_unit_test(additions_add_to_the_table_and_change_it),
        cmocka_unit_test(a_faulty_addition_names_its_line),
        cmocka_unit_test(a_pattern_in_its_own_colours_is_its_picture),
        test_in_folder(a_pack_gives_its_textures_from_a_folder_or_a_zip),
        test_in_folder(what_is_no_pack_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
