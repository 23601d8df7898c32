// Bodies, rays and routes among shaped cells.
#include "core/cells/joins.h"
#include "core/cells/shape_ray.h"
#include "game/physics/extent.h"
#include "game/physics/steering.h"
#include "game/physics/trace.h"
#include "tests/support/physics.h"
#include "tests/support/shapes.h"

#define HAIR 1e-8 // Far less than a unit.

static void put(TestYard *yard, CoreBox box, CoreShapeKind kind, const char *pose) {
    const CoreMaterialId id =
        test_shaped(&yard->world->palette, (CoreMaterial){.color = 0x886644}, kind, pose);
    test_yard_fill(yard, box, id);
    core_note_change(&yard->changes, core_box_grow(core_box_move(box, yard->origin), 1));
}

static CoreMaterialId joined_at(const TestYard *yard, CoreCell cell) {
    CoreMaterialId round[CORE_TURNS];
    for (int turn = 0; turn < CORE_TURNS; turn++)
        round[turn] = core_grid_get(&yard->world->grid, core_cell_add(cell, core_turn_steps[turn]));
    return core_material_joined(&yard->world->palette, core_grid_get(&yard->world->grid, cell),
                                round);
}

// Of what the two boxes share, some face has a part inside the planes.
static bool piece_meets(CorePiece piece, CoreVec3 low, CoreVec3 high) {
    for (int axis = 0; axis < 3; axis++) {
        low.at[axis] = fmax(low.at[axis], piece.low[axis]);
        high.at[axis] = fmin(high.at[axis], piece.high[axis]);
        if (low.at[axis] > high.at[axis]) return false;
    }
    for (int face = 0; face < CORE_FACES; face++) {
        CoreVec3 corners[4];
        for (int i = 0; i < 4; i++) {
            const int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
            corners[i].at[axis] = (face & 1 ? high : low).at[axis];
            corners[i].at[u] = (i == 1 || i == 2 ? high : low).at[u];
            corners[i].at[v] = (i >= 2 ? high : low).at[v];
        }
        if (test_polygon_meets(corners, 4, core_vec3(-1, -1, -1), core_vec3(2, 2, 2), piece.planes,
                               piece.is_sheet ? 0 : piece.plane_count))
            return true;
    }
    return false;
}

static bool cell_meets(const TestYard *yard, CoreCell cell, const GameExtent *box) {
    if (!(test_yard_matter(yard, core_box_cube(cell, 0)) & GAME_SOLID)) return false;
    const CoreMaterialId id = joined_at(yard, cell);
    const CoreGeometry *geometry = core_geometry_of(&yard->world->palette, id);
    CoreVec3 low, high;
    for (int axis = 0; axis < 3; axis++) {
        low.at[axis] = game_from_units(box->low[axis]) - cell.at[axis] + HAIR;
        high.at[axis] = game_from_units(box->high[axis]) - cell.at[axis] - HAIR;
    }
    for (int i = 0; geometry && i < geometry->count; i++) {
        CorePiece piece = geometry->pieces[i];
        if (core_shape_joins(yard->world->palette.materials[id].shape.kind)) {
            piece.low[1] = 0;
            piece.high[1] = 1;
        }
        if (piece_meets(piece, low, high)) return true;
    }
    return !geometry;
}

static bool slow_traps(const TestYard *yard, const GameExtent *box) {
    const CoreBox cells = game_extent_cells(box);
    for (int32_t y = cells.low.y; y < cells.high.y; y++)
        for (int32_t z = cells.low.z; z < cells.high.z; z++)
            for (int32_t x = cells.low.x; x < cells.high.x; x++)
                if (cell_meets(yard, core_cell(x, y, z), box)) return true;
    return false;
}

static bool is_trapped(const TestYard *yard, const GameBody *body) {
    const GameExtent box = game_extent_of(body);
    return slow_traps(yard, &box);
}

// A sealed room, with this share of its cells shaped and a few cubes.
static TestYard *littered_room(TestRandom *random, int32_t place, double share) {
    TestYard *yard = test_yard_flat(core_cell(place, place, place), 7);
    test_yard_fill(yard, test_box(-7, 0, -7, 7, 9, 7), TEST_STONE);
    const CoreBox room = test_box(-6, 0, -6, 6, 8, 6);
    test_yard_fill(yard, room, CORE_AIR);
    for (int i = 0; i < share * core_box_volume(room); i++)
        test_yard_fill(yard, core_box_cube(test_random_cell(random, room), 0),
                       i % 8 ? test_random_shaped(random, &yard->world->palette) : TEST_BRICK);
    return yard;
}

// Half of them are on the shapes' lattice, where faces and edges meet exactly.
static GameBody random_body(TestRandom *random, const TestYard *yard) {
    CoreVec3 at = test_random_point(random, test_box(-5, 0, -5, 5, 6, 5));
    CoreVec3 size = test_random_vector(random, 0.125, 1.5);
    for (int axis = test_random_int(random, 0, 1) * 3; axis < 3; axis++) {
        at.at[axis] = floor(at.at[axis] * 8) / 8;
        size.at[axis] = floor(size.at[axis] * 8) / 8;
    }
    for (int axis = 0; axis < 3; axis++) at.at[axis] = game_from_units(game_to_units(at.at[axis]));
    return game_body_make(test_yard_point(yard, at.x, at.y, at.z), size);
}

static void a_sweep_ends_at_the_last_free_unit(void **state) {
    (void)state;
    TestRandom random = {1};
    int slopes = 0;
    for (int round = 0; round < test_trials(10); round++) {
        TestYard *yard = littered_room(&random, 0, 0.25);
        for (int trial = 0; trial < 1500; trial++) {
            const GameBody body = random_body(&random, yard);
            assert_int_equal(game_body_is_trapped(&body, yard->terrain), is_trapped(yard, &body));
            if (is_trapped(yard, &body)) continue;
            const GameExtent start = game_extent_of(&body);
            const int axis = trial % 3;
            const int64_t distance = game_to_units(test_random_real(&random, -4, 4));
            GameExtent box = start;
            GameContact met;
            const int64_t moved = game_extent_sweep_to(
                &box, &(GameSurroundings){.terrain = yard->terrain}, axis, distance, &met);
            const GameExtent way = game_extent_union(&start, &box);
            assert_false(slow_traps(yard, &way));
            game_extent_shift(&box, axis, distance > 0 ? 1 : -1);
            assert_true(moved == distance || slow_traps(yard, &box));
            slopes += moved != distance && met.kinds & GAME_MET_SLOPE;
        }
        test_yard_destroy(yard);
    }
    assert_true(slopes > test_trials(100));
}

static void no_step_ends_inside_a_shape_and_all_places_are_alike(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < (uint64_t)test_trials(30); seed++) {
        TestRandom randoms[2] = {{seed}, {seed}};
        TestYard *yards[2] = {littered_room(&randoms[0], 0, 0.2),
                              littered_room(&randoms[1], -1000000000, 0.2)};
        GameBody bodies[2];
        for (int step = 0; step < 1200; step++) {
            for (int i = 0; i < 2; i++) {
                TestRandom *random = &randoms[i];
                if (step % 200 == 0) bodies[i] = random_body(random, yards[i]);
                if (step % 25 == 0)
                    bodies[i].velocity =
                        core_vec3_scale(test_random_vector(random, -1, 1), step % 100 ? 8 : 1000);
                bodies[i].walk = core_vec3_from_angles(step * 3.0, 0);
                game_body_step(&bodies[i], yards[i]->terrain, seed % 4 ? TEST_GRAVITY : -9);
            }
            const CoreVec3 at = bodies[0].position;
            assert_false(is_trapped(yards[0], &bodies[0]));
            assert_point(bodies[1].position, test_yard_point(yards[1], at.x, at.y, at.z), 0);
        }
        for (int i = 0; i < 2; i++) test_yard_destroy(yards[i]);
    }
}

// Six cells up towards +X, from x = 2, to a landing.
static TestYard *flight_of(CoreShapeKind kind) {
    TestYard *yard = test_yard_flat(core_cell(0, 0, 0), 32);
    for (int32_t y = 0; y < 6; y++) {
        test_yard_fill(yard, test_box(3 + y, y, -2, 32, y + 1, 3), TEST_STONE);
        put(yard, test_box(2 + y, y, -2, 3 + y, y + 1, 3), kind, ":east");
    }
    return yard;
}

static void a_ramp_is_walked_on_its_slope_both_ways(void **state) {
    (void)state;
    TestYard *yard = flight_of(CORE_SHAPE_RAMP);
    for (int speed = 3; speed <= 48; speed *= 4) {
        GameBody body = test_yard_person(yard, 0.5, 0, 0.5);
        body.step_height = 0;
        test_yard_walk(yard, &body, 0, 0, 2);
        for (int step = 0; step < 2 * 720 / speed; step++) {
            test_yard_walk(yard, &body, step < 720 / speed ? speed : -speed, 0, 1);
            assert_close(body.position.y, core_clamp_real(body.position.x + 0.3 - 2, 0, 6), 1e-5);
            assert_true(body.is_grounded && !body.is_blocked);
            assert_close(body.step_rise + body.landing_speed, 0, 0);
            if (step == 720 / speed - 1) assert_close(body.position.x, 12.5, 1e-3);
        }
    }
    test_yard_destroy(yard);
}

static void step_height_decides_what_is_climbed(void **state) {
    (void)state;
    const struct {
        CoreShapeKind kind;
        float step_height;
        double reached;
    } cases[] = {{CORE_SHAPE_STAIR, 1, 6},       {CORE_SHAPE_STAIR, 0.5f, 6},
                 {CORE_SHAPE_STAIR, 0.49f, 0},   {CORE_SHAPE_SLAB, 0.5f, 0.5},
                 {CORE_SHAPE_NONE, 0.99f, 0},    {CORE_SHAPE_NONE, 1, 6},
                 {CORE_SHAPE_LAYER, 0.2f, 0.125}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        for (int speed = 4; speed <= 60; speed *= 15) {
            TestYard *yard = flight_of(cases[i].kind);
            GameBody body = test_yard_person(yard, 0.5, 0, 0.5);
            body.step_height = cases[i].step_height;
            test_yard_walk(yard, &body, speed, 0, 720 / speed);
            assert_close(body.position.y, cases[i].reached, 0);
            if (cases[i].reached == 6) assert_close(body.position.x, 12.5, 1e-3);
            test_yard_destroy(yard);
        }
}

static void a_slab_is_climbed_under_a_lintel_that_a_cube_would_not_clear(void **state) {
    (void)state;
    TestYard *yard = test_yard_flat(core_cell(0, 0, 0), 8);
    put(yard, test_box(2, 0, -8, 8, 1, 8), CORE_SHAPE_SLAB, "");
    put(yard, test_box(2, 2, -8, 8, 3, 8), CORE_SHAPE_SLAB, ":flipped");
    GameBody body = test_yard_person(yard, 0.5, 0, 0.5);
    test_yard_walk(yard, &body, 4, 0, 60);
    assert_point(body.position, core_vec3(4.5, 0.5, 0.5), 1e-4);
    test_yard_destroy(yard);
}

static void barriers_stop_any_body_at_any_speed(void **state) {
    (void)state;
    const double faces[] = {4 + 6 / 16.0, 4 + 5 / 16.0, 4 + 7 / 16.0};
    for (int kind = CORE_SHAPE_FENCE; kind <= CORE_SHAPE_PANE; kind++) {
        TestYard *yard = test_yard_flat(core_cell(0, 0, 0), 8);
        put(yard, test_box(4, 0, -8, 5, 1, 8), (CoreShapeKind)kind, "");
        for (int trial = 0; trial < 8; trial++) {
            GameBody body = test_yard_person(yard, 0.5, 0, trial & 1 ? 0.5 : 1);
            if (trial & 2) body.size = core_vec3(0.1, 0.1, 0.1);
            body.step_height = 3;
            test_yard_walk(yard, &body, trial & 4 ? 4000 : 4, 0, 90);
            assert_true(body.is_blocked);
            assert_close(body.position.y, 0, 0);
            assert_close(body.position.x + body.size.x / 2, faces[kind - CORE_SHAPE_FENCE], 0.063);
        }
        test_yard_destroy(yard);
    }
}

static void what_is_built_over_a_body_moves_it_the_least(void **state) {
    (void)state;
    TestYard *yard = test_yard_flat(core_cell(0, 0, 0), 8);
    GameBody body = test_yard_person(yard, 0.5, 0, 0.5);
    put(yard, test_box(-3, 0, -3, 3, 1, 3), CORE_SHAPE_NONE, ":3");
    test_yard_walk(yard, &body, 0, 0, 1);
    assert_point(body.position, core_vec3(0.5, 3 / 16.0, 0.5), 0);

    // The far side of the pane is nearer than any place on its own.
    body = test_yard_person(yard, 5.1, 0, 0.5);
    put(yard, test_box(5, 0, -8, 6, 4, 8), CORE_SHAPE_PANE, "");
    test_yard_fill(yard, test_box(4, 0, -2, 5, 4, 3), TEST_BRICK);
    test_yard_walk(yard, &body, 0, 0, 1);
    assert_false(is_trapped(yard, &body));
    assert_true(body.position.x < 5.5);
    test_yard_destroy(yard);
}

static double slow_hit(const TestYard *yard, const GameRay *ray, CoreCell cell) {
    const CoreMaterialId id = joined_at(yard, cell);
    CoreShapeRay part;
    CoreShapeHit hit;
    if (id == CORE_AIR || !core_shape_ray(cell, ray->origin, ray->direction, ray->range, &part))
        return INFINITY;
    if (!core_geometry_of(&yard->world->palette, id)) return part.enter;
    return core_shape_hit(&yard->world->palette, id, &part, &hit) ? hit.time : INFINITY;
}

static void rays_hit_the_first_of_all_shapes(void **state) {
    (void)state;
    TestRandom random = {2};
    for (int round = 0; round < test_trials(5); round++) {
        TestYard *yard = littered_room(&random, 0, 0.4);
        const CoreBox box = test_box(-7, -1, -7, 7, 9, 7);
        for (int trial = 0; trial < 200; trial++) {
            GameRay ray = {.origin = test_random_point(&random, box)};
            ray.direction = core_vec3_normalize(test_random_vector(&random, -1, 1));
            ray.range = test_random_real(&random, 0, 8);
            double expected = INFINITY;
            for (int32_t y = box.low.y; y < box.high.y; y++)
                for (int32_t z = box.low.z; z < box.high.z; z++)
                    for (int32_t x = box.low.x; x < box.high.x; x++)
                        expected = fmin(expected, slow_hit(yard, &ray, core_cell(x, y, z)));
            GameHit hit;
            assert_int_equal(game_trace_cells(yard->terrain, &ray, GAME_SOLID, &hit),
                             expected < INFINITY);
            assert_int_equal(game_is_solid_at(yard->terrain, ray.origin), expected == 0);
            if (expected == INFINITY) continue;
            assert_close(hit.distance, expected, 1e-9);
            assert_close(slow_hit(yard, &ray, hit.cell), expected, 1e-9);
        }
        test_yard_destroy(yard);
    }
}

typedef struct {
    GamePathfinder *finder;
    GameBody body;
    GameJourney journey;
} Trip;

static void plan(Trip *trip, TestYard *yard, CoreVec3 goal) {
    trip->finder = game_pathfinder_create();
    trip->body = test_yard_person(yard, 0.5, 0, 0.5);
    trip->body.step_height = 0.5f;
    trip->journey =
        (GameJourney){yard->terrain, .walker = &trip->body, .goal = goal, .reach = 0.25};
}

static bool arrives(Trip *trip, int most_steps) {
    GameSteering steering = {0};
    for (; most_steps > 0; most_steps--) {
        if (game_steer(&steering, trip->finder, &trip->journey, 5, &trip->body.walk) ==
            GAME_ARRIVED)
            return true;
        game_body_step(&trip->body, trip->journey.terrain, TEST_GRAVITY);
    }
    return false;
}

static bool has_route(Trip *trip) {
    return game_path_find(trip->finder, &trip->journey, UINT32_MAX).is_complete;
}

static void an_upper_floor_is_reached_by_stairs_or_a_ramp_but_not_by_cubes(void **state) {
    (void)state;
    const CoreShapeKind kinds[] = {CORE_SHAPE_STAIR, CORE_SHAPE_RAMP, CORE_SHAPE_NONE};
    for (size_t i = 0; i < CORE_COUNT(kinds); i++) {
        TestYard *yard = test_yard_flat(core_cell(0, 0, 0), 12);
        put(yard, test_box(-3, 3, -3, 4, 4, 4), CORE_SHAPE_SLAB, ":flipped");
        for (int32_t y = 0; y < 4; y++)
            put(yard, test_box(7 - y, y, 3, 8 - y, y + 1, 4), kinds[i], ":west");
        Trip trip;
        plan(&trip, yard, core_vec3(0.5, 4, 0.5));
        assert_int_equal(has_route(&trip), kinds[i] != CORE_SHAPE_NONE);
        assert_int_equal(arrives(&trip, 400), kinds[i] != CORE_SHAPE_NONE);
        game_pathfinder_destroy(trip.finder);
        test_yard_destroy(yard);
    }
}

static void a_pen_is_left_only_by_its_gate(void **state) {
    (void)state;
    TestYard *yard = test_yard_flat(core_cell(0, 0, 0), 12);
    put(yard, test_box(-4, 0, -4, 5, 1, 5), CORE_SHAPE_FENCE, "");
    test_yard_fill(yard, test_box(-3, 0, -3, 4, 1, 4), CORE_AIR);
    core_note_change(&yard->changes, yard->world->grid.box);
    Trip trip;
    plan(&trip, yard, core_vec3(9.5, 0, 0.5));
    trip.body.step_height = 1;
    assert_false(arrives(&trip, 200) || has_route(&trip));
    const CoreBox gate = test_box(-4, 0, 1, -3, 1, 2);
    trip.journey.passages = (GamePassages){&gate, 1};
    assert_true(has_route(&trip));
    put(yard, gate, CORE_SHAPE_LAYER, "");
    assert_true(arrives(&trip, 900));
    game_pathfinder_destroy(trip.finder);
    test_yard_destroy(yard);
}

enum { FIELD = 12 };

// Lets a body find out, by walking from the middle of each column to the next.
static void explore(TestYard *yard, GameBody body, double reached[FIELD][FIELD]) {
    const int x = (int)body.position.x, z = (int)body.position.z;
    reached[x][z] = body.position.y;
    for (int way = 0; way < 4; way++) {
        const int dx = (way == 0) - (way == 1), dz = (way == 2) - (way == 3);
        GameBody next = body;
        // It stops at each stride, to land.
        for (int stride = 0; stride < 16; stride++) {
            test_yard_walk(yard, &next, 3.75 * dx, 3.75 * dz, 1);
            while (!next.is_grounded) test_yard_walk(yard, &next, 0, 0, 1);
        }
        if (next.position.x == body.position.x + dx && next.position.z == body.position.z + dz &&
            isnan(reached[x + dx][z + dz]))
            explore(yard, next, reached);
    }
}

static void routes_over_shapes_match_a_body_that_tries_every_way(void **state) {
    (void)state;
    const CoreShapeKind kinds[] = {CORE_SHAPE_NONE,       CORE_SHAPE_NONE, CORE_SHAPE_SLAB,
                                   CORE_SHAPE_STAIR,      CORE_SHAPE_RAMP, CORE_SHAPE_INNER_RAMP,
                                   CORE_SHAPE_OUTER_STAIR};
    TestRandom random = {3};
    int open = 0, shut = 0, walked = 0;
    for (int trial = 0; trial < test_trials(30); trial++) {
        TestYard *yard = test_yard_flat(core_cell(0, 0, 0), FIELD + 1);
        test_yard_fill(yard, test_box(-1, 0, -1, FIELD + 1, 9, FIELD + 1), TEST_STONE);
        test_yard_fill(yard, test_box(0, 0, 0, FIELD, 9, FIELD), CORE_AIR);
        double reached[FIELD][FIELD];
        for (int i = 0; i < FIELD * FIELD; i++) {
            reached[i % FIELD][i / FIELD] = NAN;
            const int32_t height = test_random_int(&random, 0, 2);
            const CorePose pose = {.turn = (uint8_t)test_random_int(&random, 0, 3)};
            const CoreBox column =
                test_box(i % FIELD, 0, i / FIELD, i % FIELD + 1, height, i / FIELD + 1);
            if (i == 0 || height == 0) continue;
            test_yard_fill(yard, column, TEST_STONE);
            put(yard, game_layer(column, 1, height - 1), kinds[test_random_int(&random, 0, 6)],
                core_pose_text(pose).text);
        }
        Trip trip;
        plan(&trip, yard, core_vec3(0, 0, 0));
        test_yard_walk(yard, &trip.body, 0, 0, 1);
        explore(yard, trip.body, reached);
        CoreVec3 farthest = trip.body.position;
        for (int i = 0; i < FIELD * FIELD; i += 5) {
            const int x = i % FIELD, z = i / FIELD;
            trip.journey.goal = core_vec3(x + 0.5, 8, z + 0.5);
            assert_int_equal(has_route(&trip), !isnan(reached[x][z]));
            *(isnan(reached[x][z]) ? &shut : &open) += 1;
            if (!isnan(reached[x][z])) farthest = trip.journey.goal;
        }
        trip.journey.goal = farthest;
        // Walking straight may lead down into a pit, but never may it stall while a way is open.
        if (arrives(&trip, 1500))
            walked++;
        else
            assert_false(has_route(&trip));
        game_pathfinder_destroy(trip.finder);
        test_yard_destroy(yard);
    }
    assert_true(open > test_trials(100) && shut > test_trials(100) && walked > test_trials(15));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_ends_at_the_last_free_unit),
        cmocka_unit_test(no_step_ends_inside_a_shape_and_all_places_are_alike),
        cmocka_unit_test(a_ramp_is_walked_on_its_slope_both_ways),
        cmocka_unit_test(step_height_decides_what_is_climbed),
        cmocka_unit_test(a_slab_is_climbed_under_a_lintel_that_a_cube_would_not_clear),
        cmocka_unit_test(barriers_stop_any_body_at_any_speed),
        cmocka_unit_test(what_is_built_over_a_body_moves_it_the_least),
        cmocka_unit_test(rays_hit_the_first_of_all_shapes),
        cmocka_unit_test(an_upper_floor_is_reached_by_stairs_or_a_ramp_but_not_by_cubes),
        cmocka_unit_test(a_pen_is_left_only_by_its_gate),
        cmocka_unit_test(routes_over_shapes_match_a_body_that_tries_every_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
