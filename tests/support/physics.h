// A dense grid that can be edited while physics reads it, and slow answers from the grid itself.
#ifndef TESTS_SUPPORT_PHYSICS_H
#define TESTS_SUPPORT_PHYSICS_H
#include "game/physics/body.h"
#include "tests/support/worlds.h"

enum { TEST_GRAVITY = 20, TEST_WEED = TEST_LAMP }; // Weeds are walked through.

typedef struct {
    TestWorld *world;
    CoreCell origin; // Coordinates given to the functions below are counted from here.
    CoreChanges changes;
    SvoTree *tree;
    GameTerrain *terrain;
} TestYard;

TestYard *test_yard_of(TestWorld *world, size_t budget); // Takes the world.
// Stone from y = -8 to 0 and air up to 24, reaching this far along x and z each way.
TestYard *test_yard_flat(CoreCell origin, int32_t reach);
void test_yard_destroy(TestYard *yard);

void test_yard_fill(TestYard *yard, CoreBox box, CoreMaterialId material);
CoreVec3 test_yard_point(const TestYard *yard, double x, double y, double z);
GameBody test_yard_person(const TestYard *yard, double x, double y, double z); // 0.6 by 1.8.
void test_yard_walk(TestYard *yard, GameBody *body, double x_speed, double z_speed, int steps);

// The GameMatter bits in a box of the world, and whether a body reaches into a solid cell.
unsigned test_yard_matter(const TestYard *yard, CoreBox box);
bool test_yard_traps(const TestYard *yard, const GameBody *body);

CoreVec3 test_random_point(TestRandom *random, CoreBox box);
CoreVec3 test_random_vector(TestRandom *random, double low, double high);
void test_check_point(CoreVec3 actual, CoreVec3 expected, double tolerance, const char *file,
                      int line);
#define assert_point(actual, expected, tolerance)                                                  \
    test_check_point(actual, expected, tolerance, __FILE__, __LINE__)
#endif
