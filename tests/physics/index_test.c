#include "game/physics/index.h"
#include "tests/support/physics.h"

enum { POINTS = 1500, KINDS = 3 };

static bool is_even(void *context, uint32_t id) {
    (void)context;
    return id % 2 == 0;
}

static int32_t kind_of(uint32_t id) { return id % 50 == 0 ? 2 : id % 3 == 0; }

// Ids run from `first` to the end.
static void compare(GameIndex *index, const GameQuery *query, const CoreVec3 *points,
                    uint32_t first) {
    uint32_t count, expected = 0, nearest = 0, found;
    const uint32_t *ids = game_index_within(index, query, &count);
    double least = INFINITY;
    CoreVec3 sum = {0}, centroid;
    for (uint32_t id = first; id < POINTS; id++) {
        CoreVec3 offset = core_vec3_subtract(points[id], query->centre);
        double squared = core_vec3_dot(offset, offset);
        if (squared > query->radius * query->radius || (query->accepts && id % 2) ||
            (query->kind != GAME_ANY_KIND && query->kind != kind_of(id)))
            continue;
        assert_true(expected < count);
        assert_int_equal(ids[expected++], id);
        sum = core_vec3_add(sum, offset);
        if (squared < least) nearest = id;
        least = fmin(least, squared);
    }
    assert_int_equal(count, expected);
    assert_int_equal(game_index_count(index, query, &centroid), expected);
    assert_int_equal(game_index_nearest(index, query, &found), expected > 0);
    if (expected == 0) return;
    assert_int_equal(found, nearest);
    assert_point(centroid, core_vec3_add(query->centre, core_vec3_scale(sum, 1.0 / expected)),
                 1e-3);
}

static void queries_match_a_look_at_every_point(void **state) {
    (void)state;
    TestRandom random = {1};
    GameIndex *index = game_index_create();
    CoreVec3 points[POINTS];
    const int32_t spreads[] = {1, 8, 60, 300, 1 << 29}, middles[] = {0, -1000000000};
    for (int round = 0; round < 10; round++) {
        int32_t spread = spreads[round % 5], middle = middles[round / 5];
        CoreBox box =
            test_box(middle, 0, middle, middle + spread, core_min(spread, 5), middle + spread);
        game_index_clear(index);
        for (uint32_t id = POINTS; id-- > 0;) {
            CoreCell cell = test_random_cell(&random, box); // Whole numbers make ties.
            points[id] =
                id % 4 ? core_vec3(cell.x, cell.y, cell.z) : test_random_point(&random, box);
            assert_true(game_index_add(index, id, kind_of(id), points[id]));
            uint32_t mover = (uint32_t)test_random_int(&random, (int32_t)id, POINTS - 1);
            for (int moves = round % 3; moves > 0; moves--) {
                points[mover] = test_random_point(&random, box);
                assert_true(game_index_move(index, mover, kind_of(mover), points[mover]));
            }
            if (id % 3) continue;
            GameQuery query = {points[test_random_int(&random, (int32_t)id, POINTS - 1)],
                               id % 99 ? (double)test_random_int(&random, 0, 30) : (double)INFINITY,
                               0, id % 5 ? NULL : is_even, NULL};
            query.kind = test_random_int(&random, GAME_ANY_KIND, KINDS);
            query.centre.x += test_random_int(&random, -3, 3);
            compare(index, &query, points, id);
        }
    }
    game_index_destroy(index);
}

static double work_for_each(uint32_t count) {
    TestRandom random = {2};
    GameIndex *index = game_index_create();
    int32_t side = (int32_t)sqrt(count * 10.0);
    CoreBox field = test_box(0, 0, 0, side, 2, side);
    for (uint32_t id = 0; id < count; id++)
        assert_true(game_index_add(index, id, 0, test_random_point(&random, field)));
    for (int query = 0; query < 1000; query++)
        game_index_count(
            index, &(GameQuery){.centre = test_random_point(&random, field), .radius = 8}, NULL);
    double work = (double)game_index_work(index) / 1000;
    game_index_destroy(index);
    return work;
}

static void a_query_costs_the_same_in_a_larger_field(void **state) {
    (void)state;
    double small = work_for_each(1000);
    assert_true(small > 20 && small < 100);
    assert_true(work_for_each(10000) < 1.2 * small);
}

static void odd_numbers_find_nothing(void **state) {
    (void)state;
    GameIndex *index = game_index_create();
    uint32_t id;
    GameQuery query = {.radius = INFINITY};
    assert_false(game_index_nearest(index, &query, &id));
    for (id = 0; id < 200; id++)
        assert_true(game_index_add(index, id, GAME_MAX_KINDS - 1,
                                   core_vec3(id ? (double)id : (double)NAN, 0, 0)));
    query.kind = GAME_MAX_KINDS - 1;
    assert_int_equal(game_index_count(index, &query, NULL), 199);
    query.radius = 2;
    assert_int_equal(game_index_count(index, &query, NULL), 2);
    query.radius = NAN;
    assert_false(game_index_nearest(index, &query, &id));
    query.radius = -1;
    assert_false(game_index_nearest(index, &query, &id));
    query = (GameQuery){.centre = core_vec3(NAN, 0, 0), .radius = INFINITY, .kind = GAME_ANY_KIND};
    assert_false(game_index_nearest(index, &query, &id));
    game_index_destroy(index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_match_a_look_at_every_point),
        cmocka_unit_test(a_query_costs_the_same_in_a_larger_field),
        cmocka_unit_test(odd_numbers_find_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
