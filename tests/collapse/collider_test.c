// The collider against the distance from every ball to every cube, and clumps that hit each other.
#include "game/collapse/collider.h"
#include "game/collapse/solver.h"
#include "tests/support/physics.h"

#include <stdlib.h>

#define BALL_RADIUS 0.47

static GameClump make_clump(TestRandom *random, int side, int percent_solid) {
    GameClump clump = {.pose.turn = {1, 0, 0, 0}};
    CoreError error;
    assert_true(core_grid_create(&clump.model, test_box(0, 0, 0, side, side, side), &error));
    for (int i = 0; i < side * side * side; i++)
        if (i == 0 || test_random_int(random, 0, 99) < percent_solid)
            clump.model.cells[i] = TEST_BRICK;
    assert_true(game_clump_weigh(&clump));
    return clump;
}

static void toss(GameClump *clump, TestRandom *random, double reach) {
    double *turn = clump->pose.turn, square = 0;
    for (int i = 0; i < 4; i++) {
        turn[i] = test_random_real(random, -1, 1);
        square += turn[i] * turn[i];
    }
    for (int i = 0; i < 4; i++) turn[i] /= sqrt(square);
    CoreVec3 position = test_random_vector(random, -reach, reach);
    clump->home = game_cell_at(position);
    clump->pose.position =
        core_vec3_subtract(position, game_cell_offset(clump->home, core_cell(0, 0, 0)));
    game_clump_refresh(clump);
}

static double distance_to_cubes(const CoreGrid *grid, CoreVec3 point) {
    double least = INFINITY;
    CoreBox box = grid->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                if (core_grid_get(grid, core_cell(x, y, z)) == CORE_AIR) continue;
                CoreVec3 nearest = core_vec3(core_clamp_real(point.x, x, x + 1),
                                             core_clamp_real(point.y, y, y + 1),
                                             core_clamp_real(point.z, z, z + 1));
                least = fmin(least, core_vec3_length(core_vec3_subtract(point, nearest)));
            }
    return least;
}

// From a point that is given from the clump's home.
static double distance_to(const CoreInstance *other, const GameClump *clump, CoreVec3 point) {
    point = core_vec3_add(point, game_cell_offset(clump->home, core_cell(0, 0, 0)));
    return distance_to_cubes(other->model,
                             game_turn_back(other->axes, core_vec3_subtract(point, other->origin)));
}

// Gives 1 if they touch lightly, which is when depths and normals are exact.
static int check_contacts(const GameClump *clump, const CoreInstance *other,
                          GameContacts *contacts) {
    double nearest = INFINITY;
    for (int i = 0; i < clump->surface_count; i++)
        nearest = fmin(nearest, distance_to(other, clump, game_clump_point(clump, i)));
    assert_int_equal(contacts->count > 0, nearest < BALL_RADIUS);
    if (contacts->count == 0 || nearest == 0) return 0;
    for (const GameClumpContact *at = contacts->at; at < contacts->at + contacts->count; at++) {
        CoreVec3 surface = core_vec3_add(at->point, core_vec3_scale(at->normal, at->depth));
        assert_close(distance_to(other, clump, surface), 0, 1e-9);
    }
    game_thin_contacts(contacts, 3);
    assert_in_range(contacts->count, 1, 3);
    assert_close(contacts->at[0].depth, BALL_RADIUS - nearest, 1e-9);
    return 1;
}

static void test_contacts_agree_with_distances(void **state) {
    (void)state;
    TestRandom random = {3};
    TestYard *yard = test_yard_of(test_world_create(test_box(-5, -5, -5, 5, 5, 5)), 1 << 20);
    for (int i = 0; i < 12; i++)
        test_yard_fill(yard, core_box_cube(test_random_cell(&random, yard->world->grid.box), i % 2),
                       TEST_STONE);
    CoreInstance cells = {&yard->world->grid, .axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
    GameContacts *contacts = malloc(sizeof *contacts);
    if (!contacts) abort();
    int with_cells = 0, with_clumps = 0;
    for (int round = 0; round < 1500; round++) {
        GameClump clump = make_clump(&random, 3, 30), other = make_clump(&random, 4, 40);
        toss(&clump, &random, 4);
        toss(&other, &random, 1);
        game_collide_with_cells(&clump, yard->terrain, contacts);
        with_cells += check_contacts(&clump, &cells, contacts);
        game_collide_with_clump(&clump, &other, contacts);
        other.last_pose = other.pose;
        CoreInstance drawn = game_clump_instance(&other, 1);
        with_clumps += check_contacts(&clump, &drawn, contacts);
        game_clump_free(&clump);
        game_clump_free(&other);
    }
    assert_true(with_cells > 100 && with_clumps > 100);
    free(contacts);
    test_yard_destroy(yard);
}

static void test_a_glancing_blow_shares_speed_and_gives_spin(void **state) {
    (void)state;
    TestRandom random = {0};
    TestYard *yard = test_yard_flat(core_cell(0, -100, 0), 4);
    GameSolver *solver = game_solver_create();
    assert_non_null(solver);
    GameClump clumps[2] = {make_clump(&random, 3, 100), make_clump(&random, 3, 100)};
    clumps[0].velocity = core_vec3(10, 0, 0);
    clumps[1].home = core_cell(6, 2, 0);
    for (int i = 0; i < 2; i++) game_clump_refresh(&clumps[i]);
    for (int step = 0; step < 40; step++)
        assert_true(game_solver_step(solver, clumps, 2, yard->terrain, (GameBystanders){0}, 0,
                                     &(CoreError){0}));
    assert_point(core_vec3_add(clumps[0].velocity, clumps[1].velocity), core_vec3(10, 0, 0), 1e-9);
    assert_true(clumps[1].velocity.x > 2);
    assert_true(clumps[1].spin.z > 0.5);
    for (int i = 0; i < 2; i++) game_clump_free(&clumps[i]);
    game_solver_destroy(solver);
    test_yard_destroy(yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_contacts_agree_with_distances),
        cmocka_unit_test(test_a_glancing_blow_shares_speed_and_gives_spin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
