#include "tests/support/physics.h"

#include <stdlib.h>

TestYard *test_yard_of(TestWorld *world, size_t budget) {
    TestYard *yard = calloc(1, sizeof *yard);
    if (!yard) abort();
    yard->world = world;
    SvoTreeOptions options = {core_grid_source(&world->grid, &world->palette), budget, true};
    options.source.changes = &yard->changes;
    yard->tree = svo_tree_create(&options);
    assert_non_null(yard->tree);
    yard->terrain = game_terrain_create(yard->tree);
    assert_non_null(yard->terrain);
    game_terrain_set_matter(yard->terrain, TEST_WEED, GAME_PASSABLE);
    return yard;
}

static CoreBox shifted(CoreBox box, CoreCell origin) {
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] += origin.at[axis];
        box.high.at[axis] += origin.at[axis];
    }
    return core_box_intersect(box, core_box_world());
}

TestYard *test_yard_flat(CoreCell origin, int32_t reach) {
    CoreBox box = test_box(-reach, -8, -reach, reach, 24, reach);
    TestYard *yard = test_yard_of(test_world_create(shifted(box, origin)), 64 << 20);
    yard->origin = origin;
    box.high.y = 0;
    test_yard_fill(yard, box, TEST_STONE);
    return yard;
}

void test_yard_destroy(TestYard *yard) {
    game_terrain_destroy(yard->terrain);
    svo_tree_destroy(yard->tree);
    test_world_destroy(yard->world);
    free(yard);
}

void test_yard_fill(TestYard *yard, CoreBox box, CoreMaterialId material) {
    box = shifted(box, yard->origin);
    core_grid_fill(&yard->world->grid, box, material);
    core_note_change(&yard->changes, box);
}

CoreVec3 test_yard_point(const TestYard *yard, double x, double y, double z) {
    return core_vec3(yard->origin.x + x, yard->origin.y + y, yard->origin.z + z);
}

GameBody test_yard_person(const TestYard *yard, double x, double y, double z) {
    return game_body_make(test_yard_point(yard, x, y, z), core_vec3(0.6, 1.8, 0.6));
}

void test_yard_walk(TestYard *yard, GameBody *body, double x_speed, double z_speed, int steps) {
    for (int step = 0; step < steps; step++) {
        body->walk = core_vec3(x_speed, 0, z_speed);
        game_body_step(body, yard->terrain, TEST_GRAVITY);
    }
}

unsigned test_yard_matter(const TestYard *yard, CoreBox box) {
    unsigned matter = 0;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                CoreMaterialId material = core_grid_get(&yard->world->grid, core_cell(x, y, z));
                if (material == CORE_AIR) continue;
                matter |= material == TEST_WATER  ? GAME_LIQUID
                          : material == TEST_WEED ? GAME_PASSABLE
                                                  : GAME_SOLID;
            }
    return matter;
}

bool test_yard_traps(const TestYard *yard, const GameBody *body) {
    const double rounding = 2e-6; // Of sizes.
    CoreBox box;
    for (int axis = 0; axis < 3; axis++) {
        double low = body->position.at[axis] - (axis == 1 ? 0 : body->size.at[axis] / 2);
        box.low.at[axis] = (int32_t)floor(low + rounding);
        box.high.at[axis] = (int32_t)ceil(low + body->size.at[axis] - rounding);
    }
    return test_yard_matter(yard, box) & GAME_SOLID;
}

CoreVec3 test_random_point(TestRandom *random, CoreBox box) {
    CoreVec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = test_random_real(random, box.low.at[axis], box.high.at[axis]);
    return point;
}

CoreVec3 test_random_vector(TestRandom *random, double low, double high) {
    CoreVec3 vector;
    for (int axis = 0; axis < 3; axis++) vector.at[axis] = test_random_real(random, low, high);
    return vector;
}

void test_check_point(CoreVec3 actual, CoreVec3 expected, double tolerance, const char *file,
                      int line) {
    for (int axis = 0; axis < 3; axis++)
        test_check_close(actual.at[axis], expected.at[axis], tolerance, file, line);
}
