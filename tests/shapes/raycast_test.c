// Shaped cells in the raycaster: against the reference, watertight, and in their light.
#include "raycast/cast.h"
#include "svo/light/light.h"
#include "tests/support/atlases.h"
#include "tests/support/shapes.h"
#include "tests/support/shots.h"

#include <stdlib.h>

static const CoreMaterial white = {.color = 0xffffff};

static void put(TestWorld *world, CoreBox box, CoreShapeKind kind, const char *pose) {
    core_grid_fill(&world->grid, box, test_shaped(&world->palette, white, kind, pose));
}

static CoreBox cell_at(int32_t x, int32_t y, int32_t z) {
    return core_box_cube(core_cell(x, y, z), 0);
}

static bool differ(const CoreImage *a, const CoreImage *b, RenderPass pass, int pixel) {
    if (pass == RENDER_PASS_DEPTH) {
        const float fast = a->depth[pixel], slow = b->depth[pixel];
        return fast != slow && !(fabsf(fast - slow) <= 1e-4f * (1 + fminf(fast, slow)));
    }
    for (int byte = 4 * pixel; byte < 4 * pixel + 4; byte++)
        if (abs(a->rgba[byte] - b->rgba[byte]) > 1) return true;
    return false;
}

static void the_reference_agrees_but_for_ties(void **state) {
    (void)state;
    const RenderPass passes[] = {RENDER_PASS_DEPTH, RENDER_PASS_NORMAL, RENDER_PASS_ALBEDO,
                                 RENDER_PASS_COLOR};
    TestRandom random = {1};
    int pixels = 0, others[CORE_COUNT(passes)] = {0};
    uint64_t hits = 0;
    for (int round = 0; round < test_trials(45); round++) {
        if (round % 3 == 0) continue; // On the lattice.
        TestShot shot = test_random_shot(&random, round);
        shot.options.scene.sun_azimuth += 1.7;
        test_world_add_shapes(shot.world, &random, round % 2 ? 0.3 : 0.9);
        TestStudio studio = test_studio_of(shot.world, false);
        const int count = shot.options.view.width * shot.options.view.height;
        for (size_t pass = 0; pass < CORE_COUNT(passes); pass++) {
            shot.options.view.pass = passes[pass];
            studio.tuning.method = RAYCAST_TILE_WALK;
            CoreImage fast = test_render(&studio, &shot.camera, &shot.options);
            studio.tuning.method = RAYCAST_REFERENCE;
            CoreImage slow = test_render(&studio, &shot.camera, &shot.options);
            for (int pixel = 0; pixel < count; pixel++)
                others[pass] += differ(&fast, &slow, passes[pass], pixel);
            core_image_free(&fast);
            core_image_free(&slow);
        }
        pixels += count;
        hits += studio.stats.hits;
        test_studio_close(&studio);
        test_world_destroy(shot.world);
    }
    assert_true(hits > (uint64_t)pixels / 4);
    for (size_t pass = 0; pass < CORE_COUNT(passes); pass++)
        assert_in_range(others[pass], 0, pixels / (passes[pass] == RENDER_PASS_COLOR ? 500 : 2000));
}

enum { HALF_TENT = 6 };

// A hipped roof over a floor of slabs. Its ramps touch those of the next course only along edges.
static TestWorld *tent(void) {
    static const char *const facing[] = {":north", ":east", ":south", ":west"};
    TestWorld *world =
        test_world_create(test_box(-HALF_TENT, -1, -HALF_TENT, HALF_TENT, HALF_TENT, HALF_TENT));
    put(world, test_box(-HALF_TENT, -1, -HALF_TENT, HALF_TENT, 0, HALF_TENT), CORE_SHAPE_SLAB,
        ":flipped");
    for (int32_t y = 0; y < HALF_TENT; y++)
        for (int32_t out = HALF_TENT - 1 - y, along = -out; along <= out; along++) {
            CoreCell cell = core_cell(along, y, out);
            for (int turn = 0; turn < CORE_TURNS; turn++) {
                put(world, core_box_cube(cell, 0),
                    along == out ? CORE_SHAPE_OUTER_RAMP : CORE_SHAPE_RAMP, facing[turn]);
                cell = core_cell(-1 - cell.z, y, cell.x);
            }
        }
    return world;
}

static void no_ray_slips_into_or_out_of_a_roof_of_ramps(void **state) {
    (void)state;
    TestWorld *world = tent();
    core_grid_fill(&world->grid, test_box(-2, 0, -2, 2, 2, 2), TEST_BRICK);
    core_grid_fill(&world->grid, test_box(-1, 0, -1, 1, 2, 1), CORE_AIR);
    TestStudio studio = test_studio_of(world, false);
    TestRandom random = {2};
    const uint32_t brick = world->palette.materials[TEST_BRICK].color;
    for (int round = 0; round < test_trials(400); round++) {
        const bool is_inside = round % 2;
        CoreCamera camera = test_random_camera(
            &random, is_inside ? test_box(-1, 0, -1, 0, 1, 0) : test_box(-9, 6, -9, 9, 12, 9),
            round % 8 > 1);
        if (!is_inside) // At a corner where ramps meet.
            camera = core_camera_towards(camera.position,
                                         core_vec3_subtract(core_vec3(1, 3, 3), camera.position),
                                         round % 3 ? 60 : 0.01);
        RenderOptions options = test_options(33, 33, RENDER_PASS_ALBEDO);
        studio.tuning.method = (RaycastMethod)(round % 7 < 5 ? 0 : round % 7 - 4);
        if (round % 5 == 0) options.tuning.simd = CORE_SIMD_PORTABLE;
        CoreImage image = test_render(&studio, &camera, &options);
        if (is_inside) assert_int_equal(studio.stats.hits, 33 * 33);
        for (int pixel = 0; !is_inside && pixel < 33 * 33; pixel++)
            assert_int_not_equal(test_color(&image, pixel % 33, pixel / 33), brick);
        core_image_free(&image);
    }
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void cast_rays_meet_the_pieces(void **state) {
    (void)state;
    TestWorld *world = test_world_create(test_box(0, 0, 0, 4, 1, 1));
    put(world, cell_at(0, 0, 0), CORE_SHAPE_SLAB, "");
    put(world, cell_at(1, 0, 0), CORE_SHAPE_RAMP, "");
    put(world, test_box(2, 0, 0, 4, 1, 1), CORE_SHAPE_FENCE, "");
    TestStudio studio = test_studio_of(world, false);
    RaycastCaster *caster = raycast_caster_create(studio.tree);
    const VxkRay rays[] = {{{0.5, 3, 0.5}, {0, -1, 0}, 9},
                           {{1.5, 3, 0.25}, {0, -2, 0}, 9},
                           {{3, 0.5, 3}, {0, 0, -1}, 9},
                           {{3, 0.65, 3}, {0, 0, -1}, 9}};
    VxkHit hits[CORE_COUNT(rays)];
    CoreError error;
    assert_true(raycast_cast(caster, rays, hits, CORE_COUNT(rays), &(RenderTuning){0}, &error));
    assert_close(hits[0].distance, 2.5, 1e-5);
    assert_close(hits[1].distance, 2.25, 1e-5);
    assert_memory_equal(&hits[1].normal, &((VxkCell){0, 1, 1}), sizeof(VxkCell));
    assert_close(hits[2].distance, 3 - 9 / 16.0, 1e-5);
    assert_int_equal(hits[2].material, world->grid.cells[3]);
    assert_int_equal(hits[3].material, VXK_AIR); // Between the rails.
    raycast_caster_destroy(caster);
    test_studio_close(&studio);
    test_world_destroy(world);
}

// A white floor, seen straight down from under y = 3, and lit from the south at 45 degrees.
enum { HALF = 4, PIXELS = 32 };

static TestWorld *white_floor(int32_t half) {
    TestWorld *world = test_world_create(test_box(-half, -1, -half, half, 6, half));
    put(world, test_box(-half, -1, -half, half, 0, half), CORE_SHAPE_NONE, "");
    return world;
}

static CoreImage from_above(const TestWorld *world, RenderOptions options) {
    TestStudio studio = test_studio_of(world, false);
    CoreCamera camera = core_camera_towards(core_vec3(0, 2.9, 0), core_vec3(0, -1, 0), 70);
    camera.ortho_height = 2 * HALF;
    CoreImage image = test_render(&studio, &camera, &options);
    test_studio_close(&studio);
    return image;
}

static RenderOptions sunny(void) {
    RenderOptions options = test_options(2 * HALF * PIXELS, 2 * HALF * PIXELS, RENDER_PASS_COLOR);
    options.scene.sun_azimuth = 180;
    options.scene.sun_elevation = 45;
    return options;
}

static int red_at(const CoreImage *image, double x, double z) {
    return (int)(test_color(image, (int)((x + HALF) * PIXELS), (int)((z + HALF) * PIXELS)) >> 16);
}

static void shadows_have_the_shapes_of_the_pieces(void **state) {
    (void)state;
    TestWorld *world = white_floor(HALF);
    put(world, cell_at(-3, 0, 0), CORE_SHAPE_SLAB, "");
    put(world, cell_at(-1, 0, 0), CORE_SHAPE_STAIR, ":south");
    put(world, cell_at(1, 0, 0), CORE_SHAPE_RAMP, "");
    // Its shadow falls between the rows of the floor's samples.
    put(world, test_box(-3, 2, -1, 3, 3, 0), CORE_SHAPE_TORCH, "");
    RenderOptions options = sunny();
    options.scene.sun_azimuth = 183;
    CoreImage image = from_above(world, options);
    const int lit = red_at(&image, 0.5, 3), shade = lit - 40;
    assert_true(red_at(&image, -2.5, 0.5) >= lit - 2 && red_at(&image, -2.5, -0.3) < shade);
    assert_true(red_at(&image, -2.5, -0.8) > shade);
    assert_true(red_at(&image, -0.5, 0.75) > shade && red_at(&image, -0.5, 0.25) < shade);
    assert_true(red_at(&image, 1.5, 0.5) > lit); // It faces the sun.
    assert_true(red_at(&image, 0.62, -2.8) < shade && red_at(&image, 0.3, -2.8) > shade);
    core_image_free(&image);
    test_world_destroy(world);
}

static void sheets_behind_the_eye_hide_nothing(void **state) {
    (void)state;
    TestWorld *world = test_world_create(cell_at(0, 0, 0));
    put(world, cell_at(0, 0, 0), CORE_SHAPE_CROSS, "");
    TestStudio studio = test_studio_of(world, false);
    RaycastCaster *caster = raycast_caster_create(studio.tree);
    const VxkRay rays[] = {{{0.5, 0.5, 0.25}, {1, 0, 0}, 9}, {{0.5, 0.5, 0.25}, {-1, 0, 0}, 9}};
    VxkHit hits[CORE_COUNT(rays)];
    CoreError error;
    assert_true(raycast_cast(caster, rays, hits, CORE_COUNT(rays), &(RenderTuning){0}, &error));
    assert_close(hits[0].distance, 0.25, 1e-5);
    assert_close(hits[1].distance, 0.25, 1e-5);
    raycast_caster_destroy(caster);
    test_studio_close(&studio);
    test_world_destroy(world);
}

static void a_cut_out_has_holes_and_so_has_its_shadow(void **state) {
    (void)state;
    TestWorld *world = white_floor(HALF);
    const CoreMaterialId grille = test_shaped(&world->palette, white, CORE_SHAPE_LAYER, "");
    TestTile drawn = {{TEST_QUARTERS(8, 0x0000ffff, 0, 0x0000ffff, 0)}};
    const CoreTile tile = test_tile_cut(&world->palette, &drawn);
    test_tile_free(&drawn);
    CoreError error;
    assert_true(core_palette_set_texture(
        &world->palette, grille, &(CoreTexture){{tile, tile, tile, tile, tile, tile}}, &error));
    core_grid_fill(&world->grid, cell_at(0, 2, 0), grille);
    CoreImage image = from_above(world, sunny());
    const int lit = red_at(&image, 0.5, 3);
    assert_true(red_at(&image, 0.25, 0.5) < 60);
    assert_in_range(red_at(&image, 0.75, 0.5), lit - 2, lit + 2);
    assert_true(red_at(&image, 0.25, -1.5) < lit - 40);
    assert_in_range(red_at(&image, 0.75, -1.5), lit - 2, lit + 2);
    core_image_free(&image);
    test_world_destroy(world);
}

// Few cells of a leaf are shaped, and most of those are plants, in any pose.
static void sow(TestWorld *world, TestRandom *random) {
    static const char *const poses[] = {"", ":flipped", ":east", ":south:wall"};
    TestTile drawn = {{TEST_QUARTERS(8, 0x0000ffff, 0, 0x00ff00ff, 0xff0000ff)}};
    const CoreTile tile = test_tile_cut(&world->palette, &drawn);
    test_tile_free(&drawn);
    CoreMaterialId ids[CORE_COUNT(poses) + 1] = {test_random_shaped(random, &world->palette)};
    CoreError error;
    for (size_t i = 0; i < CORE_COUNT(poses); i++) {
        ids[i + 1] = test_shaped(&world->palette, white, CORE_SHAPE_CROSS, poses[i]);
        assert_true(
            core_palette_set_texture(&world->palette, world->palette.variants[ids[i + 1]].base,
                                     &(CoreTexture){{tile, tile, tile, tile, tile, tile}}, &error));
    }
    for (size_t i = 0; i < (size_t)core_box_volume(world->grid.box); i++)
        if (test_random_int(random, 0, 15) == 0)
            world->grid.cells[i] = ids[test_random_int(random, 0, (int)CORE_COUNT(poses))];
}

static void a_meadow_is_the_same_to_beams_and_to_single_rays(void **state) {
    (void)state;
    const RenderPass passes[] = {RENDER_PASS_DEPTH, RENDER_PASS_COLOR};
    TestRandom random = {2};
    uint64_t hits = 0;
    for (int round = 0; round < test_trials(40); round++) {
        TestShot shot = test_random_shot(&random, round);
        sow(shot.world, &random);
        for (size_t pass = 0; pass < CORE_COUNT(passes); pass++) {
            shot.options.view.pass = passes[pass];
            CoreImage images[2];
            for (int is_alone = 0; is_alone < 2; is_alone++) {
                TestStudio studio = test_studio_of(shot.world, false); // With no light kept.
                studio.tuning.method = is_alone ? RAYCAST_NO_SKIP : RAYCAST_TILE_WALK;
                images[is_alone] = test_render(&studio, &shot.camera, &shot.options);
                hits += studio.stats.hits;
                test_studio_close(&studio);
            }
            assert_memory_equal(images[0].rgba, images[1].rgba,
                                4 * (size_t)images[0].width * (size_t)images[0].height);
            core_image_free(&images[0]);
            core_image_free(&images[1]);
        }
        test_world_destroy(shot.world);
    }
    assert_true(hits > (uint64_t)test_trials(40) * 1500);
}

static float sky_under(CoreShapeKind kind, const char *pose) {
    TestWorld *world = white_floor(24);
    put(world, test_box(-24, 3, -24, 24, 4, 24), kind, pose);
    TestStudio studio = test_studio_of(world, false);
    SvoReader *reader = svo_reader_create(studio.tree);
    const float sky = svo_sky_light(reader, core_cell(0, 2, 0));
    svo_reader_destroy(reader);
    test_studio_close(&studio);
    test_world_destroy(world);
    return sky;
}

static void a_roof_of_slabs_keeps_out_the_sky_and_one_of_fences_does_not(void **state) {
    (void)state;
    assert_true(sky_under(CORE_SHAPE_SLAB, "") == 0);
    assert_true(sky_under(CORE_SHAPE_SLAB, ":flipped") == 0);
    assert_true(sky_under(CORE_SHAPE_RAMP, ":east") == 0);
    assert_true(sky_under(CORE_SHAPE_FENCE, "") == 1);
}

static void a_torch_glows_and_lights_the_floor_at_its_foot(void **state) {
    (void)state;
    TestWorld *world = white_floor(HALF);
    core_grid_fill(&world->grid, cell_at(0, 0, 0),
                   test_shaped(&world->palette, (CoreMaterial){.color = 0xffcc88, .glow = 2},
                               CORE_SHAPE_TORCH, ""));
    put(world, cell_at(2, 0, 0), CORE_SHAPE_SLAB, "");
    RenderOptions options = sunny();
    render_set_time(&options.scene, 0);
    CoreImage image = from_above(world, options);
    const int far = red_at(&image, -3.8, -3.8);
    assert_true(red_at(&image, 0.5, 0.5) > 220);
    assert_true(red_at(&image, 0.2, 0.5) > red_at(&image, -1.5, 0.5));
    assert_true(red_at(&image, -1.5, 0.5) > far + 20 && red_at(&image, 2.5, 0.5) > far + 20);
    core_image_free(&image);
    test_world_destroy(world);
}

// Only the first of a liquid's variants that a ray meets has a surface.
static void water_of_many_heights_has_no_walls_within(void **state) {
    (void)state;
    CoreImage images[2];
    for (int round = 0; round < 2; round++) {
        TestWorld *world = white_floor(HALF);
        for (int32_t x = -HALF; x < HALF; x++) {
            CoreMaterialId water;
            CoreError error;
            const CorePose pose = {.turn = (uint8_t)(round * (x & 3)), .height = 12};
            assert_true(core_palette_pose(&world->palette, TEST_WATER, pose, &water, &error));
            core_grid_fill(&world->grid, test_box(x, 0, -HALF, x + 1, 1, HALF), water);
        }
        TestStudio studio = test_studio_of(world, false);
        // Above the water, in one of its cells.
        const CoreCamera camera =
            core_camera_towards(core_vec3(-3.5, 0.95, 0.3), core_vec3(1, -0.4, 0), 70);
        const RenderOptions options = test_options(64, 48, RENDER_PASS_COLOR);
        images[round] = test_render(&studio, &camera, &options);
        assert_true(studio.stats.hits < 64 * 48); // From under water, every ray counts as a hit.
        test_studio_close(&studio);
        test_world_destroy(world);
    }
    assert_int_equal(test_count_different(&images[0], &images[1]), 0);
    core_image_free(&images[0]);
    core_image_free(&images[1]);
}

static void a_film_of_water_shows(void **state) {
    (void)state;
    TestWorld *world = white_floor(HALF);
    core_grid_fill(
        &world->grid, test_box(0, 0, -HALF, HALF, 1, HALF),
        test_shaped(&world->palette, world->palette.materials[TEST_WATER], CORE_SHAPE_NONE, ":1"));
    CoreImage image = from_above(world, sunny());
    assert_true(red_at(&image, 2, 0) < red_at(&image, -2, 0) - 20);
    core_image_free(&image);
    test_world_destroy(world);
}

static int floor_at_foot_of(CoreShapeKind kind) {
    TestWorld *world = white_floor(HALF);
    put(world, test_box(-HALF, 0, -1, HALF, 1, 0), kind, "");
    RenderOptions options = sunny();
    options.scene.sun_elevation = 2;
    CoreImage image = from_above(world, options);
    const int red = red_at(&image, 0.5, 0.1);
    core_image_free(&image);
    test_world_destroy(world);
    return red;
}

static void a_slab_darkens_the_floor_beside_it_less_than_a_cube_does(void **state) {
    (void)state;
    assert_true(floor_at_foot_of(CORE_SHAPE_NONE) < floor_at_foot_of(CORE_SHAPE_SLAB) - 3);
    assert_true(floor_at_foot_of(CORE_SHAPE_SLAB) < floor_at_foot_of(CORE_SHAPE_LAYER) - 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_agrees_but_for_ties),
        cmocka_unit_test(no_ray_slips_into_or_out_of_a_roof_of_ramps),
        cmocka_unit_test(cast_rays_meet_the_pieces),
        cmocka_unit_test(a_meadow_is_the_same_to_beams_and_to_single_rays),
        cmocka_unit_test(shadows_have_the_shapes_of_the_pieces),
        cmocka_unit_test(sheets_behind_the_eye_hide_nothing),
        cmocka_unit_test(a_cut_out_has_holes_and_so_has_its_shadow),
        cmocka_unit_test(a_roof_of_slabs_keeps_out_the_sky_and_one_of_fences_does_not),
        cmocka_unit_test(a_torch_glows_and_lights_the_floor_at_its_foot),
        cmocka_unit_test(a_film_of_water_shows),
        cmocka_unit_test(a_slab_darkens_the_floor_beside_it_less_than_a_cube_does),
        cmocka_unit_test(water_of_many_heights_has_no_walls_within),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
