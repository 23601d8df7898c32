// Worlds of every age give the blocks that were written, at every level of detail.
#include "core/os/path.h"
#include "formats/minecraft/blocks/blocks.h"
#include "formats/minecraft/world/coarse.h"
#include "tests/support/anvil.h"

#include <stdlib.h>
#include <unistd.h>

// A table of its own, which gives the same ids as a world's.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static CorePalette palette;
static FormatBlocks *blocks;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

static int open_table(void **state) {
    (void)state;
    CoreError error;
    blocks = format_blocks_open(&(FormatInput){.name = "table", .palette = &palette}, &error);
    return !blocks || !format_blocks_add_all(blocks, &error);
}

static int close_table(void **state) {
    (void)state;
    format_blocks_close(blocks);
    core_palette_free(&palette);
    return 0;
}

static CoreMaterialId written_at(const TestMcStyle *style, CoreCell cell) {
    const TestMcBlock block = test_mc_block(style, cell);
    const CoreMaterialId id = style->age == TEST_MC_1_12
                                  ? format_blocks_of_number(blocks, block.number)
                                  : format_blocks_of_text(blocks, format_word(block.name));
    if (!format_blocks_is_tinted(blocks, id)) return id;
    return format_blocks_in_biome(
        blocks, id, format_blocks_biome(blocks, format_word(test_mc_biome(style, cell))));
}

static CoreCell cell_of(CoreCell origin, int index, int detail) {
    return core_cell_add(
        origin, core_cell(index % 16 << detail, index / 256 << detail, index / 16 % 16 << detail));
}

static void assert_chunk(TestMcWorld *world, const TestMcStyle *style, int32_t x, int32_t z) {
    const CoreSourceType *type = world->source.type;
    for (int32_t y = TEST_MC_FLOOR - 16; y < TEST_MC_TOP + 16; y += 16) {
        const CoreCell origin = core_cell(16 * x, y + 16 * style->rise, 16 * z);
        const CoreBound bound = type->bound(world->reader, origin, CORE_BLOCK_LEVEL, 0);
        const CoreBox lamps = world->source.find_lamps(world->reader, origin, CORE_BLOCK_LEVEL);
        CoreBlock block;
        type->block(world->reader, origin, 0, &block);
        bool has_lamp = false;
        for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
            const CoreCell cell = cell_of(origin, i, 0);
            const CoreMaterialId id = written_at(style, cell);
            assert_int_equal(block.cells[i], id);
            assert_int_equal(type->cell(world->reader, cell), id);
            if (bound.fill) assert_int_equal(id, bound.fill);
            assert_true(!id || (core_box_contains(bound.box, cell) &&
                                core_box_contains(world->source.extent, cell)));
            const bool glows = palette.materials[id].glow > 0;
            assert_true(!glows || core_box_contains(lamps, cell));
            has_lamp |= glows;
        }
        assert_true(has_lamp == !core_box_is_empty(lamps));
    }
}

static void every_age_and_compression_reads_back(void **state) {
    (void)state;
    static const int32_t places[][2] = {{0, 0}, {-1, 0}, {31, -1}, {-33, -64}, {1874999, -1874999}};
    TestMcStyle styles[TEST_MC_AGES][CORE_COUNT(places)];
    const TestPath regions = test_mc_save("save", TEST_MC_1_18, core_cell(3, 70, 4));
    uint64_t count = 0;
    for (int age = 0; age < TEST_MC_AGES; age++)
        for (int i = 0; i < (int)CORE_COUNT(places); i++) {
            const int compression = 1 + (age + i) % 4 + (i == 2) * FORMAT_CHUNK_IS_OUTSIDE;
            styles[age][i] = (TestMcStyle){
                .age = (TestMcAge)age, .seed = (uint64_t)age, .compression = compression};
            test_mc_add(regions.text, &styles[age][i], places[i][0], places[i][1] + 2 * age);
            count += test_mc_count(&styles[age][i], places[i][0], places[i][1] + 2 * age);
        }
    test_write_text("save/region/r.5.5.mca", "");
    TestMcWorld world;
    assert_true(test_mc_open(&world, "save", (FormatInput){.threads = 2}));
    for (int age = 0; age < TEST_MC_AGES; age++)
        for (size_t i = 0; i < CORE_COUNT(places); i++)
            assert_chunk(&world, &styles[age][i], places[i][0], places[i][1] + 2 * age);
    assert_int_equal(format_model_cell_count(world.model), count);
    assert_true(core_cell_equal(world.model->landscape.spawn, core_cell(3, 70, 4)));
    test_mc_close(&world);
    assert_string_equal(world.heard, "");
}

static void only_finished_chunks_show(void **state) {
    (void)state;
    const TestPath regions = test_mc_save("save", TEST_MC_26_3, core_cell(20, 64, 0));
    static const char *const stages[] = {"features", "minecraft:initialize_light", "spawn",
                                         "empty"};
    for (int i = 0; i < 4; i++)
        test_mc_add(regions.text,
                    &(TestMcStyle){.age = (TestMcAge)(TEST_MC_1_13 + i), .status = stages[i]}, i,
                    0);
    const TestMcStyle finished = {.age = TEST_MC_1_13, .status = "fullchunk"};
    test_mc_add(regions.text, &finished, 9, 0);
    TestMcWorld world;
    assert_true(test_mc_open(&world, "save/level.dat", (FormatInput){0}));
    assert_int_equal(format_model_cell_count(world.model), test_mc_count(&finished, 9, 0));
    assert_int_equal(format_model_box(world.model).low.x, 9 * 16);
    assert_int_equal(world.model->landscape.spawn.x / 16, 9); // It moves to where there is land.
    test_mc_close(&world);
    assert_string_equal(world.heard, "");
}

static void a_lone_region_has_a_tight_box_under_any_name(void **state) {
    (void)state;
    const TestMcStyle style = {.age = TEST_MC_1_18, .rise = 100};
    test_mc_add(".", &style, -40, 70);
    test_mc_add(".", &(TestMcStyle){.age = TEST_MC_1_18, .status = "carvers"}, -50, 70);
    assert_int_equal(rename("r.-2.2.mca", "castle.mca"), 0);
    TestMcWorld world;
    assert_true(test_mc_open(&world, "castle.mca", (FormatInput){0}));
    CoreBox tight = {0};
    for (int i = 0; i < 256 * 128; i++) {
        const CoreCell cell = cell_of(core_cell(-640, 1600 + TEST_MC_FLOOR, 1120), i, 0);
        if (written_at(&style, cell)) tight = core_box_join(tight, core_box_cube(cell, 0));
    }
    assert_true(core_box_equal(world.source.extent, tight));
    assert_false(world.model->landscape.is_one);
    assert_chunk(&world, &style, -40, 70);
    test_mc_close(&world);
}

static void a_data_packs_heights_are_found(void **state) {
    (void)state;
    const TestMcStyle style = {.age = TEST_MC_1_18, .rise = 60};
    const TestPath regions = test_mc_save("save", style.age, core_cell(0, 0, 0));
    test_mc_add(regions.text, &style, 0, 0);
    test_mc_add(regions.text, &(TestMcStyle){.age = style.age, .rise = 70}, 1, 0);
    TestMcWorld world;
    assert_true(test_mc_open(&world, "save", (FormatInput){0}));
    assert_chunk(&world, &style, 0, 0);
    assert_int_equal(format_model_cell_count(world.model), test_mc_count(&style, 0, 0));
    test_mc_close(&world);
    assert_contains(world.heard,
                    "chunk 1, 0 (at x 16, z 0): it has blocks beyond the world's heights");
}

static void lava_is_a_vein_in_a_save_but_a_lamp_in_a_lone_region(void **state) {
    (void)state;
    CoreBytes plain = test_mc_chunk(&(TestMcStyle){.age = TEST_MC_1_12}, 0, 0);
    for (size_t i = 0; i + 10 + CORE_BLOCK_CELLS < plain.size; i++)
        if (memcmp(plain.bytes + i, "Blocks", 6) == 0)
            for (uint8_t *id = plain.bytes + i + 10; id < plain.bytes + i + 10 + CORE_BLOCK_CELLS;
                 id++)
                if (*id == 89) *id = 11; // From glowstone.
    test_mc_store(".", 0, 0, FORMAT_CHUNK_PLAIN, plain);
    core_bytes_free(&plain);
    for (int is_lone = 0; is_lone < 2; is_lone++) {
        TestMcWorld world;
        assert_true(test_mc_open(&world, is_lone ? "r.0.0.mca" : ".", (FormatInput){0}));
        const CoreBox lamps =
            world.source.find_lamps(world.reader, core_cell(0, 0, 0), CORE_BLOCK_LEVEL);
        assert_int_equal(world.source.has_veins, !is_lone);
        assert_int_equal(core_box_is_empty(lamps), !is_lone);
        test_mc_close(&world);
    }
}

static CoreMaterialId afar(TestMcWorld *world, int32_t x, int32_t y, int32_t z) {
    return format_seen_from_afar(&world->palette,
                                 world->source.type->cell(world->reader, core_cell(x, y, z)));
}

// The rule of coarse.h, one cell at a time. A cell over 16 wide needs its middle chunk.
static CoreMaterialId coarse_cell(TestMcWorld *world, CoreCell low, int detail) {
    const int32_t whole = 1 << detail, side = core_min(whole, 16);
    if (whole > side) low = core_cell_add(low, core_cell(whole / 2, 0, whole / 2));
    CoreMaterialId id = CORE_AIR;
    for (int32_t top = core_min(low.y + whole, 128) - 1; top >= core_max(low.y, -64) && !id;
         top -= side) {
        for (int32_t y = top; y > top - side && !id; y--)
            id = afar(world, low.x + side / 2, y, low.z + side / 2);
        for (int i = 0; i < side * side * side && !id; i++)
            id = afar(world, low.x + i % side, top - i / side / side, low.z + i / side % side);
    }
    return id;
}

static void assert_soundings(TestMcWorld *world, CoreCell origin, int detail) {
    CoreSoundings soundings;
    world->source.sound(world->reader, origin, detail, &soundings);
    for (int column = 0; column < 256; column++) {
        const CoreCell low = cell_of(origin, column, detail);
        const int32_t x = low.x + (1 << detail) / 2, z = low.z + (1 << detail) / 2;
        int depth = 0;
        while (world->palette.materials[afar(world, x, TEST_MC_SEA - depth, z)].liquid) depth++;
        if (depth && afar(world, x, TEST_MC_SEA + 1, z)) continue;
        assert_int_equal(soundings.depths[column], depth ? depth : CORE_UNSOUNDED);
    }
}

static void coarse_cells_follow_their_rule_within_their_bounds(void **state) {
    (void)state;
    const TestPath regions = test_mc_save("save", TEST_MC_1_18, core_cell(0, 0, 0));
    for (int i = 0; i < 32; i++)
        test_mc_add(regions.text, &(TestMcStyle){.age = (TestMcAge)(i % TEST_MC_AGES), .seed = 7},
                    i % 8 - 4, i / 8);
    TestMcWorld world;
    assert_true(test_mc_open(&world, "save", (FormatInput){0}));
    const CoreSourceType *type = world.source.type;
    int solid = 0;
    for (int detail = 1; detail <= CORE_MAX_DETAIL; detail++)
        for (int corner = 0; corner < 4; corner++) {
            const int level = CORE_BLOCK_LEVEL + detail;
            const CoreCell origin =
                core_cell_align(core_cell(-(corner & 1), corner & 2 ? 40 : -1, 20), level);
            CoreBlock block;
            type->block(world.reader, origin, detail, &block);
            const CoreBound bound = type->bound(world.reader, origin, level, detail);
            if (detail <= 4) assert_soundings(&world, origin, detail);
            int found = 0;
            for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
                const CoreCell low = cell_of(origin, i, detail);
                const CoreBox cube = core_box_cube(low, detail);
                found += block.cells[i] != CORE_AIR;
                if (block.cells[i])
                    assert_true(core_box_equal(core_box_join(bound.box, cube), bound.box));
                if (detail <= 6 && core_box_overlaps(cube, world.source.extent))
                    assert_int_equal(block.cells[i], coarse_cell(&world, low, detail));
            }
            if (detail > 6 && origin.y == 0)
                assert_int_equal(found, 1); // Its middle has no chunk, so another serves.
            solid += found;
        }
    assert_true(solid > 10000);
    test_mc_close(&world);
}

// Regions of one chunk each, in a square.
static void link_regions(const char *folder, int side) {
    for (int i = 1; i < side * side; i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "r.%d.%d.mca", i % side, i / side);
        assert_int_equal(symlink("r.0.0.mca", test_path(folder, name).text), 0);
    }
}

static void chunks_are_read_when_needed_and_within_the_budget(void **state) {
    (void)state;
    enum { SIDE = 24, MEMORY = 1 << 20 };
    const TestMcStyle style = {.age = TEST_MC_1_18};
    const TestPath regions = test_mc_save("save", style.age, core_cell(0, 0, 0));
    test_mc_add(regions.text, &style, 0, 0);
    link_regions(regions.text, SIDE);
    TestMcWorld world;
    assert_true(test_mc_open(&world, "save", (FormatInput){.memory = MEMORY, .threads = 4}));
    for (int level = 6; level <= 30; level++)
        assert_false(core_box_is_empty(
            world.source.type->bound(world.reader, core_cell(0, 0, 0), level, 0).box));
    assert_int_equal(format_anvil_usage(world.model).loads, 1);

    CoreBlock expected;
    world.source.type->block(world.reader, core_cell(0, 32, 0), 0, &expected);
    int differing = 0;
#pragma omp parallel num_threads(4) reduction(+ : differing)
    {
        void *reader = world.source.type->open_reader(world.source.self);
        for (int i = 0; i < SIDE * SIDE; i++) {
            CoreBlock block;
            world.source.type->block(reader, core_cell(i % SIDE * 512, 32, i / SIDE * 512), 0,
                                     &block);
            differing += memcmp(&block, &expected, sizeof block) != 0;
        }
        world.source.type->close_reader(reader);
    }
    assert_int_equal(differing, 0);
    assert_int_equal(format_model_cell_count(world.model),
                     test_mc_count(&style, 0, 0) * SIDE * SIDE);
    assert_in_range(format_anvil_usage(world.model).bytes, MEMORY / 8, world.model->memory);
    assert_true(world.model->memory <= MEMORY / 2);
    test_mc_close(&world);
}

static void assert_dimension(const char *path, const char *dimension, int32_t chunk_x,
                             bool is_roofed) {
    TestMcWorld world;
    assert_true(test_mc_open(&world, path, (FormatInput){.options.dimension = dimension}));
    assert_int_equal(world.source.extent.low.x, 16 * chunk_x);
    assert_int_equal(world.model->landscape.is_roofed, is_roofed);
    test_mc_close(&world);
}

static void dimensions_are_found_in_every_layout(void **state) {
    (void)state;
    static const char *const folders[] = {"old/region",
                                          "old/DIM-1/region",
                                          "old/DIM1/region",
                                          "old/DIM7/region",
                                          "old/dimensions/pack/moon/region",
                                          "new/dimensions/minecraft/overworld/region",
                                          "new/dimensions/minecraft/the_nether/region",
                                          "server_nether/DIM-1/region"};
    test_mc_save("old", TEST_MC_1_16, core_cell(0, 0, 0));
    test_mc_save("new", TEST_MC_26_3, core_cell(0, 0, 0));
    test_mc_save("server_nether", TEST_MC_1_16, core_cell(0, 0, 0));
    for (int i = 0; i < (int)CORE_COUNT(folders); i++) {
        assert_outcome(test_run("mkdir", "-p", folders[i]), 0, "");
        test_mc_add(folders[i], &(TestMcStyle){.age = TEST_MC_1_16}, i, 0);
        assert_dimension(folders[i], NULL, i, i == 1 || i >= 6);
    }
    assert_dimension("old", NULL, 0, false);
    assert_dimension("old", "Nether", 1, true);
    assert_dimension("old/DIM-1", NULL, 1, true);
    assert_dimension("old/level.dat", "minecraft:the_end", 2, false);
    assert_dimension("old", "DIM7", 3, false);
    assert_dimension("old", "pack:moon", 4, false);
    assert_dimension("new", NULL, 5, false);
    assert_dimension("new", "the_nether", 6, true);
    assert_dimension("server_nether", NULL, 7, true);
    static const char *const wrong[] = {"mars", "pack:../../../new/dimensions/minecraft/overworld"};
    for (size_t i = 0; i < CORE_COUNT(wrong); i++) {
        TestMcWorld world;
        assert_false(test_mc_open(&world, "old", (FormatInput){.options.dimension = wrong[i]}));
        assert_contains(world.error.message, "it has overworld, nether, end, pack:moon");
        test_mc_close(&world);
    }
    assert_false(format_anvil_owns_path("."));
}

// Each row of a region ends its notes with the count of its finished chunks' cells.
static void real_regions_have_their_counts(void **state) {
    (void)state;
    const char *folder = getenv("VOXKILN_FORMAT_CORPUS"), *mark = "finished chunks only: ";
    if (!folder) skip();
    CoreBytes table = test_read_file(test_path(folder, "expected.tsv").text);
    int regions = 0;
    for (char *rest, *row = strtok_r((char *)table.bytes, "\n", &rest); row;
         row = strtok_r(NULL, "\n", &rest)) {
        const char *count = strstr(row, mark);
        if (!count) continue;
        row[strcspn(row, "\t")] = 0;
        TestMcWorld world;
        assert_true(test_mc_open(&world, test_path(folder, row).text, (FormatInput){.threads = 2}));
        assert_int_equal(format_model_cell_count(world.model),
                         strtoull(count + strlen(mark), NULL, 10));
        test_mc_close(&world);
        assert_string_equal(world.heard, "");
        regions++;
    }
    assert_true(regions > 0);
    core_bytes_free(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(every_age_and_compression_reads_back),
        test_in_folder(only_finished_chunks_show),
        test_in_folder(a_lone_region_has_a_tight_box_under_any_name),
        test_in_folder(a_data_packs_heights_are_found),
        test_in_folder(lava_is_a_vein_in_a_save_but_a_lamp_in_a_lone_region),
        test_in_folder(coarse_cells_follow_their_rule_within_their_bounds),
        test_in_folder(chunks_are_read_when_needed_and_within_the_budget),
        test_in_folder(dimensions_are_found_in_every_layout),
        cmocka_unit_test(real_regions_have_their_counts),
    };
    return cmocka_run_group_tests(tests, open_table, close_table);
}
