// The short cuts of carried lights, against maps whose rays are traced one by one.
#include "raycast/light/shadow_map.h"
#include "tests/support/worlds.h"

#include <stdlib.h>

static RaycastShadowMap *draw_map(SvoTree *tree, RaycastMethod method, CoreSimd simd,
                                  const CoreLight *light, int side, const RenderCasters *casters) {
    RaycastShadowMap *map = calloc(1, sizeof *map);
    RaycastTracer tracer = {.reader = svo_reader_create(tree), .method = method};
    assert_non_null(map);
    assert_non_null(tracer.reader);
    map->light = *light;
    map->side = side;
    const CoreBox reach = raycast_box_around(raycast_origin_at(light->position).cell, 100);
    raycast_tracer_prepare(&tracer, reach);
    for (int part = 0; part < RAYCAST_MAP_FACES; part++)
        CORE_SIMD_PICK_WIDE(simd, raycast_draw_shadow_map)
    (&tracer, reach, casters, map, part);
    assert_false(tracer.reader->starved);
    svo_reader_destroy(tracer.reader);
    return map;
}

// Half its cells are solid, and no two share a face: more boxes than a list holds.
static void add_chequers(TestWorld *world, CoreCell corner) {
    for (int index = 0; index < 16 * 16 * 16; index++) {
        const int x = corner.x + index % 16, y = corner.y + index / 16 % 16,
                  z = corner.z + index / 256;
        core_grid_fill(&world->grid,
                       core_box_intersect(test_box(x, y, z, x + 1, y + 1, z + 1), world->grid.box),
                       (x ^ y ^ z) & 1 ? TEST_STONE : CORE_AIR);
    }
}

static void rasterised_maps_equal_traced_ones(void **state) {
    (void)state;
    TestRandom random = {1};
    int listed = 0;
    for (int round = 0; round < test_trials(60); round++) {
        const CoreCell centre = core_cell(round % 3 * 1000, -round, round % 2 * -70000);
        TestWorld *world = test_world_random(&random, centre, 40);
        const CoreLight light = {
            .position = test_random_camera(&random, world->grid.box, round % 4 == 0).position,
            .range = (float)test_random_real(&random, 1, 28)};
        if (round % 6 == 5) add_chequers(world, raycast_origin_at(light.position).cell);
        TestStudio studio = test_studio_of(world, test_random_int(&random, 0, 1));
        const int side = RAYCAST_MAP_SIDE >> test_random_int(&random, 0, 1);
        const CoreSimd simd = (CoreSimd)test_random_int(&random, 0, (int)core_simd_best());
        RaycastShadowMap *fast =
            draw_map(studio.tree, RAYCAST_TILE_WALK, simd, &light, side, &(RenderCasters){0});
        RaycastShadowMap *slow =
            draw_map(studio.tree, RAYCAST_NO_SKIP, simd, &light, side, &(RenderCasters){0});
        assert_memory_equal(fast->quads, slow->quads, sizeof fast->quads);
        listed += fast->blockers[0].count > 1;
        free(fast);
        free(slow);
        test_studio_close(&studio);
        test_world_destroy(world);
    }
    assert_in_range(listed, test_trials(10), test_trials(55));
}

static TestWorld *furnished_room(TestRandom *random) {
    TestWorld *world = test_world_create(test_box(-13, -1, -13, 13, 11, 13));
    core_grid_fill(&world->grid, world->grid.box, TEST_STONE);
    core_grid_fill(&world->grid, test_box(-12, 0, -12, 12, 10, 12), CORE_AIR);
    for (int thing = 0; thing < 16; thing++) {
        const CoreCell at = test_random_cell(random, test_box(-12, 0, -12, 9, 7, 9));
        const CoreCell size = test_random_cell(random, test_box(1, 1, 1, 4, 4, 4));
        core_grid_fill(&world->grid, (CoreBox){at, core_cell_add(at, size)}, TEST_BRICK);
    }
    return world;
}

// Traced maps block everything, so the other method looks every point up.
static void points_that_skip_the_map_get_the_same_light(void **state) {
    (void)state;
    TestRandom random = {2};
    const CoreBox inside = test_box(-11, 0, -11, 11, 9, 11);
    for (int round = 0; round < test_trials(40); round++) {
        TestWorld *world = furnished_room(&random);
        TestStudio fast = test_studio_of(world, false), slow = test_studio_of(world, false);
        CoreLight lights[10];
        for (size_t index = 0; index < CORE_COUNT(lights); index++)
            lights[index] = (CoreLight){test_random_camera(&random, inside, index == 0).position,
                                        {0.5f, 0.3f, 0.1f},
                                        .range = (float)test_random_real(&random, 3, 24)};
        RenderOptions options = test_options(256, 160, RENDER_PASS_COLOR);
        options.scene.lights = lights;
        options.scene.light_count = CORE_COUNT(lights);
        const CoreCamera camera = test_random_camera(&random, inside, false);
        CoreImage actual = test_render(&fast, &camera, &options);
        slow.tuning.method = RAYCAST_NO_SKIP;
        CoreImage expected = test_render(&slow, &camera, &options);
        assert_int_equal(test_count_different(&expected, &actual), 0);
        core_image_free(&expected);
        core_image_free(&actual);
        test_studio_close(&fast);
        test_studio_close(&slow);
        test_world_destroy(world);
    }
}

static void moving_lights_leave_no_trace(void **state) {
    (void)state;
    TestRandom random = {3};
    TestWorld *world = furnished_room(&random);
    TestStudio kept = test_studio_of(world, false);
    CoreLight lights[6];
    for (size_t index = 0; index < CORE_COUNT(lights); index++)
        lights[index] =
            (CoreLight){{{2.0 * (double)index - 5, 3.5, 0.5}}, {0.5f, 0.3f, 0.1f}, .range = 9};
    RenderOptions options = test_options(160, 100, RENDER_PASS_COLOR);
    options.scene.lights = lights;
    options.scene.light_count = CORE_COUNT(lights);
    const CoreCamera camera =
        core_camera_towards(core_vec3(11.5, 9.5, 11.5), core_vec3(-1, -0.7, -1), 80);
    for (int frame = 0; frame < 30; frame++) {
        for (size_t index = 1; index < CORE_COUNT(lights); index++)
            lights[index].position.at[frame % 3] += test_random_real(&random, -0.6, 0.6);
        lights[frame % 6].range = (float)test_random_int(&random, 9, 11);
        TestStudio fresh = test_studio_of(world, false);
        CoreImage expected = test_render(&fresh, &camera, &options);
        CoreImage actual = test_render(&kept, &camera, &options);
        assert_int_equal(test_count_different(&expected, &actual), 0);
        core_image_free(&expected);
        core_image_free(&actual);
        test_studio_close(&fresh);
    }
    test_studio_close(&kept);
    test_world_destroy(world);
}

enum { OBJECTS = 14, MODEL_SIDE = 3 };

typedef struct {
    CoreMaterialId cells[MODEL_SIDE * MODEL_SIDE * MODEL_SIDE];
    CoreGrid model;
    CoreInstance all[OBJECTS];
} Objects;

static void strew_objects(TestRandom *random, CoreBox box, Objects *objects) {
    for (size_t cell = 0; cell < CORE_COUNT(objects->cells); cell++)
        objects->cells[cell] = test_random_int(random, 0, 2) ? TEST_BRICK : CORE_AIR;
    objects->model =
        (CoreGrid){test_box(0, 0, 0, MODEL_SIDE, MODEL_SIDE, MODEL_SIDE), objects->cells};
    for (int index = 0; index < OBJECTS; index++) {
        const CoreCamera frame = test_random_camera(random, box, false);
        const double scale = test_random_real(random, 0.2, 1.5);
        objects->all[index] =
            (CoreInstance){&objects->model,
                           frame.position,
                           {core_vec3_scale(frame.right, scale), core_vec3_scale(frame.up, scale),
                            core_vec3_scale(frame.forward, -scale)},
                           .owner = (uint32_t)index};
    }
}

static bool texel_is_stopped(const RaycastShadowMap *map, const RenderCasters *casters, int face,
                             int x, int y, double depth) {
    CoreVec3 ray;
    ray.at[face / 2] = face % 2 ? 1 : -1;
    ray.at[raycast_map_column_axis(face / 2)] = (double)x / raycast_map_half_side(map) - 1;
    ray.at[raycast_map_row_axis(face / 2)] = (double)y / raycast_map_half_side(map) - 1;
    for (const RenderCaster *caster = casters->at; caster < casters->at + casters->count; caster++)
        if (render_caster_shades(caster, &map->light) &&
            render_caster_stops(caster, map->light.position, core_vec3_normalize(ray),
                                depth * map->light.range / RAYCAST_MAP_FAR))
            return true;
    return false;
}

static void objects_are_in_a_map_where_exact_rays_meet_them(void **state) {
    (void)state;
    TestRandom random = {4};
    TestWorld *world = test_world_create(test_box(-9, -9, -9, 9, 9, 9));
    TestStudio studio = test_studio_of(world, false);
    RenderCasters casters = {0};
    int shaded = 0, wrong = 0;
    for (int round = 0; round < test_trials(30); round++) {
        Objects objects;
        strew_objects(&random, world->grid.box, &objects);
        assert_true(render_list_casters(&casters, objects.all, OBJECTS));
        const CoreLight light = {test_random_camera(&random, world->grid.box, false).position,
                                 .range = (float)test_random_real(&random, 4, 30), .bearer = 3};
        const CoreSimd simd = (CoreSimd)test_random_int(&random, 0, (int)core_simd_best());
        RaycastShadowMap *map = draw_map(studio.tree, RAYCAST_TILE_WALK, simd, &light,
                                         RAYCAST_MAP_SIDE >> round % 2, &casters);
        for (int probe = 0; probe < 2000; probe++) {
            const int face = probe % RAYCAST_MAP_FACES,
                      x = test_random_int(&random, 0, map->side - 1),
                      y = test_random_int(&random, 0, map->side - 1);
            const uint32_t depth = map->quads[face][y * RAYCAST_MAP_SIDE + x] & 0xff;
            shaded += depth < RAYCAST_MAP_FAR;
            wrong += texel_is_stopped(map, &casters, face, x, y, depth - 0.6) ||
                     (depth < RAYCAST_MAP_FAR &&
                      !texel_is_stopped(map, &casters, face, x, y, depth + 0.6));
        }
        free(map);
    }
    assert_in_range(shaded, test_trials(1000), test_trials(30000));
    assert_in_range(wrong, 0, 3); // A ray may graze an edge.
    free(casters.at);
    test_studio_close(&studio);
    test_world_destroy(world);
}

// One renderer keeps every map, and the other has room for few.
static void kept_maps_follow_objects_and_spare_ones_give_the_same_light(void **state) {
    (void)state;
    TestRandom random = {5};
    TestWorld *world = furnished_room(&random);
    const CoreBox inside = test_box(-11, 0, -11, 11, 9, 11);
    const size_t budget = 3 << 20;
    CoreLight lights[150];
    for (size_t index = 0; index < CORE_COUNT(lights); index++)
        lights[index] = (CoreLight){test_random_camera(&random, inside, false).position,
                                    {0.1f, 0.05f, 0.02f},
                                    .range = index ? 4 : 30};
    Objects objects;
    RenderOptions options = test_options(96, 64, RENDER_PASS_COLOR);
    options.scene.lights = lights;
    options.scene.light_count = CORE_COUNT(lights);
    options.scene.instances = objects.all;
    options.scene.instance_count = OBJECTS;
    const CoreCamera camera =
        core_camera_towards(core_vec3(11.5, 9.5, 11.5), core_vec3(-1, -0.7, -1), 80);
    TestStudio kept = test_studio_of(world, false);
    for (int frame = 0; frame < 3; frame++) {
        strew_objects(&random, inside, &objects);
        TestStudio tight =
            test_studio_open(core_grid_source(&world->grid, &world->palette), false, budget);
        CoreImage expected = test_render(&tight, &camera, &options),
                  actual = test_render(&kept, &camera, &options);
        assert_int_equal(test_count_different(&expected, &actual), 0);
        assert_true(kept.stats.light_bytes > 65 * sizeof(RaycastShadowMap));
        assert_true(tight.stats.light_bytes + svo_tree_bytes(tight.tree) <= budget);
        core_image_free(&expected);
        core_image_free(&actual);
        test_studio_close(&tight);
    }
    test_studio_close(&kept);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rasterised_maps_equal_traced_ones),
        cmocka_unit_test(points_that_skip_the_map_get_the_same_light),
        cmocka_unit_test(moving_lights_leave_no_trace),
        cmocka_unit_test(objects_are_in_a_map_where_exact_rays_meet_them),
        cmocka_unit_test(kept_maps_follow_objects_and_spare_ones_give_the_same_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
