// Known answers for primary rays, and the faults that other raycasters have shipped.
#include "tests/support/worlds.h"

#include <stdlib.h>

static const RaycastMethod methods[] = {RAYCAST_TILE_WALK, RAYCAST_NO_SKIP, RAYCAST_REFERENCE};

// A hollow cube whose inside runs from -half to half about the cell `centre`.
static TestWorld *room_at(int32_t centre, int32_t half) {
    int32_t low = centre - half, high = centre + half;
    TestWorld *world =
        test_world_create(test_box(low - 1, low - 1, low - 1, high + 1, high + 1, high + 1));
    core_grid_fill(&world->grid, world->grid.box, TEST_STONE);
    core_grid_fill(&world->grid, test_box(low, low, low, high, high, high), CORE_AIR);
    return world;
}

static float centre_depth(TestStudio *studio, CoreCamera camera, RaycastMethod method,
                          double distance) {
    RenderOptions options = test_options(5, 3, RENDER_PASS_DEPTH);
    studio->tuning.method = method;
    options.view.distance = distance;
    CoreImage image = test_render(studio, &camera, &options);
    for (int pixel = 0; pixel < 15; pixel++) assert_true(image.depth[pixel] >= 0);
    float depth = image.depth[7];
    core_image_free(&image);
    return depth;
}

static void rays_along_the_axes_from_anywhere_on_the_lattice(void **state) {
    (void)state;
    TestWorld *world = room_at(0, 9);
    TestStudio studio = test_studio_of(world, false);
    const double across[] = {0.0, -0.0, 1e-30, -1e-30, 1e-42, -1e-42, 5e-324};
    for (int way = 0; way < 6; way++)
        for (int place = 0; place < 8; place++) // A corner, three edges, three faces and a centre.
            for (size_t tilt = 0; tilt < CORE_COUNT(across); tilt++) {
                int axis = way / 2, sign = way % 2 ? -1 : 1;
                CoreVec3 eye =
                    core_vec3(0.5 * (place & 1), 0.5 * (place >> 1 & 1), 0.5 * (place >> 2));
                CoreVec3 direction = core_vec3(across[tilt], across[tilt], across[tilt]);
                direction.at[axis] = sign;
                CoreCamera camera = core_camera_towards(eye, direction, 70);
                for (int variant = 0; variant < 6; variant++) {
                    camera.ortho_height = variant < 3 ? 0 : 3;
                    assert_close(centre_depth(&studio, camera, methods[variant % 3], 100),
                                 9 - sign * eye.at[axis], 1e-5);
                }
            }
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void straight_down_from_a_lattice_point_shows_each_cell_in_its_place(void **state) {
    (void)state;
    TestWorld *world = test_world_create(test_box(-5, -1, -5, 5, 0, 5));
    for (int cell = 0; cell < 100; cell++)
        world->grid.cells[cell] = (CoreMaterialId)(TEST_FIRST_PAINT + cell);
    TestStudio studio = test_studio_of(world, false);
    // A pixel is a third of a cell wide there, and the centre one looks along a lattice line.
    CoreCamera camera = core_camera_towards(core_vec3(0, 4.5, 0), core_vec3(0, -1, 0), 90);
    RenderOptions options = test_options(27, 27, RENDER_PASS_ALBEDO);
    CoreImage image = test_render(&studio, &camera, &options);
    for (int y = 0; y < 27; y++)
        for (int x = 0; x < 27; x++) {
            bool is_tie = (x != 13 && x % 3 == 1) || (y != 13 && y % 3 == 1);
            CoreCell cell = core_cell((x + 2) / 3 - 5, -1, (y + 2) / 3 - 5);
            uint32_t expected = world->palette.materials[core_grid_get(&world->grid, cell)].color;
            if (!is_tie) assert_int_equal(test_color(&image, x, y), expected);
        }
    assert_int_equal(studio.stats.hits, 27 * 27);
    core_image_free(&image);
    test_studio_close(&studio);
    test_world_destroy(world);
}

// The octahedron's cells touch only along their edges; a ray that cut a corner would slip out.
static void no_ray_leaves_a_sealed_shell(void **state) {
    (void)state;
    enum { RADIUS = 21 };
    TestWorld *world =
        test_world_create(test_box(-RADIUS, -RADIUS, -RADIUS, RADIUS + 1, RADIUS + 1, RADIUS + 1));
    for (int z = -RADIUS; z <= RADIUS; z++)
        for (int y = -RADIUS; y <= RADIUS; y++)
            for (int x = -RADIUS; x <= RADIUS; x++)
                if (abs(x) + abs(y) + abs(z) == RADIUS)
                    core_grid_fill(&world->grid, core_box_cube(core_cell(x, y, z), 0), TEST_STONE);
    TestStudio studio = test_studio_of(world, false);
    TestRandom random = {1};
    for (int round = 0; round < test_trials(600); round++) {
        CoreCamera camera =
            test_random_camera(&random, test_box(-5, -5, -5, 5, 5, 5), round % 4 != 0);
        if (round % 5 == 0) camera.ortho_height = 2;
        RenderOptions options = test_options(65, 65, RENDER_PASS_DEPTH);
        studio.tuning.method = round % 10 < 8 ? RAYCAST_TILE_WALK : methods[round % 10 - 7];
        if (round % 3 == 0) options.tuning.simd = CORE_SIMD_PORTABLE;
        CoreImage image = test_render(&studio, &camera, &options);
        assert_int_equal(studio.stats.hits, 65 * 65);
        core_image_free(&image);
    }
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void from_inside_a_cell_depth_is_zero_and_the_colour_its_own(void **state) {
    (void)state;
    const CoreMaterialId materials[] = {TEST_STONE, TEST_GLASS, TEST_WATER};
    for (int round = 0; round < 18; round++) {
        TestWorld *world = test_world_create(test_box(-20, -20, -20, 20, 20, 20));
        core_grid_fill(&world->grid, world->grid.box, materials[round % 3]);
        // With a hole beside it, the eye's cell is in a leaf and not in a solid box.
        if (round / 3 % 2) core_grid_fill(&world->grid, test_box(0, 0, 0, 1, 1, 1), CORE_AIR);
        TestStudio studio = test_studio_of(world, false);
        CoreCamera camera = core_camera_towards(core_vec3(1, 1.5, 2.25), core_vec3(1, 0.2, 3), 70);
        assert_true(centre_depth(&studio, camera, methods[round / 6], 100) == 0);
        RenderOptions options = test_options(9, 9, RENDER_PASS_ALBEDO);
        studio.tuning.method = methods[round / 6];
        CoreImage albedo = test_render(&studio, &camera, &options);
        assert_int_equal(test_color(&albedo, 2, 7),
                         world->palette.materials[materials[round % 3]].color);
        options.view.pass = RENDER_PASS_COLOR;
        CoreImage color = test_render(&studio, &camera, &options);
        uint32_t blue = test_color(&color, 4, 0) & 0xff; // Dark in rock; daylight through the rest.
        assert_true(materials[round % 3] == TEST_STONE ? blue < 50 : blue > 80);
        core_image_free(&albedo);
        core_image_free(&color);
        test_studio_close(&studio);
        test_world_destroy(world);
    }
}

static void a_model_far_away_is_exact_up_to_the_view_distance(void **state) {
    (void)state;
    TestRandom random = {2};
    TestWorld *world = test_world_random(&random, core_cell(0, 0, 0), 40);
    TestStudio studio = test_studio_of(world, false);
    CoreVec3 eye = core_vec3(600000.3, 500000.1, -650000.7);
    CoreCamera camera = core_camera_towards(eye, core_vec3_scale(eye, -1), 0.005);
    RenderOptions options = test_options(96, 96, RENDER_PASS_ALBEDO);
    options.view.distance = RENDER_MAX_DISTANCE;
    CoreImage walked = test_render(&studio, &camera, &options);
    uint64_t hits = studio.stats.hits, colored = 0;
    assert_true(hits > 500);
    for (int pixel = 0; pixel < 96 * 96; pixel++)
        colored += test_color(&walked, pixel % 96, pixel / 96) != 0;
    assert_int_equal(colored, hits); // No hit names a cell of air.
    studio.tuning.method = RAYCAST_NO_SKIP;
    CoreImage alone = test_render(&studio, &camera, &options);
    assert_int_equal(test_count_different(&walked, &alone), 0);
    core_image_free(&walked);
    core_image_free(&alone);
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void the_view_distance_is_along_the_ray(void **state) {
    (void)state;
    TestWorld *world = room_at(0, 30);
    TestStudio studio = test_studio_of(world, false);
    CoreCamera camera = core_camera_towards(core_vec3(0, 0.5, 0), core_vec3(4, 0, 3), 70);
    for (size_t method = 0; method < CORE_COUNT(methods); method++) {
        assert_close(centre_depth(&studio, camera, methods[method], 37.6), 37.5, 1e-4);
        assert_true(isinf(centre_depth(&studio, camera, methods[method], 37.4)));
    }
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void a_building_looks_the_same_anywhere_in_the_world(void **state) {
    (void)state;
    const int32_t places[] = {0, 1 << 24, 1000000000, -1000000000};
    CoreImage at_origin[2];
    for (size_t place = 0; place < CORE_COUNT(places); place++) {
        TestRandom random = {3};
        int32_t offset = places[place];
        TestWorld *world = test_world_random(&random, core_cell(offset, offset, offset), 48);
        TestStudio studio = test_studio_of(world, false);
        CoreCamera camera = core_camera_towards(
            core_vec3(offset + 40.3, offset + 35.7, offset + 45.1), core_vec3(-1, -0.9, -1.1), 50);
        for (int pass = 0; pass < 2; pass++) {
            RenderOptions options =
                test_options(160, 120, pass ? RENDER_PASS_COLOR : RENDER_PASS_DEPTH);
            CoreImage image = test_render(&studio, &camera, &options);
            assert_true(studio.stats.hits > 3000);
            if (place == 0) {
                at_origin[pass] = image;
                continue;
            }
            assert_int_equal(test_count_different(&at_origin[pass], &image), 0);
            core_image_free(&image);
        }
        test_studio_close(&studio);
        test_world_destroy(world);
    }
    core_image_free(&at_origin[0]);
    core_image_free(&at_origin[1]);
}

static bool stop_at_once(void *context, VxkTask task, double fraction) {
    (void)task, (void)fraction;
    return ++*(int *)context == 0;
}

static void a_picture_can_be_abandoned(void **state) {
    (void)state;
    TestWorld *world = room_at(0, 9);
    TestStudio studio = test_studio_of(world, false);
    CoreCamera camera = core_camera_towards(core_vec3(0, 0, 0), core_vec3(1, 0, 0), 70);
    RenderOptions options = test_options(128, 128, RENDER_PASS_COLOR);
    CoreImage image = test_render(&studio, &camera, &options);
    int calls = 0;
    options.tuning.host = &(CoreHost){.progress = stop_at_once, .context = &calls};
    CoreError error;
    assert_false(raycast_render(studio.renderer, &camera, &options, &image, &studio.stats, &error));
    assert_int_equal(calls, 1);
    assert_false(studio.stats.over_budget);
    core_image_free(&image);
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void a_camera_outside_the_world_is_refused(void **state) {
    (void)state;
    TestWorld *world = room_at(0, 9);
    TestStudio studio = test_studio_of(world, false);
    CoreCamera camera = core_camera_towards(core_vec3(0, 0, 0), core_vec3(1, 0, 0), 70);
    RenderOptions options = test_options(8, 8, RENDER_PASS_COLOR);
    CoreImage image = test_render(&studio, &camera, &options);
    const double outside[] = {CORE_WORLD_MAX + 1.0, CORE_WORLD_MIN - 0.5, 1e38, NAN};
    for (size_t i = 0; i < CORE_COUNT(outside); i++) {
        camera.position.z = outside[i];
        CoreError error;
        assert_false(raycast_render(studio.renderer, &camera, &options, &image, NULL, &error));
        assert_non_null(strstr(error.message, "the camera is outside the world"));
    }
    core_image_free(&image);
    test_studio_close(&studio);
    test_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_along_the_axes_from_anywhere_on_the_lattice),
        cmocka_unit_test(straight_down_from_a_lattice_point_shows_each_cell_in_its_place),
        cmocka_unit_test(no_ray_leaves_a_sealed_shell),
        cmocka_unit_test(from_inside_a_cell_depth_is_zero_and_the_colour_its_own),
        cmocka_unit_test(a_model_far_away_is_exact_up_to_the_view_distance),
        cmocka_unit_test(the_view_distance_is_along_the_ray),
        cmocka_unit_test(a_building_looks_the_same_anywhere_in_the_world),
        cmocka_unit_test(a_picture_can_be_abandoned),
        cmocka_unit_test(a_camera_outside_the_world_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
