// compare, info and bench.
#include "app/window/spread.h"
#include "core/image/image_file.h"
#include "tests/support/scenes.h"

#include <math.h>

static void write_row(const char *path, int width, const void *rgba) {
    CoreError error;
    CoreImage image = {.width = width, .height = 1, .rgba = (uint8_t *)rgba};
    assert_true(core_image_write(&image, path, &error));
}

static void compare_counts_pixels_past_the_threshold(void **state) {
    (void)state;
    write_row("a.png", 3, (uint8_t[]){9, 9, 9, 255, 9, 9, 9, 255, 9, 9, 9, 255});
    write_row("b.png", 3, (uint8_t[]){9, 9, 9, 255, 6, 9, 9, 255, 9, 9, 13, 255});
    assert_outcome(test_command("compare a.png a.png"), 0, "PSNR: inf");
    assert_outcome(test_command("compare a.png b.png --max-pixels 2"), 0, "2 of 3");
    assert_outcome(test_command("compare a.png b.png --max-pixels 1"), 1, "");
    assert_outcome(test_command("compare a.png b.png --threshold 4"), 0, "difference: 4");
    json_t *report =
        test_json_of(test_command("compare a.png b.png --threshold 3 --diff d.png --json"), 1);
    assert_close(test_json_number(report, "differing_pixels"), 1, 0);
    assert_close(test_json_number(report, "max_difference"), 4, 0);
    assert_close(test_json_number(report, "psnr"), 10 * log10(255.0 * 255 * 9 / 25), 1e-4);
    json_decref(report);
    CoreImage diff = test_read_png("d.png");
    assert_int_equal(test_pixel(&diff, 1, 0), 0x020202ff);
    assert_int_equal(test_pixel(&diff, 2, 0), 0xa10000ff);
    core_image_free(&diff);
}

static void compare_sees_alpha_and_refuses_what_it_cannot_compare(void **state) {
    (void)state;
    write_row("a.png", 1, (uint8_t[]){9, 9, 9, 255});
    write_row("b.png", 1, (uint8_t[]){9, 9, 9, 254});
    write_row("c.png", 2, (uint8_t[8]){0});
    assert_outcome(test_command("compare a.png b.png"), 1, "");
    assert_outcome(test_command("compare a.png c.png"), 1, "a.png is 1x1 and c.png is 2x1");
    assert_outcome(test_command("compare a.png cube.vox"), 1, "cube.vox: not a PNG");
    assert_outcome(test_command("compare a.png b.png --diff b.png"), 1, "would replace");
}

static void assert_tree_adds_up(const json_t *tree) {
    const json_t *variants = json_object_get(tree, "variants");
    double nodes = 0, bytes = 0;
    for (size_t i = 0; i < json_array_size(variants); i++) {
        nodes += test_json_number(json_array_get(variants, i), "nodes");
        bytes += test_json_number(json_array_get(variants, i), "bytes");
    }
    assert_true(nodes > 0);
    assert_close(test_json_number(tree, "nodes"), nodes, 0);
    assert_close(test_json_number(tree, "bytes"), bytes, 0);
    assert_true(test_json_number(tree, "fixed_bytes") > bytes);
}

static void info_describes_a_model(void **state) {
    (void)state;
    assert_outcome(test_command("info cube.vox"), 0, "Box: -2,-2,-2,1,1,1 (4 x 4 x 4)");
    assert_outcome(test_command("info empty.vox"), 0, "Cells: 0");
    assert_int_equal(rename("cube.vox", "not\xffutf8"), 0);
    json_t *report = test_json_of(test_voxkiln("info", "not\xffutf8", "--json"), 0);
    assert_close(test_json_number(report, "cells"), 64, 0);
    json_t *material = json_array_get(json_object_get(report, "materials"), 0);
    assert_string_equal(json_string_value(json_object_get(material, "color")), "#000080");
    assert_tree_adds_up(json_object_get(report, "octree"));
    json_decref(report);
}

static void info_describes_a_game(void **state) {
    (void)state;
    assert_outcome(test_command("info plain.gdl"), 0, "Levels: High (shown), Buried, Hills");
    json_t *report = test_json_of(test_command("info plain.gdl --level Buried --json"), 0);
    assert_int_equal(json_array_size(json_object_get(report, "definitions")), 7);
    assert_string_equal(json_string_value(json_object_get(report, "level")), "Buried");
    assert_tree_adds_up(json_object_get(report, "octree"));
    json_decref(report);
}

static void bench_counts_pixels_that_are_not_sky(void **state) {
    (void)state;
    json_t *report = test_json_of(
        test_command("bench plain.gdl --size 20x10 --look-at 0.5,10,-9 --samples 2 --lod 0 "
                     "--distance 500 --threads 1 --simd portable --repeat 2 --json -o a.png"),
        0);
    assert_close(test_json_number(report, "hits"), 100, 0);
    assert_close(test_json_number(report, "threads"), 1, 0);
    assert_string_equal(json_string_value(json_object_get(report, "simd")), "portable");
    const char *positive[] = {"first_frame_ms", "primary_ms", "frame_ms", "world_bytes"};
    for (int i = 0; i < 4; i++) assert_true(test_json_number(report, positive[i]) > 0);
    json_decref(report);
    assert_true(test_file_exists("a.png"));
    assert_outcome(test_command("bench plain.gdl --size 8x8 --repeat 1"), 0, "64 pixels hit");
}

#define WALK                                                                                       \
    " forge --size 64x36 --distance 200 --ticks 600 --input '" VOXKILN_SOURCE_DIR                  \
    "/tests/bench/walks/forge.txt'"

static void bench_times_the_frames_that_a_film_shows(void **state) {
    (void)state;
    json_t *report =
        test_json_of(test_command("bench" WALK " --frames 2:9 --repeat 1 --json -o a.png"), 0);
    const json_t *play = json_object_get(report, "play");
    assert_close(test_json_number(play, "frames"), 7, 0);
    assert_true(test_json_number(play, "median_ms") <= test_json_number(play, "p90_ms"));
    assert_true(test_json_number(play, "p90_ms") <= test_json_number(play, "worst_ms"));
    assert_true(test_json_number(play, "game_ms") <= test_json_number(play, "mean_ms"));
    assert_true(test_json_number(play, "objects") > 0 && test_json_number(play, "lights") > 0);
    assert_true(test_json_number(json_object_get(play, "work"), "faces_lit") > 0);
    json_decref(report);
    assert_outcome(test_command("render" WALK " --frames 9:9 --fps 60 -o b.png"), 0, "");
    assert_outcome(test_command("compare a.png b.png"), 0, "PSNR: inf");
    assert_outcome(test_command("bench" WALK " --frames 0:3 --ticks-per-frame 3 -o a.png"), 0,
                   "3 frames of play");
    assert_outcome(test_command("compare a.png b.png"), 0, "PSNR: inf");
}

static void bench_without_frames_times_a_still_of_the_game(void **state) {
    (void)state;
    json_t *report = test_json_of(test_command("bench" WALK " --repeat 1 --json -o a.png"), 0);
    assert_null(json_object_get(report, "play"));
    json_decref(report);
    assert_outcome(test_command("render" WALK " -o b.png"), 0, "");
    assert_outcome(test_command("compare a.png b.png"), 0, "PSNR: inf");
    assert_outcome(test_command("bench forge --ticks 1 --input none.txt"), 1, "none.txt");
}

static void a_percentile_is_the_time_of_a_frame(void **state) {
    (void)state;
    double times[200];
    for (int i = 0; i < 200; i++) times[i] = i * 77 % 200 + 1;
    AppSpread spread = app_spread_of(times, 200);
    assert_memory_equal(&spread, (&(AppSpread){100, 180, 198, 200, 100.5}), sizeof spread);
    spread = app_spread_of((double[]){9, 1, 2}, 3);
    assert_memory_equal(&spread, (&(AppSpread){2, 9, 9, 9, 4}), sizeof spread);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(compare_counts_pixels_past_the_threshold),
        test_with_scenes(compare_sees_alpha_and_refuses_what_it_cannot_compare),
        test_with_scenes(info_describes_a_model),
        test_with_scenes(info_describes_a_game),
        test_with_scenes(bench_counts_pixels_that_are_not_sky),
        test_with_scenes(bench_times_the_frames_that_a_film_shows),
        test_with_scenes(bench_without_frames_times_a_still_of_the_game),
        cmocka_unit_test(a_percentile_is_the_time_of_a_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
