// Writes Minecraft worlds of every age, whose blocks follow from a seed.
#ifndef TESTS_SUPPORT_ANVIL_H
#define TESTS_SUPPORT_ANVIL_H
#include "formats/minecraft/world/anvil.h"
#include "formats/minecraft/world/unpack.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

typedef enum {
    TEST_MC_1_12, // Numbers for blocks, and a byte for each column's biome.
    TEST_MC_1_13, // Palettes, whose indices run across words.
    TEST_MC_1_15, // Biomes in cubes.
    TEST_MC_1_16, // Padded indices.
    TEST_MC_1_18, // No Level, sections below 0, and palettes of biomes.
    TEST_MC_26_3, // Blocks as plain names.
    TEST_MC_AGES,
} TestMcAge;

typedef struct {
    TestMcAge age;
    uint64_t seed;
    const char *status; // NULL for a finished chunk.
    int compression;    // 0 for zlib.
    int rise;           // In sections, of all its blocks. Only since 1.18.
} TestMcStyle;

enum { TEST_MC_FLOOR = -32, TEST_MC_TOP = 64, TEST_MC_SEA = 36 };

typedef struct {
    char name[48];
    uint16_t number;
} TestMcBlock;

// Hills and lakes, over rock with caves, lamps and many colours.
TestMcBlock test_mc_block(const TestMcStyle *style, CoreCell cell);
const char *test_mc_biome(const TestMcStyle *style, CoreCell cell);
uint64_t test_mc_count(const TestMcStyle *style, int32_t x, int32_t z); // Of a chunk's cells.

// Each is freed with core_bytes_free.
CoreBytes test_mc_chunk(const TestMcStyle *style, int32_t x, int32_t z);
CoreBytes test_mc_compress(CoreBytes plain, int compression);

// As the game does, these put the bytes at the end of the region's file, and then name them in its
// header. The folders must exist.
void test_mc_store(const char *folder, int32_t x, int32_t z, int compression, CoreBytes packed);
void test_mc_add(const char *folder, const TestMcStyle *style, int32_t x, int32_t z);
// Makes a save with a level.dat, and its folder of regions, and gives the latter.
TestPath test_mc_save(const char *save, TestMcAge age, CoreCell spawn);

// A world that has been opened, and what its host has heard.
typedef struct {
    CorePalette palette;
    FormatModel *model;
    CoreSource source;
    void *reader;
    int skipped, warnings;
    char heard[8192];
    CoreError error;
} TestMcWorld;

// `input` needs only its options and memory. False if it is refused. Close it even then.
bool test_mc_open(TestMcWorld *world, const char *path, FormatInput input);
void test_mc_close(TestMcWorld *world); // What was heard stays.
#endif
