// A game from text, played and saved in the working directory, whose cells can be counted.
#ifndef TESTS_SUPPORT_QUARRY_H
#define TESTS_SUPPORT_QUARRY_H
#include "app/game_session.h"
#include "game/inspect.h"
#include "game/state.h"
#include "tests/support/process.h"
#include "tests/support/worlds.h"

typedef struct {
    AppSceneOptions options;
    AppScene *scene;
    AppGameSession *session;
    Game *game;
} TestQuarry;

// Defines the voxels Rock, Brick, Wood, Leaves and Water, and the landscape Flat: rock below y = 0.
// `memory` is in megabytes.
TestQuarry test_quarry_open(const char *text, uint64_t seed, size_t memory);
void test_quarry_write(const char *text);    // Changes the game, for when it is next opened.
void test_quarry_reopen(TestQuarry *quarry); // Saves, closes and loads.
void test_quarry_close(TestQuarry *quarry);  // Also removes the world.

void test_quarry_tick(TestQuarry *quarry, int ticks);
int test_quarry_settle(TestQuarry *quarry); // Ticks until nothing falls, and says how often.
uint64_t test_quarry_hash(const TestQuarry *quarry);
double test_quarry_number(const TestQuarry *quarry, const char *attribute); // The level's, or NaN.

const GameClumps *test_quarry_clumps(const TestQuarry *quarry);
// Of a voxel: the cells in a box, and those that are falling.
int test_quarry_count(const TestQuarry *quarry, const char *voxel, CoreBox box);
int test_quarry_count_falling(const TestQuarry *quarry, const char *voxel);
// Cells in the box that are not joined, within it, to its lowest corner. By a plain flood fill.
int test_quarry_count_hanging(const TestQuarry *quarry, CoreBox box);

// For each cell of the grid, how many are joined to it by faces: 0 for air and liquid. Free it.
int32_t *test_piece_sizes(const CoreGrid *grid, const CorePalette *palette);
#endif
