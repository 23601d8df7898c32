// Landscapes from GDL text, ready to read.
#ifndef TESTS_SUPPORT_LAND_H
#define TESTS_SUPPORT_LAND_H
#include "gdl/game.h"
#include "gdl/landscape/landscape.h"
#include "tests/support/testing.h"

// The colours of the voxels that every text may use. Water is liquid.
enum {
    TEST_AIR = -1,
    TEST_GRASS = 0x00ff00,
    TEST_DIRT = 0x885533,
    TEST_ROCK = 0x888888,
    TEST_SAND = 0xffff00,
    TEST_LEAF = 0x006600,
    TEST_WATER = 0x0000ff,
};

typedef struct {
    CorePalette palette;
    GdlGame *game;
    GdlLandscape *landscape; // NULL if it was refused, for the reason below.
    GdlPlace place;          // Line 1 is the first of the text.
    CoreError error;
    CoreSource source;
    void *reader;
} TestLand;

// Compiles the text's `Landscape L`, which must parse. Every Model is 3 x 2 x 4 cells of rock, but
// for air at (1, 1, 1) and sand at (2, 0, 3).
TestLand *test_land_try(const char *text, uint64_t seed, CoreSimd simd);
// With seed 1 on the best code path. Fails the test if the landscape is refused.
TestLand *test_land_open(const char *format, ...) CORE_PRINTF(1, 2);
void test_land_close(TestLand *land);

int32_t test_land_color(const TestLand *land, CoreMaterialId material);
// The colour of a cell, checking that its block agrees and that its bound holds it.
int32_t test_land_at(TestLand *land, int32_t x, int32_t y, int32_t z);
CoreBound test_land_bound(TestLand *land, CoreCell origin, int level, int coarsest);
void test_land_block(TestLand *land, CoreCell origin, int detail, CoreBlock *block);

// The lowest corner of the block's cell with this index.
CoreCell test_block_cell(CoreCell origin, int detail, int index);

typedef struct {
    char text[1 << 16];
    size_t length;
} TestLandText;

void test_land_write(TestLandText *text, const char *format, ...) CORE_PRINTF(2, 3);
// A random landscape of every form, whose features lie within some 100 cells of `centre`.
void test_land_write_random(TestLandText *text, TestRandom *random, CoreCell centre);
#endif
