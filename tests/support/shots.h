// Random views of random worlds, to draw in two ways.
#ifndef TESTS_SUPPORT_SHOTS_H
#define TESTS_SUPPORT_SHOTS_H
#include "tests/support/worlds.h"

enum { TEST_SHOT_ROUNDS = 60, TEST_SHOT_OBJECTS = 12, TEST_SHOT_MODEL_SIDE = 5 };

typedef struct {
    TestWorld *world;
    CoreCamera camera;
    RenderOptions options;
    CoreLight lights[3];
    CoreInstance instances[TEST_SHOT_OBJECTS];
    CoreGrid models[TEST_SHOT_OBJECTS];
    CoreMaterialId cells[TEST_SHOT_OBJECTS]
                        [TEST_SHOT_MODEL_SIDE * TEST_SHOT_MODEL_SIDE * TEST_SHOT_MODEL_SIDE];
} TestShot;

// The round decides the kind of view. Destroy its world afterwards.
TestShot test_random_shot(TestRandom *random, int round);
// Adds lights and a time of day. The shot must not move afterwards.
void test_light_shot(TestRandom *random, TestShot *shot);
// Adds objects, held things, textures and a lantern, each to some shots. Call it after that.
void test_furnish_shot(TestRandom *random, TestShot *shot);

typedef void TestVariation(TestRandom *random, TestStudio *studio, const TestShot *shot,
                           RenderOptions *options);
// Draws each shot as it is, and again after `vary`, from the same tree if `shares_tree` is set.
void test_check_twin(uint64_t seed, bool shares_tree, TestVariation *vary);
#endif
