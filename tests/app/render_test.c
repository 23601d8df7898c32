#include "core/math/maths.h"
#include "tests/support/scenes.h"

static void render(const char *path, const char *options) {
    char words[512];
    (void)snprintf(words, sizeof words, "render -o %s %s", path, options);
    TestProcess process = test_command(words);
    assert_string_equal(process.err, "");
    assert_string_equal(process.out, "");
    assert_outcome(process, 0, "");
}

static CoreImage picture(const char *options) {
    render("a.png", options);
    return test_read_png("a.png");
}

// Of a picture of one pixel.
static float depth(const char *options) {
    char words[256];
    (void)snprintf(words, sizeof words, "--size 1x1 --pass depth %s", options);
    render("a.pfm", words);
    CoreBytes file = test_read_file("a.pfm");
    float value;
    memcpy(&value, file.bytes + file.size - sizeof value, sizeof value);
    core_bytes_free(&file);
    return value;
}

static void cameras_are_where_the_options_say(void **state) {
    (void)state;
    assert_close(depth("plain.gdl"), 10, 1e-4);
    assert_close(depth("plain.gdl --renderer reference --distance 200"), 10, 1e-4);
    assert_close(depth("plain.gdl --level Buried"), 1.6, 1e-4);
    assert_close(depth("plain.gdl --camera 7.5,25,-3.5"), 25, 1e-4);
    assert_close(depth("plain.gdl --look-at 24.5,0,0.5"), 26, 1e-4);
    assert_close(depth("plain.gdl --camera 0.5,3,0.5 --look-at 4.5,0,0.5 --ortho 9"), 5, 1e-4);
    assert_close(depth("plain.gdl --camera 0.5,-3,0.5"), 0, 0);
    assert_close(depth("plain.gdl --look-at 0.5,11,0.5"), HUGE_VAL, 0);
    assert_close(depth("plain.gdl --distance 9"), HUGE_VAL, 0);
    assert_close(depth("cube.vox --camera 0,0,12"), 10, 1e-4);
    assert_close(depth("cube.vox --camera 0,0,0"), 0, 0);
    assert_close(depth("cube.vox --camera 50002,0.5,0.5 --look-at 0,0.5,0.5"), 50000, 0.1);
}

// In pixels, between the picture's edge and the nearest one that is not transparent.
static int margin(const CoreImage *image) {
    int least = INT32_MAX;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (test_pixel(image, x, y) & 0xff)
                least = core_min(least, core_min(core_min(x, image->width - 1 - x),
                                                 core_min(y, image->height - 1 - y)));
    return least;
}

static void a_model_is_framed_whole_and_snugly(void **state) {
    (void)state;
    const char *cases[] = {
        "cube.vox --background transparent --size 160x60",
        "cube.vox --background transparent --size 60x160 --fov 10",
        "cube.vox --background transparent --size 60x60 --ortho fit",
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        CoreImage image = picture(cases[i]);
        assert_in_range(margin(&image), 1, 5);
        core_image_free(&image);
    }
    assert_outcome(test_command("render empty.vox -o a.png --size 9x9 --background '#123' 2>&1"), 0,
                   "no visible cells");
    CoreImage image = test_read_png("a.png");
    assert_int_equal(test_pixel(&image, 4, 4), 0x112233ff);
    core_image_free(&image);
}

// How much bluer the cube's front is than its side.
static int front_over_side(const char *options) {
    CoreImage image = picture(options);
    int front = (int)(test_pixel(&image, 22, 36) >> 8 & 0xff);
    int side = (int)(test_pixel(&image, 46, 36) >> 8 & 0xff);
    core_image_free(&image);
    return front - side;
}

static void the_sun_tells_a_models_sides_apart(void **state) {
    (void)state;
    assert_true(front_over_side("cube.vox --size 64x64 --ortho fit") > 15);
    assert_true(front_over_side("cube.vox --size 64x64 --ortho fit --sun 80,30") < -15);
    assert_int_equal(front_over_side("cube.vox --size 64x64 --ortho fit --pass albedo"), 0);
}

#define HILLS "plain.gdl --level Hills --size 45x31 --distance 150 "

static void only_some_options_change_the_picture(void **state) {
    (void)state;
    const char *same[] = {HILLS "--threads 1", HILLS "--threads 3 --simd portable",
                          HILLS "--no-skip --seed 0 --memory 32"};
    const char *different[] = {HILLS "--seed 0x100000000", HILLS "--samples 2", HILLS "--fov 60",
                               HILLS "--lod 0", HILLS "--pass normal"};
    render("a.png", HILLS);
    for (size_t i = 0; i < CORE_COUNT(same); i++) {
        render("b.png", same[i]);
        assert_outcome(test_command("compare a.png b.png"), 0, "differing pixels: 0 ");
    }
    for (size_t i = 0; i < CORE_COUNT(different); i++) {
        render("b.png", different[i]);
        assert_outcome(test_command("compare a.png b.png"), 1, "");
    }
}

static void a_region_has_the_pixels_of_the_whole(void **state) {
    (void)state;
    CoreImage whole = picture(HILLS), part = picture(HILLS "--region 13,9,32,21");
    assert_int_equal(part.width, 32);
    assert_int_equal(part.height, 21);
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            assert_int_equal(test_pixel(&part, x, y), test_pixel(&whole, x + 13, y + 9));
    core_image_free(&whole);
    core_image_free(&part);
}

static void parallel_rays_look_down_on_a_landscape_from_clear_air(void **state) {
    (void)state;
    // The eye is drawn back from the spawn point, 10 cells up, along a line that falls at 35
    // degrees.
    assert_close(depth("plain.gdl --ortho 400 --lod 0"), 3300 + 10 / core_sin_degrees(35), 0.01);
}

static void the_cost_pass_is_warmer_where_rays_do_more_work(void **state) {
    (void)state;
    long red[2] = {0};
    for (int is_slow = 0; is_slow < 2; is_slow++) {
        CoreImage image =
            picture(is_slow ? "plain.gdl --level Hills --size 64x64 --pass cost --no-skip"
                            : "plain.gdl --level Hills --size 64x64 --pass cost");
        for (int y = 0; y < image.height; y++)
            for (int x = 0; x < image.width; x++) red[is_slow] += test_pixel(&image, x, y) >> 24;
        core_image_free(&image);
    }
    assert_in_range(red[0], 1, red[1] - 1);
}

static void a_bad_output_is_refused_before_the_work(void **state) {
    (void)state;
    // This picture would take days.
    assert_outcome(test_command("render plain.gdl --size 16384x16384 --samples 16 -o no/a.png"), 1,
                   "no/a.png: cannot write");
    assert_outcome(test_command("render cube.vox -o ./cube.vox"), 1, "would replace the input");
    assert_outcome(test_command("render cube.vox --size 8x8 -o /dev/full"), 1, "No space left");
    assert_outcome(test_command("render cube.vox --size 8x8 -o /dev/stdout"), 0, "PNG");
    assert_outcome(test_command("render cube.vox --size 8x8 -o a.bmp"), 2, "must end in .png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(cameras_are_where_the_options_say),
        test_with_scenes(a_model_is_framed_whole_and_snugly),
        test_with_scenes(the_sun_tells_a_models_sides_apart),
        test_with_scenes(only_some_options_change_the_picture),
        test_with_scenes(a_region_has_the_pixels_of_the_whole),
        test_with_scenes(parallel_rays_look_down_on_a_landscape_from_clear_air),
        test_with_scenes(the_cost_pass_is_warmer_where_rays_do_more_work),
        test_with_scenes(a_bad_output_is_refused_before_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
