// Batches of loose rays, against a plain walk from cell to cell.
#include "raycast/cast.h"
#include "tests/support/shapes.h"

#include <stdlib.h>

static CoreVec3 vec3_of(VxkVec3 v) { return core_vec3(v.x, v.y, v.z); }
static CoreCell cell_of(VxkCell cell) { return core_cell(cell.x, cell.y, cell.z); }

// Sets `is_close` if the ray passes so near an edge, or its own end, that rounding may decide.
static VxkHit march(const CoreGrid *grid, VxkRay ray, bool *is_close) {
    const CoreVec3 origin = vec3_of(ray.origin),
                   along = core_vec3_normalize(vec3_of(ray.direction));
    CoreCell cell = {0}, normal = {0};
    for (int axis = 0; axis < 3; axis++) cell.at[axis] = (int32_t)floor(origin.at[axis]);
    *is_close = false;
    for (double time = 0; time <= ray.range;) {
        if (core_grid_get(grid, cell) != CORE_AIR)
            return (VxkHit){time,
                            {cell.x, cell.y, cell.z},
                            {normal.x, normal.y, normal.z},
                            core_grid_get(grid, cell)};
        double times[3];
        int first = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double plane = cell.at[axis] + (along.at[axis] > 0) - origin.at[axis];
            times[axis] = along.at[axis] == 0 ? INFINITY : plane / along.at[axis];
            if (times[axis] < times[first]) first = axis;
        }
        time = times[first];
        const double next = fmin(times[(first + 1) % 3], times[(first + 2) % 3]);
        *is_close |= fmin(next - time, fabs(ray.range - time)) < 1e-5 + 2e-6 * time;
        normal = core_cell(0, 0, 0);
        normal.at[first] = along.at[first] > 0 ? -1 : 1;
        cell.at[first] -= normal.at[first];
    }
    return (VxkHit){.distance = INFINITY};
}

static VxkHit *cast_in(CoreSource source, size_t budget, RenderTuning tuning, const VxkRay *rays,
                       size_t count) {
    SvoTree *tree = svo_tree_create(&(SvoTreeOptions){.source = source, .budget = budget});
    RaycastCaster *caster = raycast_caster_create(tree);
    VxkHit *hits = calloc(count, sizeof *hits);
    CoreError error;
    if (!raycast_cast(caster, rays, hits, count, &tuning, &error)) fail_msg("%s", error.message);
    assert_true(svo_tree_bytes(tree) <= budget);
    raycast_caster_destroy(caster);
    svo_tree_destroy(tree);
    return hits;
}

static VxkHit *cast(const TestWorld *world, const VxkRay *rays, size_t count) {
    return cast_in(core_grid_source(&world->grid, &world->palette), 64 << 20,
                   render_default_options().tuning, rays, count);
}

static void assert_same_hit(VxkHit actual, VxkHit expected, double tolerance) {
    assert_int_equal(actual.material, expected.material);
    assert_memory_equal(&actual.cell, &expected.cell, sizeof actual.cell);
    assert_memory_equal(&actual.normal, &expected.normal, sizeof actual.normal);
    if (expected.distance == INFINITY)
        assert_true(actual.distance == INFINITY);
    else
        assert_close(actual.distance, expected.distance, tolerance);
}

// Its origin is a multiple of 2^-20, which a double holds anywhere in the world.
static VxkRay random_ray(TestRandom *random, int spread) {
    double v[6];
    for (int axis = 0; axis < 3; axis++) {
        v[axis] = test_random_int(random, -(spread << 20), spread << 20) * 0x1p-20;
        v[3 + axis] = axis && test_random_int(random, 0, 9) == 0
                          ? 0
                          : test_random_real(random, -30, 30) - v[axis];
    }
    return (VxkRay){
        {v[0], v[1], v[2]}, {v[3], v[4], v[5]}, test_random_real(random, 0, 4 * spread)};
}

static void hits_are_those_of_the_plain_walk_on_every_path(void **state) {
    (void)state;
    enum { RAYS = 1500 };
    static const int32_t centres[] = {0, -(1 << 24), 1000000000, CORE_WORLD_MIN + 100};
    static VxkRay rays[RAYS];
    TestRandom random = {14};
    int compared = 0, found = 0;
    for (int round = 0; round < 12; round++) {
        const int32_t at = centres[round % 4];
        TestWorld *world = test_world_random(&random, core_cell(at, at, at), 64);
        for (int i = 0; i < RAYS; i++) {
            rays[i] = random_ray(&random, i % 4 || at == centres[3] ? 60 : 500);
            rays[i].origin =
                (VxkVec3){rays[i].origin.x + at, rays[i].origin.y + at, rays[i].origin.z + at};
        }
        const RenderTuning tuning = {.threads = 1 + round % 3,
                                     .simd = (CoreSimd)core_min(round / 4, (int)core_simd_best())};
        CoreSource source = core_grid_source(&world->grid, &world->palette);
        if (round % 3 == 1) source.extent = core_box_world();
        VxkHit *hits = cast_in(source, 64 << 20, tuning, rays, RAYS);
        for (int i = 0; i < RAYS; i++) {
            bool is_close;
            const VxkHit expected = march(&world->grid, rays[i], &is_close);
            if (!is_close) assert_same_hit(hits[i], expected, 1e-9);
            compared += !is_close;
            found += expected.material != CORE_AIR;
        }
        free(hits);
        test_world_destroy(world);
    }
    assert_true(compared > 12 * RAYS * 9 / 10 && found > RAYS);
}

// Fans from a point, rays side by side, and both at once. Some run along axes or from a face.
static void aim_together(TestRandom *random, int32_t at, VxkRay *rays, int count) {
    VxkRay ray = {0};
    double moves[6] = {0};
    for (int i = 0, left = 0; i < count; i++, left--) {
        if (left == 0) {
            left = test_random_int(random, 1, 150);
            ray = random_ray(random, test_random_int(random, 0, 3) ? 40 : 300);
            if (left % 4 == 0) ray.origin.y = floor(ray.origin.y);
            ray.origin = (VxkVec3){ray.origin.x + at, ray.origin.y + at, ray.origin.z + at};
            for (int k = 0; k < 6; k++) {
                const int way = test_random_int(random, -2, 2) / 2;
                moves[k] = way * (k < 3 ? 0.375 : 0.125);
            }
        }
        rays[i] = ray;
        ray.origin =
            (VxkVec3){ray.origin.x + moves[0], ray.origin.y + moves[1], ray.origin.z + moves[2]};
        ray.direction = (VxkVec3){ray.direction.x + moves[3], ray.direction.y + moves[4],
                                  ray.direction.z + moves[5]};
    }
}

// Among strangers, each is walked alone.
static void neighbours_share_a_walk_and_hit_what_they_would_alone(void **state) {
    (void)state;
    enum { RAYS = 4000, STRIDE = 1237 };
    static VxkRay rays[RAYS], apart[RAYS];
    TestRandom random = {20};
    int found = 0;
    for (int round = 0; round < 12; round++) {
        const int32_t at = round % 3 ? -1000000000 : 0;
        TestWorld *world = test_world_random(&random, core_cell(at, at, at), 64);
        if (round % 2) test_world_add_shapes(world, &random, 0.3);
        aim_together(&random, at, rays, RAYS);
        for (int i = 0; i < RAYS; i++) apart[i * STRIDE % RAYS] = rays[i];
        const RenderTuning tuning = {.threads = 1 + round % 2,
                                     .simd = (CoreSimd)core_min(round / 4, (int)core_simd_best())};
        CoreSource source = core_grid_source(&world->grid, &world->palette);
        if (round % 4 < 2) source.extent = core_box_world();
        VxkHit *hits = cast_in(source, 64 << 20, tuning, rays, RAYS),
               *alone = cast_in(source, 64 << 20, tuning, apart, RAYS);
        for (int i = 0; i < RAYS; i++) {
            assert_same_hit(hits[i], alone[i * STRIDE % RAYS], 0);
            found += hits[i].distance > 0 && hits[i].material != CORE_AIR;
        }
        free(hits);
        free(alone);
        test_world_destroy(world);
    }
    assert_true(found > RAYS);
}

// Its walls are joined by their edges alone.
static TestWorld *room_at(int32_t centre, int32_t half) {
    const int32_t low = centre - half, high = centre + half;
    TestWorld *world =
        test_world_create(test_box(low - 1, low - 1, low - 1, high + 1, high + 1, high + 1));
    core_grid_fill(&world->grid, test_box(low - 1, low, low, high + 1, high, high), TEST_STONE);
    core_grid_fill(&world->grid, test_box(low, low - 1, low, high, high + 1, high), TEST_WATER);
    core_grid_fill(&world->grid, test_box(low, low, low - 1, high, high, high + 1), TEST_GLASS);
    core_grid_fill(&world->grid, test_box(low, low, low, high, high, high), CORE_AIR);
    return world;
}

static void no_ray_leaves_a_room_and_each_is_the_same_anywhere(void **state) {
    (void)state;
    static const double parts[] = {0.0, -0.0, 1, -1, 1e-30, -1e-30, 5e-324, -2};
    static const double scales[] = {1, 1e300, 1e-300};
    static const int32_t centres[] = {0, 1 << 24, -1000000000, 1000000000};
    enum { RAYS = 27 * 8 * 8 * 8, HALF = 5 };
    static VxkRay rays[RAYS];
    VxkHit *at_zero = NULL;
    for (size_t place = 0; place < CORE_COUNT(centres); place++) {
        const int32_t at = centres[place];
        size_t count = 0;
        for (int i = 0; i < RAYS; i++) {
            const int x = i / 512 % 3, y = i / 1536 % 3, z = i / 4608;
            const double scale = scales[i % 3];
            const VxkVec3 d = {parts[i % 8] * scale, parts[i / 8 % 8] * scale,
                               parts[i / 64 % 8] * scale};
            if (d.x == 0 && d.y == 0 && d.z == 0) continue;
            rays[count++] = (VxkRay){{at - 0.5 * x, at - 0.5 * y, at - 0.5 * z}, d, 100};
        }
        TestWorld *world = room_at(at, HALF);
        VxkHit *hits = cast(world, rays, count);
        if (!at_zero) at_zero = hits;
        for (size_t i = 0; i < count; i++) {
            const CoreCell cell = cell_of(hits[i].cell);
            assert_int_not_equal(hits[i].material, CORE_AIR);
            assert_int_equal(hits[i].material, core_grid_get(&world->grid, cell));
            assert_int_equal(
                core_grid_get(&world->grid, core_cell_add(cell, cell_of(hits[i].normal))),
                CORE_AIR);
            assert_true(hits[i].distance >= HALF - 1 && hits[i].distance < 1.74 * (HALF + 1));
            VxkHit moved = hits[i];
            moved.cell = (VxkCell){cell.x - at, cell.y - at, cell.z - at};
            assert_same_hit(moved, at_zero[i], 0);
        }
        if (hits != at_zero) free(hits);
        test_world_destroy(world);
    }
    free(at_zero);
}

static void known_answers_from_inside_from_a_face_and_from_afar(void **state) {
    (void)state;
    const double far = VXK_MAX_DISTANCE;
    const VxkHit miss = {.distance = INFINITY};
    const struct {
        VxkRay ray;
        VxkHit hit;
    } rows[] = {
        {{{-5.5, 0.5, -0.5}, {1, 2, 3}, 9}, {0, {-6, 0, -1}, {0, 0, 0}, TEST_STONE}},
        {{{0.5, 5.5, 0.5}, {0, -1, 0}, 0}, {0, {0, 5, 0}, {0, 0, 0}, TEST_WATER}},
        {{{0.5, 0.5, 5}, {0, 0, -1}, 9}, {0, {0, 0, 5}, {0, 0, 0}, TEST_GLASS}},
        {{{0.5, 6, 0.5}, {0, -1, 0}, 0}, {0, {0, 5, 0}, {0, 1, 0}, TEST_WATER}},
        {{{0.5, 6, 0.5}, {1, -1e-30, 0}, 9}, {0, {0, 5, 0}, {0, 1, 0}, TEST_WATER}},
        {{{0.5, 6, 0.5}, {1, -0.0, 0}, far}, miss},
        {{{0.25, 0.5, 0.5}, {7, 0, 0}, 4.75}, {4.75, {5, 0, 0}, {-1, 0, 0}, TEST_STONE}},
        {{{0.25, 0.5, 0.5}, {7, 0, 0}, 4.7499999}, miss},
        {{{far + 5.875, -0.5, 4.5}, {-1, 0, 0}, far},
         {far - 0.125, {5, -1, 4}, {1, 0, 0}, TEST_STONE}},
        {{{far + 6.125, -0.5, 4.5}, {-1, 0, 0}, far}, miss},
        {{{CORE_WORLD_MIN, CORE_WORLD_MAX + 0.5, 0}, {-1, 1, 0}, far}, miss},
    };
    VxkRay rays[CORE_COUNT(rows)];
    for (size_t i = 0; i < CORE_COUNT(rows); i++) rays[i] = rows[i].ray;
    TestWorld *world = room_at(0, 5);
    VxkHit *hits = cast(world, rays, CORE_COUNT(rows));
    for (size_t i = 0; i < CORE_COUNT(rows); i++) assert_same_hit(hits[i], rows[i].hit, 0);
    free(hits);
    test_world_destroy(world);
}

// One ray down the tunnel passes more nodes than the budget holds.
static void a_small_budget_changes_no_hit(void **state) {
    (void)state;
    enum { LENGTH = 8192, RAYS = 600, BUDGET = 512 << 10 };
    TestRandom random = {2};
    TestWorld *world = test_world_create(test_box(0, 0, 0, LENGTH, 16, 16));
    for (int i = 0; i < 80 * LENGTH; i++)
        world->grid.cells[test_random_int(&random, 0, 256 * LENGTH - 1)] =
            (CoreMaterialId)test_random_int(&random, TEST_FIRST_PAINT, TEST_LAST_PAINT);
    core_grid_fill(&world->grid, test_box(0, 7, 7, LENGTH - 1, 8, 8), CORE_AIR);
    core_grid_fill(&world->grid, test_box(LENGTH - 1, 7, 7, LENGTH, 8, 8), TEST_BRICK);
    static VxkRay rays[RAYS];
    for (int i = 0; i < RAYS; i++) {
        rays[i] = random_ray(&random, 9);
        rays[i].origin = (VxkVec3){test_random_real(&random, 0, LENGTH), 7.5, 7.5};
        if (i % 200 >= 7 && i % 200 < 13)
            rays[i] = (VxkRay){{-3, 7.5, 7.5}, {1, 0, 0}, VXK_MAX_DISTANCE};
    }
    const CoreSource source = core_grid_source(&world->grid, &world->palette);
    VxkHit *expected = cast(world, rays, RAYS);
    assert_true(expected[7].distance == LENGTH + 2);
    VxkHit *hits = cast_in(source, BUDGET, (RenderTuning){.threads = 3}, rays, RAYS);
    for (int i = 0; i < RAYS; i++) assert_same_hit(hits[i], expected[i], 0);
    free(hits);
    free(expected);

    for (int is_ample = 0; is_ample < 2; is_ample++) {
        SvoTree *tree = svo_tree_create(&(SvoTreeOptions){source, is_ample ? 64 << 20 : 1, false});
        RaycastCaster *caster = raycast_caster_create(tree);
        CoreError error;
        VxkHit hit;
        assert_int_equal(raycast_cast(caster, &rays[7], &hit, 1, &(RenderTuning){0}, &error),
                         is_ample);
        assert_true(is_ample ? svo_tree_bytes(tree) > 2 * (size_t)BUDGET
                             : error.status == VXK_OVER_BUDGET);
        raycast_caster_destroy(caster);
        svo_tree_destroy(tree);
    }
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_are_those_of_the_plain_walk_on_every_path),
        cmocka_unit_test(neighbours_share_a_walk_and_hit_what_they_would_alone),
        cmocka_unit_test(no_ray_leaves_a_room_and_each_is_the_same_anywhere),
        cmocka_unit_test(known_answers_from_inside_from_a_face_and_from_afar),
        cmocka_unit_test(a_small_budget_changes_no_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
