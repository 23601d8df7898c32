// Reuse between frames, against whole pictures drawn alone.
#include "raycast/reuse/blend.h"
#include "raycast/reuse/reuse.h"
#include "tests/support/worlds.h"

#include <stdlib.h>

enum { WIDTH = 333, HEIGHT = 197, PIXELS = WIDTH * HEIGHT };

typedef struct {
    TestWorld *world;
    CoreChanges changes;
    TestStudio studio, alone;
    RaycastReuse *reuse;
    CoreCamera camera;
    RenderOptions options;
    bool has_time; // To cast every pixel.
    const CoreImage *picture;
    RenderStats stats;
    CoreGrid model;
    CoreInstance thing;
} Stage;

static void open_stage(Stage *stage, uint64_t seed) {
    TestRandom random = {seed};
    *stage =
        (Stage){.world = test_world_create(test_box(-90, -4, -90, 90, 12, 90)),
                .camera = core_camera_towards(core_vec3(0.3, 9, 30), core_vec3(0.1, -0.35, -1), 70),
                .options = test_options(WIDTH, HEIGHT, RENDER_PASS_COLOR)};
    CoreGrid *grid = &stage->world->grid;
    core_grid_fill(grid, test_box(-90, -4, -90, 90, 0, 90), TEST_STONE);
    core_grid_fill(grid, test_box(-30, -3, 0, -8, 0, 20), TEST_WATER);
    for (int block = 0; block < 150; block++) {
        CoreCell at = test_random_cell(&random, test_box(-88, 0, -88, 86, 6, 5));
        core_grid_fill(grid, test_box(at.x, 0, at.z, at.x + 3, at.y + 1, at.z + 2),
                       (CoreMaterialId)test_random_int(&random, TEST_LAMP, TEST_LAST_PAINT));
    }
    CoreSource source = core_grid_source(grid, &stage->world->palette);
    source.changes = &stage->changes;
    stage->studio = test_studio_open(source, true, 64 << 20);
    stage->alone = test_studio_open(source, true, 64 << 20);
    stage->reuse = raycast_reuse_create(stage->studio.renderer, stage->studio.tree);
    CoreError error;
    assert_true(stage->reuse &&
                core_grid_create(&stage->model, test_box(0, 0, 0, 2, 3, 2), &error));
    core_grid_fill(&stage->model, stage->model.box, TEST_BRICK);
    stage->thing = (CoreInstance){.model = &stage->model,
                                  .origin = {{0, 2, 12}},
                                  .axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
}

static void close_stage(Stage *stage) {
    raycast_reuse_destroy(stage->reuse);
    test_studio_close(&stage->studio);
    test_studio_close(&stage->alone);
    core_grid_free(&stage->model);
    test_world_destroy(stage->world);
}

static void draw(Stage *stage) {
    CoreError error;
    stage->picture = raycast_reuse_draw(stage->reuse, &stage->camera, &stage->options,
                                        !stage->has_time, &stage->stats, &error);
    assert_non_null(stage->picture);
}

static void settle(Stage *stage) {
    for (int frame = 0; frame < 150; frame++) {
        draw(stage);
        if (raycast_reuse_is_settled(stage->reuse)) return;
    }
    fail_msg("the picture never settles");
}

static CoreImage alone(Stage *stage, int samples) {
    RenderOptions options = stage->options;
    options.view.samples = samples;
    return test_render(&stage->alone, &stage->camera, &options);
}

static void assert_settles_to_the_offline_render(Stage *stage) {
    settle(stage);
    CoreImage expected = alone(stage, RENDER_RESTING_SAMPLES);
    assert_int_equal(test_count_different(&expected, stage->picture), 0);
    core_image_free(&expected);
}

// Pixels whose colour lies more than 24 outside those of the true picture's 5 x 5 round them.
static int count_strays(Stage *stage) {
    CoreImage expected = alone(stage, 1);
    int strays = 0;
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        bool is_stray = false;
        for (int channel = 0; channel < 3; channel++) {
            int low = 255, high = 0, own = stage->picture->rgba[4 * pixel + channel];
            for (int near = 0; near < 25; near++) {
                int x = core_clamp(pixel % WIDTH + near % 5 - 2, 0, WIDTH - 1);
                int y = core_clamp(pixel / WIDTH + near / 5 - 2, 0, HEIGHT - 1);
                low = core_min(low, expected.rgba[4 * (y * WIDTH + x) + channel]);
                high = core_max(high, expected.rgba[4 * (y * WIDTH + x) + channel]);
            }
            is_stray |= own < low - 24 || own > high + 24;
        }
        strays += is_stray;
    }
    core_image_free(&expected);
    return strays;
}

static double mean_error(const CoreImage *a, const CoreImage *b) {
    double sum = 0;
    for (int byte = 0; byte < 4 * PIXELS; byte++) sum += abs(a->rgba[byte] - b->rgba[byte]);
    return sum / (3 * PIXELS);
}

static void a_still_view_converges_and_then_costs_nothing(void **state) {
    (void)state;
    Stage stage;
    open_stage(&stage, 1);
    stage.options.view.lod = 4;
    raycast_reuse_limit_growth(stage.reuse, 10);
    draw(&stage);
    assert_true(stage.stats.provisional_tiles > 0);
    assert_settles_to_the_offline_render(&stage);
    draw(&stage);
    assert_int_equal(stage.stats.rays, 0);
    assert_true(stage.stats.threads > 0 && stage.stats.light_bytes > 0);
    stage.options.scene.sun_azimuth += 40;
    assert_settles_to_the_offline_render(&stage);
    stage.options.view.width = stage.options.view.height = 1;
    assert_settles_to_the_offline_render(&stage);
    close_stage(&stage);
}

static void walking_casts_few_rays_and_gains_from_the_last_frame(void **state) {
    (void)state;
    Stage stage, forgetful;
    open_stage(&stage, 2);
    for (int frame = 0; frame < 9; frame++) {
        stage.camera = core_camera_towards(core_vec3(0.3 + 0.05 * frame, 9, 30 - 0.15 * frame),
                                           core_vec3(0.1 + 0.013 * frame, -0.35, -1), 70);
        draw(&stage);
        assert_in_range(stage.stats.rays, PIXELS / 4, PIXELS * 2 / 5);
    }
    assert_in_range(count_strays(&stage), 0, PIXELS / 2000);
    open_stage(&forgetful, 2);
    forgetful.camera = stage.camera;
    draw(&forgetful);
    CoreImage expected = alone(&stage, 2);
    assert_true(mean_error(&expected, stage.picture) <
                0.85 * mean_error(&expected, forgetful.picture));
    core_image_free(&expected);
    close_stage(&stage);
    close_stage(&forgetful);
}

static void step_aside(Stage *stage, bool has_time) {
    stage->camera.position.x += 0.07;
    stage->has_time = has_time;
    draw(stage);
    assert_int_equal(raycast_reuse_drawing(stage->reuse),
                     has_time ? RENDER_DRAW_WHOLE : RENDER_DRAW_QUARTER);
}

static void with_time_a_moving_frame_is_the_offline_render(void **state) {
    (void)state;
    Stage stage;
    open_stage(&stage, 6);
    stage.options.view.lod = 4;
    stage.options.scene.instances = &stage.thing;
    stage.options.scene.instance_count = 1;
    for (int frame = 0; frame < 6; frame++) {
        step_aside(&stage, frame % 3 != 1);
        CoreImage expected = alone(&stage, 1);
        if (stage.has_time) assert_int_equal(test_count_different(&expected, stage.picture), 0);
        assert_int_equal(stage.stats.rays >= PIXELS, stage.has_time);
        core_image_free(&expected);
    }
    assert_settles_to_the_offline_render(&stage);
    assert_int_equal(raycast_reuse_drawing(stage.reuse), RENDER_DRAW_RESTING);
    step_aside(&stage, true);
    assert_false(raycast_reuse_is_settled(stage.reuse));
    assert_settles_to_the_offline_render(&stage);
    close_stage(&stage);
}

static void objects_lights_and_edits_leave_no_trails(void **state) {
    (void)state;
    for (int is_walking = 0; is_walking < 2; is_walking++) {
        Stage stage;
        open_stage(&stage, 3);
        CoreLight light = {{{12, 2, 10}}, {3, 0, 0}, .range = 3};
        stage.options.scene.instances = &stage.thing;
        stage.options.scene.lights = &light;
        stage.options.scene.instance_count = stage.options.scene.light_count = 1;
        stage.options.scene.sun_elevation = 25;
        settle(&stage);
        for (int frame = 0; frame < 7; frame++) {
            stage.camera.position.x += 0.1 * is_walking;
            stage.thing.origin.x -= 1.5;
            light.position.z += 1;
            if (frame == 4) {
                CoreBox box = test_box(4, 0, 8, 7, 6, 10);
                core_grid_fill(&stage.world->grid, box, TEST_LAST_PAINT);
                core_note_change(&stage.changes, box);
            }
            stage.options.scene.instance_count = frame < 6;
            draw(&stage);
            assert_in_range(count_strays(&stage), 0, PIXELS / 2000);
            if (frame != 4) assert_true(stage.stats.rays < PIXELS * 3 / 4);
        }
        assert_settles_to_the_offline_render(&stage);
        stage.options.scene.instance_count = 1;
        settle(&stage);
        stage.thing.is_shadowless = true;
        assert_settles_to_the_offline_render(&stage);
        close_stage(&stage);
    }
}

static void a_resting_view_follows_the_clock_and_cooling_cells(void **state) {
    (void)state;
    Stage stage;
    open_stage(&stage, 4);
    SvoHeat heat = {0};
    assert_true(svo_heat_set(&heat, core_cell(3, -1, -20), (SvoWarmth){.heat = 1, .duration = 20}));
    stage.options.scene.heat = &heat;
    for (int frame = 0; frame < 30; frame++) {
        render_set_time(&stage.options.scene, 17 + 0.003 * frame);
        stage.options.scene.tick = frame;
        draw(&stage);
    }
    assert_settles_to_the_offline_render(&stage);
    svo_heat_free(&heat);
    close_stage(&stage);
}

static void a_reflection_cools_with_its_cell(void **state) {
    (void)state;
    Stage stage;
    open_stage(&stage, 5);
    core_grid_fill(&stage.world->grid, test_box(-90, -1, -90, 90, 0, 90), TEST_MIRROR);
    const CoreBox beam = test_box(0, 11, -80, 16, 12, -79);
    core_grid_fill(&stage.world->grid, test_box(-20, 0, -79, 30, 12, 30), CORE_AIR);
    core_grid_fill(&stage.world->grid, beam, TEST_STONE);
    stage.camera = core_camera_towards(core_vec3(8.3, 9, 30), core_vec3(0, -0.05, -1), 20);
    SvoHeat heat = {0};
    for (CoreCell at = beam.low; at.x < beam.high.x; at.x++)
        assert_true(svo_heat_set(&heat, at, (SvoWarmth){.heat = 1, .duration = 4}));
    stage.options.scene.heat = &heat;
    stage.options.scene.sun_elevation = 90;
    settle(&stage);
    for (int tick = 1; tick < 6; tick++) {
        stage.options.scene.tick = tick;
        draw(&stage);
    }
    assert_settles_to_the_offline_render(&stage);
    svo_heat_free(&heat);
    close_stage(&stage);
}

static int fresh_at(const CoreImage *fresh, int x, int y, int channel) {
    return fresh
        ->rgba[4 * ((y + RAYCAST_BLOCK_HEIGHT / 2) * fresh->width + x + RAYCAST_BLOCK_WIDTH / 2) +
               channel];
}

// For a camera that has not moved.
typedef struct {
    int kept, correction, middle;
} Blended;

static Blended clamp_plainly(const RaycastBlend *blend, int x, int y, int channel) {
    int low = 255, high = 0;
    for (int near = 0; near < 4; near++) {
        int fresh = fresh_at(blend->fresh, (x - blend->phase_x + near % 2) >> 1,
                             (y - blend->phase_y + near / 2) >> 1, channel);
        low = core_min(low, fresh);
        high = core_max(high, fresh);
    }
    const CoreImage *last = blend->last;
    int old = last->rgba[4 * (y * last->width + core_min(x, last->width - 1)) + channel];
    int kept = core_clamp(old, low, high);
    return (Blended){kept, abs(kept - old), (low + high) / 2};
}

static int blend_plainly(const RaycastBlend *blend, int x, int y, int channel) {
    int left = x - x % RAYCAST_BLOCK_WIDTH, top = y - y % RAYCAST_BLOCK_HEIGHT, corrections = 0;
    for (int row = top; row < core_min(top + RAYCAST_BLOCK_HEIGHT, blend->last->height); row++)
        for (int byte = 0; byte < 4 * RAYCAST_BLOCK_WIDTH; byte++)
            corrections += clamp_plainly(blend, left + byte / 4, row, byte % 4).correction;
    Blended blended = clamp_plainly(blend, x, y, channel);
    return corrections > RAYCAST_MOST_BLOCK_CORRECTION ? blended.middle : blended.kept;
}

static void blending_is_as_its_plain_twin_on_both_paths(void **state) {
    (void)state;
    TestRandom random = {5};
    for (int round = 0; round < 40; round++) {
        int width = test_random_int(&random, 1, 32), height = test_random_int(&random, 1, 32);
        int contrast = round < 32 ? 12 + round : 255; // Either side of dropping a block.
        CoreImage images[3];
        CoreError error;
        for (int i = 0; i < 3; i++) {
            assert_true(core_image_create(&images[i], i ? width : 28, i ? height : 22,
                                          CORE_IMAGE_RGBA, &error));
            for (int byte = 0; byte < 4 * images[i].width * images[i].height; byte++)
                images[i].rgba[byte] = (uint8_t)(255 - test_random_int(&random, 0, contrast));
        }
        RaycastTileDepths depths = {0};
        CoreCamera camera = test_random_camera(&random, test_box(0, 0, 0, 9, 9, 9), false);
        RaycastBlend blend = {&images[0], &depths, round & 1,  round >> 1 & 1,
                              &camera,    &camera, &images[1], &images[2]};
        CoreSimd simd = round & 4 ? core_simd_best() : CORE_SIMD_PORTABLE;
        uint32_t corrections;
        CORE_SIMD_PICK(simd, raycast_blend_row)(&blend, 0, &corrections);
        for (int byte = 0; byte < 4 * width * height; byte++)
            assert_int_equal(images[2].rgba[byte],
                             blend_plainly(&blend, byte / 4 % width, byte / 4 / width, byte % 4));
        for (int i = 0; i < 3; i++) core_image_free(&images[i]);
    }
}

typedef uint32_t Pattern(int x, int y); // Gives 0xAABBGGRR.

// One tile, for a camera that has not moved.
static CoreImage blend_patterns(Pattern *before, Pattern *now, int phase) {
    enum { SIDE = RAYCAST_TILE_SIDE };
    CoreImage fresh, last, picture;
    CoreError error;
    assert_true(core_image_create(&fresh, SIDE, SIDE, CORE_IMAGE_RGBA, &error));
    assert_true(core_image_create(&last, SIDE, SIDE, CORE_IMAGE_RGBA, &error));
    assert_true(core_image_create(&picture, SIDE, SIDE, CORE_IMAGE_RGBA, &error));
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        int x = pixel % SIDE, y = pixel / SIDE;
        uint32_t old = before(x, y), cast = now(2 * x + phase % 2 - RAYCAST_BLOCK_WIDTH,
                                                2 * y + phase / 2 - RAYCAST_BLOCK_HEIGHT);
        memcpy(&last.rgba[4 * pixel], &old, 4);
        memcpy(&fresh.rgba[4 * pixel], &cast, 4);
    }
    RaycastTileDepths depths = {0};
    CoreCamera camera = core_camera_towards(core_vec3(0, 0, 0), core_vec3(0, 0, -1), 70);
    uint32_t corrections;
    raycast_blend_row_portable(
        &(RaycastBlend){&fresh, &depths, phase % 2, phase / 2, &camera, &camera, &last, &picture},
        0, &corrections);
    core_image_free(&fresh);
    core_image_free(&last);
    return picture;
}

static uint32_t grey(uint32_t level) { return 0xff000000 | level * 0x010101; }
static uint32_t edge_before(int x, int y) { return grey(x < 7 || y < 7 ? 100 : 112); }
static uint32_t edge_now(int x, int y) { return grey(x < 10 || y < 10 ? 100 : 112); }
static uint32_t hot_piece(int x, int y) { return 0xff2030f0 + (uint32_t)((x + y) & 1); }
static uint32_t grey_wall(int x, int y) { return grey((x * 7 + y * 3) & 4 ? 60 : 160); }

static void a_moving_edge_stays_straight(void **state) {
    (void)state;
    for (int phase = 0; phase < 4; phase++) {
        CoreImage picture = blend_patterns(edge_before, edge_now, phase);
        const uint8_t *rgba = picture.rgba;
        const int last = picture.width - 1, row = 4 * picture.width;
        for (int across = 0; across < 16; across++)
            for (int along = 16; along < last; along++) {
                assert_int_equal(rgba[along * row + 4 * across], rgba[last * row + 4 * across]);
                assert_int_equal(rgba[across * row + 4 * along], rgba[across * row + 4 * last]);
            }
        core_image_free(&picture);
    }
}

static void a_piece_leaves_no_hue_on_a_textured_wall(void **state) {
    (void)state;
    for (int phase = 0; phase < 4; phase++) {
        CoreImage picture = blend_patterns(hot_piece, grey_wall, phase);
        for (int byte = 0; byte < 4 * picture.width * picture.height; byte += 4)
            assert_int_equal(picture.rgba[byte], picture.rgba[byte + 1]);
        core_image_free(&picture);
    }
}

// Against the tiles of both ways of drawing at rest.
static void assert_is_up_to_date(Stage *stage) {
    CoreImage plain = alone(stage, 1), fine = alone(stage, RENDER_RESTING_SAMPLES);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const uint32_t color = test_color(stage->picture, x, y);
            assert_true(color == test_color(&plain, x, y) || color == test_color(&fine, x, y));
        }
    core_image_free(&plain);
    core_image_free(&fine);
}

static void water_and_what_it_mirrors_move_in_a_resting_view(void **state) {
    (void)state;
    Stage stage;
    open_stage(&stage, 31);
    stage.thing.origin = core_vec3(-16, 7, 4);
    stage.options.scene.instances = &stage.thing;
    stage.options.scene.instance_count = 1;
    for (int round = 0; round < 4; round++) {
        settle(&stage);
        if (round < 2)
            stage.thing.origin.x += 4;
        else
            *(round == 2 ? &stage.options.scene.tick : &stage.options.scene.idle_ticks) += 20;
        draw(&stage);
        assert_int_equal(raycast_reuse_drawing(stage.reuse), RENDER_DRAW_RESTING);
        assert_true(stage.stats.has_ripples && stage.stats.rays < PIXELS);
        assert_is_up_to_date(&stage);
    }
    close_stage(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_and_what_it_mirrors_move_in_a_resting_view),
        cmocka_unit_test(a_still_view_converges_and_then_costs_nothing),
        cmocka_unit_test(walking_casts_few_rays_and_gains_from_the_last_frame),
        cmocka_unit_test(with_time_a_moving_frame_is_the_offline_render),
        cmocka_unit_test(objects_lights_and_edits_leave_no_trails),
        cmocka_unit_test(a_resting_view_follows_the_clock_and_cooling_cells),
        cmocka_unit_test(a_reflection_cools_with_its_cell),
        cmocka_unit_test(blending_is_as_its_plain_twin_on_both_paths),
        cmocka_unit_test(a_moving_edge_stays_straight),
        cmocka_unit_test(a_piece_leaves_no_hue_on_a_textured_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
