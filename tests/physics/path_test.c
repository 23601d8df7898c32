#include "game/physics/steering.h"
#include "tests/support/physics.h"

#include <stdlib.h>

typedef struct {
    TestYard *yard;
    GamePathfinder *finder;
    GameCrowd *crowd;
    GameBody body, other, *list[2];
    GameJourney journey;
    GameSteering steering;
    int steps, wet_steps;
    double hardest_landing;
} Trip;

static Trip *open_trip(int32_t place) {
    Trip *trip = calloc(1, sizeof *trip);
    if (!trip) abort();
    trip->yard = test_yard_flat(core_cell(place, 0, place), 32);
    trip->finder = game_pathfinder_create();
    trip->crowd = game_crowd_create();
    trip->body = test_yard_person(trip->yard, 0.5, 0, 0.5);
    trip->list[0] = &trip->body;
    trip->list[1] = &trip->other;
    trip->journey = (GameJourney){trip->yard->terrain,
                                  {trip->list, 1},
                                  &trip->body,
                                  test_yard_point(trip->yard, 20.5, 0, 0.5),
                                  .reach = 0.25};
    return trip;
}

static void close_trip(Trip *trip) {
    game_crowd_destroy(trip->crowd);
    game_pathfinder_destroy(trip->finder);
    test_yard_destroy(trip->yard);
    free(trip);
}

static GameProgress travel(Trip *trip, int most_steps) {
    GameProgress progress = GAME_WALKING;
    for (; most_steps > 0 && progress != GAME_ARRIVED; most_steps--, trip->steps++) {
        progress = game_steer(&trip->steering, trip->finder, &trip->journey, 5, &trip->body.walk);
        assert_true(core_vec3_length(trip->body.walk) < 5.001);
        assert_true(
            game_crowd_step(trip->crowd, trip->journey.bodies, trip->yard->terrain, TEST_GRAVITY));
        trip->wet_steps += trip->body.submerged > 0;
        trip->hardest_landing = fmax(trip->hardest_landing, trip->body.landing_speed);
    }
    return progress;
}

static void open_ground_and_hills_need_no_search(void **state) {
    (void)state;
    Trip *trip = open_trip(0);
    for (int32_t y = 0; y < 4; y++)
        test_yard_fill(trip->yard, test_box(3 + y, y, -9, 16 - 2 * y, y + 1, 9), TEST_STONE);
    trip->journey.goal = core_vec3(20, 9, 3);
    assert_int_equal(travel(trip, 245), GAME_ARRIVED);
    assert_int_equal(game_pathfinder_work(trip->finder), 0);
    close_trip(trip);
}

static void add_trap(Trip *trip, int32_t depth) {
    test_yard_fill(trip->yard, test_box(6 - depth, 0, -9, 7, 2, 10), TEST_STONE);
    test_yard_fill(trip->yard, test_box(6 - depth, 0, -8, 6, 2, 9), CORE_AIR);
}

static void u_shaped_traps_are_left_at_any_size_and_place(void **state) {
    (void)state;
    const double widths[] = {0.3, 1, 1.5, 2, 3.2};
    for (size_t width = 0; width < CORE_COUNT(widths); width++) {
        Trip *trips[2] = {open_trip(0), open_trip(1000000001)};
        for (int at = 0; at < 2; at++) {
            add_trap(trips[at], 20);
            trips[at]->body.size.x = trips[at]->body.size.z = widths[width];
            assert_int_equal(travel(trips[at], 1100), GAME_ARRIVED);
        }
        assert_int_equal(trips[0]->steps, trips[1]->steps);
        CoreVec3 position = trips[0]->body.position;
        assert_point(trips[1]->body.position,
                     test_yard_point(trips[1]->yard, position.x, position.y, position.z), 0);
        for (int at = 0; at < 2; at++) close_trip(trips[at]);
    }
}

static void a_moving_goal_is_followed_out_of_a_trap(void **state) {
    (void)state;
    Trip *trip = open_trip(0);
    add_trap(trip, 14);
    for (int step = 0; travel(trip, 1) != GAME_ARRIVED; step++) {
        trip->journey.goal.z = 15 * core_sin_degrees(step / 5.0);
        assert_true(step < 1500);
    }
    close_trip(trip);
}

enum { ROOMS = 12 };

// Returns the number of moves on the one way from this room to the last, or -1.
static int carve_maze(Trip *trip, TestRandom *random, int32_t x, int32_t z) {
    test_yard_fill(trip->yard, test_box(x, 0, z, x + 1, 2, z + 1), CORE_AIR);
    int moves = x == 2 * ROOMS - 2 && z == x ? 0 : -1, first = test_random_int(random, 0, 3);
    for (int way = first; way < first + 4; way++) {
        int32_t dx = (way % 4 == 0) - (way % 4 == 2), dz = (way % 4 == 1) - (way % 4 == 3);
        CoreCell next = core_cell(x + 2 * dx, 0, z + 2 * dz);
        if (core_grid_get(&trip->yard->world->grid, next) == CORE_AIR) continue;
        test_yard_fill(trip->yard, test_box(x + dx, 0, z + dz, x + dx + 1, 2, z + dz + 1),
                       CORE_AIR);
        int rest = carve_maze(trip, random, next.x, next.z);
        if (rest >= 0) moves = rest + 2;
    }
    return moves;
}

static void mazes_are_solved_and_walked(void **state) {
    (void)state;
    TestRandom random = {1};
    for (int trial = 0; trial < 8; trial++) {
        Trip *trip = open_trip(0);
        test_yard_fill(trip->yard, test_box(-1, 0, -1, 2 * ROOMS, 2, 2 * ROOMS), TEST_STONE);
        int moves = carve_maze(trip, &random, 0, 0);
        trip->journey.goal = core_vec3(2 * ROOMS - 1.5, 0, 2 * ROOMS - 1.5);
        if (trial % 2) trip->body.size = core_vec3(1, 2, 1);
        GamePath path = game_path_find(trip->finder, &trip->journey, UINT32_MAX);
        assert_true(path.is_complete);
        assert_int_equal(path.count, moves + 1);
        assert_int_equal(travel(trip, 12 * (2 * moves + 100)), GAME_ARRIVED);
        close_trip(trip);
    }
}

enum { FIELD = 20 };

static bool can_move(int32_t from, int32_t to) {
    return to <= from + 1 && to >= from - GAME_MAX_DROP;
}

static void flood(int32_t heights[FIELD][FIELD], bool reached[FIELD][FIELD], int x, int z,
                  int32_t from) {
    if (x < 0 || z < 0 || x >= FIELD || z >= FIELD || reached[x][z] ||
        !can_move(from, heights[x][z]))
        return;
    reached[x][z] = true;
    for (int way = 0; way < 4; way++)
        flood(heights, reached, x + (way == 0) - (way == 1), z + (way == 2) - (way == 3),
              heights[x][z]);
}

static void routes_over_rough_ground_match_a_flood_and_can_be_walked(void **state) {
    (void)state;
    TestRandom random = {2};
    int complete = 0;
    for (int trial = 0; trial < 40; trial++) {
        Trip *trip = open_trip(0);
        int32_t heights[FIELD][FIELD];
        bool reached[FIELD][FIELD] = {0};
        test_yard_fill(trip->yard, test_box(-1, 0, -1, FIELD + 1, 12, FIELD + 1), TEST_STONE);
        for (int x = 0; x < FIELD; x++)
            for (int z = 0; z < FIELD; z++) {
                heights[x][z] = x + z ? test_random_int(&random, 0, 2 + trial % 2) : 2;
                if (x + z && test_random_int(&random, 0, 9) == 0) heights[x][z] = 6;
                test_yard_fill(trip->yard, test_box(x, heights[x][z], z, x + 1, 12, z + 1),
                               CORE_AIR);
            }
        flood(heights, reached, 0, 0, 2);
        trip->body.position.y = 2;
        trip->journey.goal = core_vec3(FIELD - 2.5, 11, FIELD - 2.5);
        GamePath path = game_path_find(trip->finder, &trip->journey, UINT32_MAX);
        assert_int_equal(path.is_complete, reached[FIELD - 3][FIELD - 3]);
        for (uint32_t at = 1; at < path.count; at++) {
            CoreCell from = path.places[at - 1], to = path.places[at];
            assert_true(to.y == heights[to.x][to.z] && can_move(from.y, to.y));
            assert_int_equal(core_max(abs(to.x - from.x), abs(to.z - from.z)), 1);
        }
        // Walking straight may lead down into a pit, but never may it stall while a way is open.
        if (travel(trip, 1500) == GAME_ARRIVED)
            complete++;
        else
            assert_false(game_path_find(trip->finder, &trip->journey, UINT32_MAX).is_complete);
        close_trip(trip);
    }
    assert_true(complete >= 10);
}

static void a_goal_out_of_reach_is_neared_at_a_bounded_cost(void **state) {
    (void)state;
    Trip *trip = open_trip(0);
    test_yard_fill(trip->yard, test_box(10, -8, -32, 12, 0, 32), CORE_AIR);
    GamePath path = game_path_find(trip->finder, &trip->journey, 100);
    assert_false(path.is_complete);
    assert_true(core_cell_equal(path.places[path.count - 1], core_cell(9, 0, 0)));
    assert_int_equal(game_pathfinder_work(trip->finder), 100);
    assert_int_equal(travel(trip, 1200), GAME_NO_WAY);
    assert_point(trip->body.position, core_vec3(9.7, 0, 0.5), 0.3);
    assert_true(game_pathfinder_work(trip->finder) < 30 * 1200);
    test_yard_fill(trip->yard, test_box(10, -1, 7, 12, 0, 8), TEST_BRICK);
    assert_int_equal(travel(trip, 600), GAME_ARRIVED);
    close_trip(trip);
}

static void only_safe_drops_are_taken(void **state) {
    (void)state;
    for (int32_t drop = GAME_MAX_DROP; drop <= GAME_MAX_DROP + 1; drop++) {
        Trip *trip = open_trip(0);
        test_yard_fill(trip->yard, test_box(8, -drop, -32, 32, 0, 32), CORE_AIR);
        assert_int_equal(game_path_find(trip->finder, &trip->journey, 500).is_complete,
                         drop == GAME_MAX_DROP);
        assert_int_equal(travel(trip, 400), drop == GAME_MAX_DROP ? GAME_ARRIVED : GAME_NO_WAY);
        assert_true(trip->hardest_landing < 11.5);
        close_trip(trip);
    }
}

static void ponds_are_walked_round_and_rivers_swum(void **state) {
    (void)state;
    for (int32_t length = 6; length <= 32; length += 26) {
        Trip *trip = open_trip(0);
        test_yard_fill(trip->yard, test_box(6, -1, -length, 14, 0, length), CORE_AIR);
        test_yard_fill(trip->yard, test_box(6, -6, -length, 14, -1, length), TEST_WATER);
        assert_int_equal(travel(trip, 450), GAME_ARRIVED);
        assert_int_equal(trip->wet_steps > 0, length == 32);
        close_trip(trip);
    }
}

static void an_upper_floor_is_reached_by_its_stairs(void **state) {
    (void)state;
    Trip *trip = open_trip(0);
    test_yard_fill(trip->yard, test_box(-3, 3, -3, 4, 4, 4), TEST_BRICK);
    for (int32_t y = 1; y <= 3; y++)
        test_yard_fill(trip->yard, test_box(4, 0, 3, 8 - y, y, 4), TEST_BRICK);
    trip->journey.goal = core_vec3(0.5, 4, 0.5);
    assert_int_equal(travel(trip, 300), GAME_ARRIVED);
    assert_close(trip->body.position.y, 4, 0);
    close_trip(trip);
}

static void static_bodies_are_walked_round(void **state) {
    (void)state;
    Trip *trip = open_trip(0);
    trip->other = game_body_make(core_vec3(8.6, 0, 0), core_vec3(0.2, 1.5, 14));
    trip->other.is_static = true;
    trip->journey.bodies.count = 2;
    assert_int_equal(travel(trip, 450), GAME_ARRIVED);
    close_trip(trip);
}

static void walkers_that_meet_head_on_pass_each_other(void **state) {
    (void)state;
    Trip *trip = open_trip(0);
    trip->other = test_yard_person(trip->yard, 20.5, 0, 0.5);
    trip->journey.bodies.count = 2;
    GameJourney back = {trip->yard->terrain, {0}, &trip->other, trip->body.position, .reach = 0.25};
    GameSteering steering = {0};
    while (travel(trip, 1) != GAME_ARRIVED) {
        game_steer(&steering, trip->finder, &back, 5, &trip->other.walk);
        assert_true(trip->steps < 400);
    }
    assert_point(trip->other.position, back.goal, 3);
    close_trip(trip);
}

static void a_walker_that_cannot_follow_its_route_gives_up(void **state) {
    (void)state;
    Trip *trip = open_trip(0);
    assert_int_equal(travel(trip, 2), GAME_WALKING);
    trip->body.is_blocked = true; // By something that no search knows of.
    CoreVec3 walk;
    while (game_steer(&trip->steering, trip->finder, &trip->journey, 5, &walk) != GAME_NO_WAY)
        assert_true(++trip->steps < 15 * GAME_STEPS_PER_SECOND);
    assert_true(trip->steps > 5 * GAME_STEPS_PER_SECOND);
    close_trip(trip);
}

static void any_state_and_goal_are_safe(void **state) {
    (void)state;
    TestRandom random = {3};
    Trip *trip = open_trip(0);
    const double goals[] = {NAN, INFINITY, 1e100, -2e9, 5};
    for (int trial = 0; trial < 25; trial++) {
        int32_t words[sizeof(GameSteering) / sizeof(int32_t)];
        for (size_t word = 0; word < CORE_COUNT(words); word++)
            words[word] = trial % 3 ? (int32_t)test_random_bits(&random) : INT32_MAX;
        memcpy(&trip->steering, words, sizeof words);
        trip->journey.goal = core_vec3(goals[trial % 5], goals[trial / 5], 0);
        travel(trip, 3);
        assert_true(game_path_find(trip->finder, &trip->journey, 50).count > 0);
    }
    close_trip(trip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_and_hills_need_no_search),
        cmocka_unit_test(u_shaped_traps_are_left_at_any_size_and_place),
        cmocka_unit_test(a_moving_goal_is_followed_out_of_a_trap),
        cmocka_unit_test(mazes_are_solved_and_walked),
        cmocka_unit_test(routes_over_rough_ground_match_a_flood_and_can_be_walked),
        cmocka_unit_test(a_goal_out_of_reach_is_neared_at_a_bounded_cost),
        cmocka_unit_test(only_safe_drops_are_taken),
        cmocka_unit_test(ponds_are_walked_round_and_rivers_swum),
        cmocka_unit_test(an_upper_floor_is_reached_by_its_stairs),
        cmocka_unit_test(static_bodies_are_walked_round),
        cmocka_unit_test(walkers_that_meet_head_on_pass_each_other),
        cmocka_unit_test(a_walker_that_cannot_follow_its_route_gives_up),
        cmocka_unit_test(any_state_and_goal_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
