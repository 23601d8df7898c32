#include "tests/support/builds.h"

#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <libdeflate.h>
#include <stdlib.h>

static size_t volume_of(const int size[3]) {
    return (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
}

static FormatNbtWriter start_schematic(const int size[3], bool is_nested, int version) {
    FormatNbtWriter nbt = {0};
    if (is_nested) format_nbt_put_compound(&nbt, "");
    format_nbt_put_compound(&nbt, "Schematic");
    if (version > 1) format_nbt_put_integer(&nbt, "Version", FORMAT_NBT_INT, version);
    format_nbt_put_integer(&nbt, "Width", FORMAT_NBT_SHORT, size[0]);
    format_nbt_put_integer(&nbt, "Height", FORMAT_NBT_SHORT, size[1]);
    format_nbt_put_integer(&nbt, "Length", FORMAT_NBT_SHORT, size[2]);
    return nbt;
}

static void put_biomes(FormatNbtWriter *nbt, const int size[3], bool is_nested, const char *biome) {
    const size_t count = is_nested ? volume_of(size) : (size_t)size[0] * (size_t)size[2];
    uint8_t *data = malloc(count);
    assert_non_null(data);
    for (size_t i = 0; i < count; i++) data[i] = i % (size_t)size[0] % 2;
    if (is_nested) format_nbt_put_compound(nbt, "Biomes");
    format_nbt_put_compound(nbt, is_nested ? "Palette" : "BiomePalette");
    format_nbt_put_integer(nbt, "minecraft:plains", FORMAT_NBT_INT, 0);
    format_nbt_put_integer(nbt, biome, FORMAT_NBT_INT, 1);
    format_nbt_put_end(nbt);
    format_nbt_put_array(nbt, is_nested ? "Data" : "BiomeData", FORMAT_NBT_BYTES, data, count);
    if (is_nested) format_nbt_put_end(nbt);
    free(data);
}

FormatNbtWriter test_sponge(TestBuild build, int version, const char *biome) {
    const bool is_nested = version >= 3;
    FormatNbtWriter nbt = start_schematic(build.size, is_nested, version);
    if (is_nested) format_nbt_put_compound(&nbt, "Blocks");
    format_nbt_put_compound(&nbt, "Palette");
    for (int i = build.state_count; i-- > 0;)
        format_nbt_put_integer(&nbt, build.states[i], FORMAT_NBT_INT, i);
    format_nbt_put_end(&nbt);
    uint8_t *data = malloc(5 * volume_of(build.size) + 1), *end = data;
    assert_non_null(data);
    for (size_t i = 0; i < volume_of(build.size); i++)
        end = core_put_varint(end, (uint32_t)build.cells[i]);
    format_nbt_put_array(&nbt, is_nested ? "Data" : "BlockData", FORMAT_NBT_BYTES, data,
                         (size_t)(end - data));
    free(data);
    if (is_nested) format_nbt_put_end(&nbt);
    if (biome) put_biomes(&nbt, build.size, is_nested, biome);
    for (int depth = 0; depth <= is_nested; depth++) format_nbt_put_end(&nbt);
    return nbt;
}

static void put_states(FormatNbtWriter *nbt, const char *name, TestBuild build) {
    format_nbt_put_list(nbt, name, FORMAT_NBT_COMPOUND, (size_t)build.state_count);
    for (int i = 0; i < build.state_count; i++) {
        char *text = strdup(build.states[i]), *rest = NULL;
        format_nbt_put_string(nbt, "Name", strtok_r(text, "[", &rest));
        format_nbt_put_compound(nbt, "Properties");
        for (const char *key; (key = strtok_r(NULL, "=", &rest));)
            format_nbt_put_string(nbt, key, strtok_r(NULL, ",]", &rest));
        format_nbt_put_end(nbt);
        format_nbt_put_end(nbt);
        free(text);
    }
}

static void put_vector(FormatNbtWriter *nbt, const char *name, const int vector[3]) {
    format_nbt_put_compound(nbt, name);
    for (int axis = 0; axis < 3; axis++)
        format_nbt_put_integer(nbt, (char[]){(char)('x' + axis), 0}, FORMAT_NBT_INT, vector[axis]);
    format_nbt_put_end(nbt);
}

FormatNbtWriter test_litematic(TestBuild build, const int (*positions)[3], int count,
                               const int signs[3]) {
    size_t bits = 2;
    while (1 << bits < build.state_count) bits++;
    const size_t bit_count = bits * volume_of(build.size), word_count = (bit_count + 63) / 64;
    uint64_t *words = calloc(word_count + 1, sizeof *words);
    assert_non_null(words);
    for (size_t bit = 0; bit < bit_count; bit++)
        words[bit / 64] |= (uint64_t)(build.cells[bit / bits] >> bit % bits & 1) << bit % 64;
    FormatNbtWriter nbt = {0};
    format_nbt_put_compound(&nbt, "");
    format_nbt_put_compound(&nbt, "Regions");
    for (int region = 0; region < count; region++) {
        format_nbt_put_compound(&nbt, (char[]){(char)('a' + region), 0});
        put_vector(&nbt, "Position", positions[region]);
        put_vector(
            &nbt, "Size",
            (int[]){signs[0] * build.size[0], signs[1] * build.size[1], signs[2] * build.size[2]});
        put_states(&nbt, "BlockStatePalette", build);
        format_nbt_put_array(&nbt, "BlockStates", FORMAT_NBT_LONGS, words, word_count);
        format_nbt_put_end(&nbt);
    }
    format_nbt_put_end(&nbt);
    format_nbt_put_end(&nbt);
    free(words);
    return nbt;
}

static void put_triple(FormatNbtWriter *nbt, const char *name, const int numbers[3]) {
    format_nbt_put_list(nbt, name, FORMAT_NBT_INT, 3);
    for (int axis = 0; axis < 3; axis++)
        format_nbt_put_integer(nbt, NULL, FORMAT_NBT_INT, numbers[axis]);
}

FormatNbtWriter test_structure(TestBuild build) {
    FormatNbtWriter nbt = {0};
    const int *size = build.size;
    format_nbt_put_compound(&nbt, "");
    put_triple(&nbt, "size", size);
    format_nbt_put_list(&nbt, "blocks", FORMAT_NBT_COMPOUND, volume_of(size));
    for (int i = (int)volume_of(size); i-- > 0;) {
        put_triple(&nbt, "pos", (int[]){i % size[0], i / size[0] / size[2], i / size[0] % size[2]});
        format_nbt_put_integer(&nbt, "state", FORMAT_NBT_INT, build.cells[i]);
        format_nbt_put_end(&nbt);
    }
    put_states(&nbt, "palette", build);
    format_nbt_put_end(&nbt);
    return nbt;
}

FormatNbtWriter test_mcedit(const int size[3], const uint16_t *numbers) {
    const size_t volume = volume_of(size);
    uint8_t *ids = calloc(3, volume + 1), *data = ids + volume, *high = data + volume;
    assert_non_null(ids);
    for (size_t i = 0; i < volume; i++) {
        ids[i] = (uint8_t)(numbers[i] >> 4);
        data[i] = numbers[i] & 15;
        high[i / 2] |= (uint8_t)(numbers[i] >> 12 << (i % 2 ? 4 : 0));
    }
    FormatNbtWriter nbt = start_schematic(size, false, 0);
    format_nbt_put_string(&nbt, "Materials", "Alpha");
    format_nbt_put_array(&nbt, "Blocks", FORMAT_NBT_BYTES, ids, volume);
    format_nbt_put_array(&nbt, "Data", FORMAT_NBT_BYTES, data, volume);
    format_nbt_put_array(&nbt, "AddBlocks", FORMAT_NBT_BYTES, high, (volume + 1) / 2);
    format_nbt_put_end(&nbt);
    free(ids);
    return nbt;
}

void test_write_gzip(const char *path, const void *bytes, size_t size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    const size_t room = libdeflate_gzip_compress_bound(compressor, size);
    uint8_t *packed = malloc(room);
    assert_non_null(packed);
    test_write_file(path, packed, libdeflate_gzip_compress(compressor, bytes, size, packed, room));
    free(packed);
    libdeflate_free_compressor(compressor);
}
