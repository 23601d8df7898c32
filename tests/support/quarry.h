// Games that are saved in the working directory, and whose cells are counted.
#ifndef TESTS_SUPPORT_QUARRY_H
#define TESTS_SUPPORT_QUARRY_H
#include "game/game.h"
#include "game/systems/systems.h"
#include "tests/support/playing.h"
#include "tests/support/worlds.h"

// Defines the voxels Rock, Brick, Wood, Leaves and Water, and the landscape Flat: rock below y = 0.
// In the text, ' stands for ". `memory` is in megabytes.
TestPlay *test_quarry_open(const char *text, uint64_t seed, size_t memory);
TestPlay *test_quarry_reopen(TestPlay *play); // Saves, closes and loads.
void test_quarry_close(TestPlay *play);       // Also removes the world.

int test_quarry_settle(TestPlay *play); // Ticks until nothing falls, and says how often.
double test_quarry_number(const TestPlay *play, const char *attribute); // The level's, or NaN.

const GameClumps *test_quarry_clumps(const TestPlay *play);
CoreGrid test_quarry_cells(const TestPlay *play, CoreBox box); // The caller frees it.
// Of a voxel: the cells in a box, and those that are falling.
int test_quarry_count(const TestPlay *play, const char *voxel, CoreBox box);
int test_quarry_count_falling(const TestPlay *play, const char *voxel);
// Cells in the box that are not joined, within it, to its lowest corner. By a plain flood fill.
int test_quarry_count_hanging(const TestPlay *play, CoreBox box);

// For each cell of the grid, how many are joined to it by faces: 0 for air and liquid. Free it.
int32_t *test_piece_sizes(const CoreGrid *grid, const CorePalette *palette);
#endif
