// Small atlases, and worlds that wear them.
#ifndef TESTS_SUPPORT_ATLASES_H
#define TESTS_SUPPORT_ATLASES_H
#include "tests/support/worlds.h"

// One square tile. A map is {0} until it is painted.
typedef struct {
    CoreImage maps[CORE_MAP_COUNT];
} TestTile;

// A square picture of four quarters, each 0xRRGGBBAA, in reading order.
CoreImage test_quarters(int side, const uint32_t colors[4]);
#define TEST_QUARTERS(side, ...) test_quarters(side, (const uint32_t[4]){__VA_ARGS__})
#define TEST_FLAT(side, color) TEST_QUARTERS(side, color, color, color, color)
void test_write_png(const char *path, CoreImage image); // Frees it.

TestTile test_tile_random(TestRandom *random, int side); // Every byte of every map.
void test_tile_free(TestTile *tile);
CoreTile test_tile_cut(CorePalette *palette, const TestTile *tile);

// Puts the tile on every face of the material, and frees it.
void test_wear(TestWorld *world, CoreMaterialId material, TestTile tile);
// Gives each face of stone, glass, the lamp and every other paint a random tile.
void test_wear_random(TestWorld *world, TestRandom *random);
#endif
