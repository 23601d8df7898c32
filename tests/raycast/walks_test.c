// The shared walks against rays that walk alone, where small random shots do not reach.
#include "raycast/trace/lanes.h"
#include "raycast/trace/tracer.h"
#include "tests/support/shots.h"

#include <stdlib.h>

// Gives the number of pixels that met a cell.
static uint64_t check_against_single_rays(TestStudio *studio, const CoreCamera *camera,
                                          RenderOptions options) {
    CoreImage shared = test_render(studio, camera, &options);
    studio->tuning.method = RAYCAST_NO_SKIP;
    CoreImage alone = test_render(studio, camera, &options);
    studio->tuning.method = RAYCAST_TILE_WALK;
    assert_int_equal(test_count_different(&shared, &alone), 0);
    core_image_free(&shared);
    core_image_free(&alone);
    return studio->stats.hits;
}

static void patches_and_large_cells_hide_nothing(void **state) {
    (void)state;
    static const double lenses[] = {0.02, 3, 25, 70, 120, 175};
    TestRandom random = {1};
    uint64_t hits = 0;
    for (int round = 0; round < 36; round++) {
        TestShot shot = test_random_shot(&random, round);
        shot.camera.ortho_height = 0;
        shot.camera.fov = lenses[round / 6];
        shot.options.view.width = test_random_int(&random, 100, 130) * 2 + 1;
        shot.options.view.height = test_random_int(&random, 30, 110) * 2 + 1;
        shot.options.tuning.threads = 1 + round % 2;
        shot.options.view.pass = round % 4 == 1 ? RENDER_PASS_COLOR : RENDER_PASS_DEPTH;
        shot.options.view.samples = round % 12 == 1 ? 2 : 1;
        shot.options.view.lod = test_random_int(&random, 0, 1) * 8;
        TestStudio studio = test_studio_of(shot.world, shot.options.view.lod > 0);
        hits += check_against_single_rays(&studio, &shot.camera, shot.options);
        test_studio_close(&studio);
        test_world_destroy(shot.world);
    }
    assert_true(hits > 300000);
}

// One patch sees through thousands of branches, which is more than a cut holds.
static void a_full_cut_hides_nothing(void **state) {
    (void)state;
    TestRandom random = {2};
    TestWorld *world = test_world_create(test_box(0, 0, 0, 64, 64, 2048));
    for (int speck = 0; speck < 12000; speck++)
        core_grid_fill(&world->grid, core_box_cube(test_random_cell(&random, world->grid.box), 0),
                       TEST_STONE);
    TestStudio studio = test_studio_of(world, false);
    RenderOptions options = test_options(192, 192, RENDER_PASS_DEPTH);
    options.view.distance = 4000;
    options.tuning.threads = 1;
    CoreCamera camera = core_camera_towards(core_vec3(31.3, 32.6, -900), core_vec3(0, 0, 1), 2);
    assert_in_range(check_against_single_rays(&studio, &camera, options), 10000, 192 * 192 - 1);
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void scatter_origins(TestRandom *random, CoreBox box, double spread, RaycastBeam *beam) {
    for (int ray = 0; ray < RAYCAST_TILE_RAYS; ray++) {
        const CoreCell cell = test_random_cell(random, box);
        const double back = test_random_int(random, 0, 1) * test_random_real(random, 0, spread);
        CoreVec3 point;
        for (int axis = 0; axis < 3; axis++)
            point.at[axis] = cell.at[axis] + test_random_int(random, 0, 7) / 8.0 -
                             back * beam->pinhole.forward[axis];
        const RaycastOrigin origin = raycast_origin_at(point);
        raycast_set_origin(&beam->origins[ray / SIMD_LANES], ray % SIMD_LANES, &origin);
    }
}

// Their hexagons are rounded more coarsely the farther apart they start.
static void scattered_parallel_rays_find_their_keys(void **state) {
    (void)state;
    static const double spreads[] = {0, 40, 3000, 500000};
    static RaycastBeam shared, alone;
    TestRandom random = {3};
    int hits = 0;
    for (int round = 0; round < test_trials(48); round++) {
        TestWorld *world = test_world_random(&random, core_cell(0, 0, 0), 56);
        TestStudio studio = test_studio_of(world, false);
        const CoreVec3 direction =
            test_random_camera(&random, world->grid.box, round % 3 == 0).forward;
        shared = (RaycastBeam){.is_parallel = true, .has_rays = true};
        for (int axis = 0; axis < 3; axis++)
            shared.pinhole.forward[axis] = (float)direction.at[axis];
        scatter_origins(&random, world->grid.box, spreads[round % 4], &shared);
        RaycastLanes lanes = {0};
        for (int vector = 0; vector < RAYCAST_VECTORS; vector++)
            raycast_lanes_add(&lanes, vector,
                              (unsigned)test_random_int(&random, 0, SIMD_ALL_LANES));
        raycast_beam_restart(&shared, &lanes);
        alone = shared;

        const RaycastQuery query = {
            .distance = RENDER_MAX_DISTANCE,
            .detail = {.reach = INFINITY, .range = INFINITY},
            .filter.skips_all = round % 2,
            .limits = raycast_box_around(core_cell(0, 0, 0), RENDER_MAX_DISTANCE)};
        RaycastTracer tracer = {.reader = svo_reader_create(studio.tree)};
        assert_non_null(tracer.reader);
        raycast_tracer_prepare(&tracer, query.limits);
        raycast_find_keys(&tracer, &query, &shared);
        tracer.method = RAYCAST_NO_SKIP;
        raycast_find_keys(&tracer, &query, &alone);
        RAYCAST_EACH_VECTOR (vector, lanes.blocks)
            assert_memory_equal(&shared.rays[vector].key, &alone.rays[vector].key, sizeof(Ints));
        const RaycastLanes found = raycast_beam_found(&shared, &lanes);
        hits += raycast_lanes_count(&found);
        svo_reader_destroy(tracer.reader);
        test_studio_close(&studio);
        test_world_destroy(world);
    }
    assert_in_range(hits, test_trials(5000), test_trials(22000));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patches_and_large_cells_hide_nothing),
        cmocka_unit_test(a_full_cut_hides_nothing),
        cmocka_unit_test(scattered_parallel_rays_find_their_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
