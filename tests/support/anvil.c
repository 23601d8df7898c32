#include "tests/support/anvil.h"

#include "core/os/descriptor.h"
#include "core/os/path.h"
#include "formats/minecraft/nbt/writer.h"

#include <libdeflate.h>
#include <lz4.h>
#include <stdlib.h>
#include <xxhash.h>

enum { AIR, STONE, GRASS, WATER, LAMP, FLOWER, LEAVES, FIRST_DYED, KINDS = FIRST_DYED + 32 };
enum { SECTOR = 4096, LZ4_STEP = 1 << 14 };

static int kind_at(const TestMcStyle *style, CoreCell cell) {
    cell.y -= style->rise * CORE_BLOCK_SIDE;
    if (cell.y < (style->age >= TEST_MC_1_18 ? TEST_MC_FLOOR : 0)) return AIR;
    const uint64_t luck = core_mix64(core_cell_hash(cell) + style->seed),
                   hill = core_mix64(core_cell_hash(core_cell(cell.x >> 2, 0, cell.z >> 2)) +
                                     style->seed);
    const int32_t top = 30 + (int32_t)(hill % 24);
    if (cell.y > top && cell.y <= TEST_MC_SEA) return WATER;
    if (cell.y == top + 1 && luck % 4 == 0) return luck % 8 ? FLOWER : LEAVES;
    if (cell.y >= top) return cell.y == top ? GRASS : AIR;
    if (cell.y < -16 || luck % 8) return STONE;
    // So that sections need from four to six bits.
    const int dyes = cell.y < 0    ? 3
                     : cell.y < 16 ? 32
                                   : 18,
              pick = (int)((luck >> 8) % (uint64_t)(dyes + 2));
    return pick < dyes                                   ? FIRST_DYED + pick
           : pick == dyes || cell.y >= 16 || cell.x & 16 ? AIR
                                                         : LAMP;
}

static TestMcBlock block_of(int kind) {
    static const TestMcBlock plain[] = {{"minecraft:air", 0},
                                        {"minecraft:stone", 1 << 4},
                                        {"minecraft:grass_block", 2 << 4},
                                        {"minecraft:water", 9 << 4},
                                        {"minecraft:glowstone", 89 << 4},
                                        {"minecraft:dandelion", 37 << 4},
                                        {"minecraft:oak_leaves", 18 << 4}};
    static const char *const dyes[] = {
        "white",      "orange", "magenta", "light_blue", "yellow", "lime",  "pink", "gray",
        "light_gray", "cyan",   "purple",  "blue",       "brown",  "green", "red",  "black"};
    if (kind < FIRST_DYED) return plain[kind];
    const int dye = (kind - FIRST_DYED) % 16, is_wool = kind < FIRST_DYED + 16;
    TestMcBlock block = {.number = (uint16_t)((is_wool ? 35 : 251) << 4 | dye)};
    (void)snprintf(block.name, sizeof block.name, "minecraft:%s_%s", dyes[dye],
                   is_wool ? "wool" : "concrete");
    return block;
}

TestMcBlock test_mc_block(const TestMcStyle *style, CoreCell cell) {
    return block_of(kind_at(style, cell));
}

static const struct {
    const char *name;
    int32_t number;
} biomes[] = {{"minecraft:plains", 1}, {"minecraft:desert", 2}, {"minecraft:swamp", 6}};

// Every other chunk has just one.
static int biome_at(const TestMcStyle *style, CoreCell cell) {
    if (cell.z & 16) return 2;
    cell = style->age < TEST_MC_1_15 ? core_cell(cell.x, 0, cell.z) : core_cell_align(cell, 2);
    return (int)(core_mix64(core_cell_hash(cell) - style->seed) % CORE_COUNT(biomes));
}

const char *test_mc_biome(const TestMcStyle *style, CoreCell cell) {
    return biomes[biome_at(style, cell)].name;
}

static CoreCell cell_in(CoreCell corner, int index) {
    return core_cell_add(corner, core_cell(index % 16, index / 256, index / 16 % 16));
}

static CoreCell cube_in(CoreCell corner, int index) {
    return core_cell_add(corner, core_cell(index % 4 * 4, index / 16 * 4, index / 4 % 4 * 4));
}

uint64_t test_mc_count(const TestMcStyle *style, int32_t x, int32_t z) {
    const CoreCell corner = core_cell(16 * x, TEST_MC_FLOOR + 16 * style->rise, 16 * z);
    uint64_t count = 0;
    for (int i = 0; i < 256 * (TEST_MC_TOP - TEST_MC_FLOOR); i++)
        count += kind_at(style, cell_in(corner, i)) != AIR;
    return count;
}

// Turns the values into indices, and gives how many kinds there are.
static int make_palette(int *values, int count, int palette[KINDS]) {
    int kinds = 0;
    for (int i = 0; i < count; i++) {
        int index = 0;
        while (index < kinds && palette[index] != values[i]) index++;
        if (index == kinds) palette[kinds++] = values[i];
        values[i] = index;
    }
    return kinds;
}

static void put_indices(FormatNbtWriter *nbt, const char *name, const int *indices, int count,
                        int kinds, int bits, bool is_padded) {
    while (1 << bits < kinds) bits++;
    uint64_t words[CORE_BLOCK_CELLS / 8] = {0};
    size_t place = 0;
    for (int i = 0; i < count; i++) {
        if (is_padded && place % 64 + (size_t)bits > 64) place += 64 - place % 64;
        for (int bit = 0; bit < bits; bit++, place++)
            words[place / 64] |= (uint64_t)(indices[i] >> bit & 1) << place % 64;
    }
    format_nbt_put_array(nbt, name, FORMAT_NBT_LONGS, words, (place + 63) / 64);
}

static void put_numbers(FormatNbtWriter *nbt, const int *kinds) {
    uint8_t ids[CORE_BLOCK_CELLS], data[CORE_BLOCK_CELLS / 2] = {0};
    uint16_t numbers[KINDS];
    for (int kind = 0; kind < KINDS; kind++) numbers[kind] = block_of(kind).number;
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
        ids[i] = (uint8_t)(numbers[kinds[i]] >> 4);
        data[i / 2] |= (uint8_t)((numbers[kinds[i]] & 15) << i % 2 * 4);
    }
    format_nbt_put_array(nbt, "Blocks", FORMAT_NBT_BYTES, ids, sizeof ids);
    format_nbt_put_array(nbt, "Data", FORMAT_NBT_BYTES, data, sizeof data);
}

static void put_states(FormatNbtWriter *nbt, TestMcAge age, int *kinds) {
    int palette[KINDS];
    const int count = make_palette(kinds, CORE_BLOCK_CELLS, palette);
    const bool is_new = age >= TEST_MC_1_18, is_terse = age >= TEST_MC_26_3;
    if (is_new) format_nbt_put_compound(nbt, "block_states");
    format_nbt_put_list(nbt, is_new ? "palette" : "Palette",
                        is_terse ? FORMAT_NBT_STRING : FORMAT_NBT_COMPOUND, (size_t)count);
    for (int i = 0; i < count; i++) {
        if (!is_terse) format_nbt_put_compound(nbt, NULL);
        format_nbt_put_string(nbt, is_terse ? NULL : "Name", block_of(palette[i]).name);
        if (!is_terse) format_nbt_put_end(nbt);
    }
    if (count > 1 || !is_new)
        put_indices(nbt, is_new ? "data" : "BlockStates", kinds, CORE_BLOCK_CELLS, count, 4,
                    age >= TEST_MC_1_16);
    if (is_new) format_nbt_put_end(nbt);
}

static void put_named_biomes(FormatNbtWriter *nbt, const TestMcStyle *style, CoreCell corner) {
    int values[64], palette[KINDS];
    for (int i = 0; i < 64; i++) values[i] = biome_at(style, cube_in(corner, i));
    const int count = make_palette(values, 64, palette);
    format_nbt_put_compound(nbt, "biomes");
    format_nbt_put_list(nbt, "palette", FORMAT_NBT_STRING, (size_t)count);
    for (int i = 0; i < count; i++) format_nbt_put_string(nbt, NULL, biomes[palette[i]].name);
    if (count > 1) put_indices(nbt, "data", values, 64, count, 1, true);
    format_nbt_put_end(nbt);
}

static void put_numbered_biomes(FormatNbtWriter *nbt, const TestMcStyle *style, CoreCell corner) {
    int32_t numbers[1024];
    uint8_t bytes[1024];
    const bool has_cubes = style->age >= TEST_MC_1_15;
    for (int i = 0; i < 1024; i++) {
        numbers[i] = biomes[biome_at(style, (has_cubes ? cube_in : cell_in)(corner, i))].number;
        bytes[i] = (uint8_t)numbers[i];
    }
    if (style->age == TEST_MC_1_12)
        format_nbt_put_array(nbt, "Biomes", FORMAT_NBT_BYTES, bytes, 256);
    else
        format_nbt_put_array(nbt, "Biomes", FORMAT_NBT_INTS, numbers, has_cubes ? 1024 : 256);
}

static void put_section(FormatNbtWriter *nbt, const TestMcStyle *style, CoreCell corner) {
    int kinds[CORE_BLOCK_CELLS];
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) kinds[i] = kind_at(style, cell_in(corner, i));
    if (style->age == TEST_MC_1_12)
        put_numbers(nbt, kinds);
    else
        put_states(nbt, style->age, kinds);
    if (style->age >= TEST_MC_1_18) put_named_biomes(nbt, style, corner);
}

static CoreBytes finish(FormatNbtWriter *nbt) {
    assert_false(nbt->has_run_out);
    return (CoreBytes){nbt->bytes, (size_t)nbt->size};
}

CoreBytes test_mc_chunk(const TestMcStyle *style, int32_t x, int32_t z) {
    static const int versions[] = {1343, 1631, 2230, 2566, 2975, 5000};
    static const char *const finished[] = {NULL,   "postprocessed", "full",
                                           "full", "full",          "minecraft:full"};
    const bool is_new = style->age >= TEST_MC_1_18;
    const char *status = style->status ? style->status : finished[style->age];
    FormatNbtWriter nbt = {0};
    format_nbt_put_compound(&nbt, "");
    format_nbt_put_integer(&nbt, "DataVersion", FORMAT_NBT_INT, versions[style->age]);
    if (!is_new) format_nbt_put_compound(&nbt, "Level");
    // The first holds only light, and the last only air.
    const int first = style->rise + (is_new ? TEST_MC_FLOOR / 16 : 0) - 1,
              end = style->rise + TEST_MC_TOP / 16 + 1;
    format_nbt_put_list(&nbt, is_new ? "sections" : "Sections", FORMAT_NBT_COMPOUND,
                        (size_t)(end - first));
    for (int y = first; y < end; y++) {
        format_nbt_put_compound(&nbt, NULL);
        if (y > first) put_section(&nbt, style, core_cell(16 * x, 16 * y, 16 * z));
        format_nbt_put_integer(&nbt, "Y", FORMAT_NBT_BYTE, y);
        format_nbt_put_end(&nbt);
    }
    if (!is_new) put_numbered_biomes(&nbt, style, core_cell(16 * x, 0, 16 * z));
    format_nbt_put_integer(&nbt, "xPos", FORMAT_NBT_INT, x);
    format_nbt_put_integer(&nbt, "zPos", FORMAT_NBT_INT, z);
    if (status) format_nbt_put_string(&nbt, "Status", status);
    if (!is_new) format_nbt_put_end(&nbt);
    format_nbt_put_end(&nbt);
    return finish(&nbt);
}

// Every other block is stored as it is.
static size_t frame_lz4(CoreBytes plain, uint8_t *packed) {
    uint8_t *at = packed;
    for (size_t done = 0, size = 1; size; done += size) {
        size = plain.size - done < LZ4_STEP ? plain.size - done : LZ4_STEP;
        const bool is_stored = size == 0 || done / LZ4_STEP % 2;
        size_t length = size;
        if (is_stored)
            memcpy(at + 21, plain.bytes + done, size);
        else
            length = (size_t)LZ4_compress_default((char *)plain.bytes + done, (char *)at + 21,
                                                  (int)size, 2 * LZ4_STEP);
        for (const char *mark = "LZ4Block"; *mark; mark++) *at++ = (uint8_t)*mark;
        *at++ = is_stored ? 0x16 : 0x26;
        at = core_put_little(core_put_little(at, length, 4), size, 4);
        at = core_put_little(at, size ? XXH32(plain.bytes + done, size, 0x9747b28c) & 0xfffffff : 0,
                             4);
        at += length;
    }
    return (size_t)(at - packed);
}

CoreBytes test_mc_compress(CoreBytes plain, int compression) {
    CoreBytes packed;
    assert_true(core_bytes_create(&packed, plain.size + plain.size / 8 + 4 * (size_t)LZ4_STEP,
                                  &(CoreError){0}));
    if (compression == FORMAT_CHUNK_PLAIN) {
        memcpy(packed.bytes, plain.bytes, packed.size = plain.size);
    } else if (compression == FORMAT_CHUNK_LZ4) {
        packed.size = frame_lz4(plain, packed.bytes);
    } else {
        struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(4);
        packed.size = (compression == FORMAT_CHUNK_GZIP ? libdeflate_gzip_compress
                                                        : libdeflate_zlib_compress)(
            compressor, plain.bytes, plain.size, packed.bytes, packed.size);
        libdeflate_free_compressor(compressor);
    }
    return packed;
}

void test_mc_store(const char *folder, int32_t x, int32_t z, int compression, CoreBytes packed) {
    static const uint8_t zeros[2 * SECTOR];
    char name[64];
    if (compression & FORMAT_CHUNK_IS_OUTSIDE) {
        (void)snprintf(name, sizeof name, "c.%d.%d.mcc", x, z);
        test_write_file(test_path(folder, name).text, packed.bytes, packed.size);
        packed.size = 0;
    }
    (void)snprintf(name, sizeof name, "r.%d.%d.mca", x >> 5, z >> 5);
    const TestPath path = test_path(folder, name);
    if (!test_file_exists(path.text)) test_write_file(path.text, zeros, sizeof zeros);
    const uint64_t first = ((uint64_t)core_path_status(path.text).size + SECTOR - 1) / SECTOR,
                   sectors = (packed.size + 5 + SECTOR - 1) / SECTOR,
                   slot = 4 * (uint64_t)((x & 31) + 32 * (z & 31));
    uint8_t head[5], location[4], time[4];
    *core_put_big(head, packed.size + 1, 4) = (uint8_t)compression;
    core_put_big(location, first << 8 | sectors, 4);
    core_put_big(time, 1700000000, 4);
    const int file = core_descriptor_open(path.text, true);
    assert_true(sectors < 256 && core_descriptor_write_at(file, first * SECTOR, head, 5) &&
                core_descriptor_write_at(file, first * SECTOR + 5, packed.bytes, packed.size) &&
                core_descriptor_write_at(file, slot, location, 4) &&
                core_descriptor_write_at(file, SECTOR + slot, time, 4));
    core_descriptor_close(file);
}

void test_mc_add(const char *folder, const TestMcStyle *style, int32_t x, int32_t z) {
    const int compression = style->compression ? style->compression : FORMAT_CHUNK_ZLIB;
    CoreBytes plain = test_mc_chunk(style, x, z);
    CoreBytes packed = test_mc_compress(plain, compression % FORMAT_CHUNK_IS_OUTSIDE);
    test_mc_store(folder, x, z, compression, packed);
    core_bytes_free(&plain);
    core_bytes_free(&packed);
}

TestPath test_mc_save(const char *save, TestMcAge age, CoreCell spawn) {
    FormatNbtWriter nbt = {0};
    format_nbt_put_compound(&nbt, "");
    format_nbt_put_compound(&nbt, "Data");
    if (age >= TEST_MC_26_3) {
        format_nbt_put_compound(&nbt, "spawn");
        format_nbt_put_array(&nbt, "pos", FORMAT_NBT_INTS, spawn.at, 3);
        format_nbt_put_end(&nbt);
    }
    static const char *const names[] = {"SpawnX", "SpawnY", "SpawnZ"};
    for (int axis = 0; axis < 3 && age < TEST_MC_26_3; axis++)
        format_nbt_put_integer(&nbt, names[axis], FORMAT_NBT_INT, spawn.at[axis]);
    format_nbt_put_end(&nbt);
    format_nbt_put_end(&nbt);
    const TestPath regions =
        test_path(save, age >= TEST_MC_26_3 ? "dimensions/minecraft/overworld/region" : "region");
    assert_outcome(test_run("mkdir", "-p", regions.text), 0, "");
    CoreBytes packed = test_mc_compress(finish(&nbt), FORMAT_CHUNK_GZIP);
    test_write_file(test_path(save, "level.dat").text, packed.bytes, packed.size);
    core_bytes_free(&packed);
    free(nbt.bytes);
    return regions;
}

static void hear(void *context, VxkMessageKind kind, const char *text) {
    TestMcWorld *world = context;
    world->skipped += kind == VXK_SKIPPED;
    world->warnings += kind == VXK_WARNING;
    const size_t used = strlen(world->heard);
    (void)snprintf(world->heard + used, sizeof world->heard - used, "%s\n", text);
}

bool test_mc_open(TestMcWorld *world, const char *path, FormatInput input) {
    *world = (TestMcWorld){0};
    char resolved[PATH_MAX];
    assert_true(core_path_resolve(path, resolved) && format_anvil_owns_path(resolved));
    input.name = path;
    input.path = resolved;
    input.palette = &world->palette;
    input.host = &(CoreHost){.message = hear, .context = world};
    world->model = format_anvil_read(&input, &world->error);
    if (!world->model) return false;
    world->source = format_model_source(world->model);
    world->reader = world->source.type->open_reader(world->source.self);
    assert_non_null(world->reader);
    return true;
}

void test_mc_close(TestMcWorld *world) {
    if (world->reader) world->source.type->close_reader(world->reader);
    format_model_destroy(world->model);
    core_palette_free(&world->palette);
}
