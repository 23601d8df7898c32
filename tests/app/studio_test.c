// The options that light a picture, and pictures in linear light.
#include "core/math/maths.h"
#include "tests/support/films.h"

#include <stdlib.h>
#include <tinyexr.h>

// With the sun 30 degrees over -X, the cube's shadow reaches from x = 2 to nearly 9.
#define CUBE "cube.vox --sun 270,30 "
#define SHADOW CUBE "--camera 6,20,0 --look-at 6,-2,0 "
#define OPEN_GROUND CUBE "--camera -6,20,0 --look-at -6,-2,0 "
#define TOP CUBE "--camera 0.5,20,0.5 --look-at 0.5,0,0.5 --fov 1 "
#define ROUGHLY 0.007   // The raycaster has the sky a little brighter towards the sun.
#define GREY 0.21586050 // #808080
// Two texels: 2, 1, 0.5 and 1, 1, 1.
#define WRITE_SKY                                                                                  \
    "printf '#?RADIANCE\\nFORMAT=32-bit_rle_rgbe\\n\\n-Y 1 +X "                                    \
    "2\\n\\x80\\x40\\x20\\x82\\x80\\x80\\x80\\x81' >sky.hdr"

typedef struct {
    float red, green, blue, alpha;
} Light;

static Light light(const char *options) {
    assert_shell("voxkiln render --size 1x1 -o a.exr %s", options);
    float *pixels = NULL;
    int width = 0, height = 0;
    assert_int_equal(LoadEXR(&pixels, &width, &height, "a.exr", NULL), TINYEXR_SUCCESS);
    const Light seen = {pixels[0], pixels[1], pixels[2], pixels[3]};
    free(pixels);
    return seen;
}

static uint32_t color(const char *options) {
    assert_shell("voxkiln render --size 1x1 -o a.png %s", options);
    CoreImage image = test_read_png("a.png");
    const uint32_t pixel = test_pixel(&image, 0, 0);
    core_image_free(&image);
    return pixel;
}

static void a_plain_sky_is_the_same_all_round_and_lights_a_top_by_its_albedo(void **state) {
    (void)state;
    assert_close(light(OPEN_GROUND "--sky '#fff' --sky-strength 3").red, 3, 0);
    assert_close(light("plain.gdl --look-at 0.5,99,0.5 --sun 0,90 --sky '#808080'").green, GREY,
                 1e-7);
    assert_close(light(TOP "--sky '#fff' --sun-strength 0").blue, GREY, ROUGHLY);
    assert_close(light(TOP "--sky '#fff' --sun-strength 0 --renderer reference").blue, GREY,
                 ROUGHLY);
    assert_close(light(TOP "--sky-strength 0 --sun-strength 0").blue, 0, 0);
    assert_close(light("plain.gdl --look-at 0.5,99,0.5 --time 0 --sky-strength 0").blue, 0, 0);
}

static void strengths_add_and_exposure_doubles(void **state) {
    (void)state;
    const double sun = light(TOP "--sky-strength 0").blue, sky = light(TOP "--sun-strength 0").blue;
    assert_true(sun > 0.05 && sky > 0.05);
    assert_close(light(TOP "--sun-strength 3 --sky-strength 2").blue, 3 * sun + 2 * sky, 1e-6);
    assert_close(light(TOP "--exposure 6 --samples 2").blue, 64 * (sun + sky), 1e-4);
    assert_int_equal(color(TOP "--exposure 1"), color(TOP "--sun-strength 2 --sky-strength 2"));
}

static void a_panorama_puts_the_sun_out_unless_it_is_asked_for(void **state) {
    (void)state;
    assert_shell(WRITE_SKY);
    assert_close(light("empty.vox --camera 0,0,0 --look-at -1,0,0 --sky sky.hdr").red, 2, 1e-5);
    assert_close(light(TOP "--sky sky.hdr").blue, 0.75 * GREY, ROUGHLY);
    assert_true(light(TOP "--sky sky.hdr --sun-strength 1").blue > GREY);
    assert_outcome(
        test_shell("ln -s sky.hdr to.pfm; voxkiln render cube.vox --sky sky.hdr -o to.pfm"), 1,
        "sky.hdr");
    assert_outcome(
        test_shell(
            "ln -s sky.hdr 1.png; voxkiln render cube.vox --sky sky.hdr --frames 0:1 -o %%d.png"),
        1, "sky.hdr");
    assert_shell("mv sky.hdr kept; " WRITE_SKY "; cmp sky.hdr kept");
    assert_outcome(test_command("render cube.vox --sky none.hdr -o a.png"), 1, "none.hdr");
    assert_outcome(test_command("render cube.vox --sky plain.gdl -o a.png"), 1,
                   "plain.gdl: not a Radiance");
}

static void the_ground_is_a_shadow_or_a_plane_or_nothing(void **state) {
    (void)state;
    assert_close(light(SHADOW "--sky '#fff'").red, 0.6, 1e-6);
    assert_close(light(SHADOW "--sky '#fff' --sun-strength 0").red, 1, 0);
    assert_close(light(SHADOW "--sky '#fff' --ground none").red, 1, 0);
    assert_close(light(SHADOW "--background transparent").alpha, 0, 0);
    const Light caught = light(SHADOW "--background transparent --ground shadow");
    assert_true(caught.red == 0 && fabs(caught.alpha - 0.4) < 1e-6);
    assert_close(light(SHADOW "--background '#808080' --ground shadow").red, 0.6 * GREY, 1e-6);
    assert_close(light(SHADOW "--sky '#fff' --ground '#808080'").red, GREY, 1e-6);
    assert_close(light(OPEN_GROUND "--sky '#fff' --ground '#808080'").red, GREY * (1 + 0.9 * 0.5),
                 1e-6);
    assert_close(
        light(CUBE "--camera 0,9,0 --look-at 1e8,0,0 --ground '#000' --background transparent")
            .alpha,
        1, 0);
    assert_close(light(CUBE "--camera 9,-9,0 --look-at 9,-20,0 --sky '#fff' --ground '#000'").red,
                 1, 0);
}

static void triangles_agree_with_rays(void **state) {
    (void)state;
    static const char *const cases[] = {
        TOP "--exposure 2 --sun-strength 0.2", SHADOW "--sky '#f80' --sun-strength 3",
        SHADOW "--ground none", SHADOW "--ground shadow --background transparent",
        "plain.gdl --distance 50 --look-at 0.5,99,9 --sky '#48c' --sky-strength 0.5"};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        char options[256];
        (void)snprintf(options, sizeof options, "%s --renderer triangle", cases[i]);
        const uint32_t rays = color(cases[i]), triangles = color(options);
        for (int shift = 0; shift < 32; shift += 8)
            assert_close(triangles >> shift & 0xff, rays >> shift & 0xff, 2);
    }
}

static void pfm_and_exr_and_a_region_hold_the_same_light(void **state) {
    (void)state;
    assert_shell(
        "r() { voxkiln render wing.vox --size 70x40 --samples 2 --ground '#963' \"$@\"; }; "
        "r -o a.pfm; r -o a.exr --region 33,5,35,30 --simd portable");
    static const char header[] = "PF\n70 40\n-1.0\n";
    CoreBytes file = test_read_file("a.pfm");
    assert_int_equal(file.size, strlen(header) + 12 * 70 * 40);
    assert_memory_equal(file.bytes, header, strlen(header));
    float *region = NULL;
    int width = 0, height = 0;
    assert_int_equal(LoadEXR(&region, &width, &height, "a.exr", NULL), TINYEXR_SUCCESS);
    assert_true(width == 35 && height == 30);
    for (size_t y = 0; y < 30; y++)
        for (size_t x = 0; x < 35; x++)
            assert_memory_equal(&region[4 * (35 * y + x)],
                                file.bytes + strlen(header) + 12 * (70 * (39 - 5 - y) + 33 + x),
                                12);
    free(region);
    core_bytes_free(&file);
}

static void a_films_frames_are_kept_only_in_the_same_light(void **state) {
    (void)state;
    static const char *const changes[] = {"--exposure 1",  "--sky-strength 2", "--sun-strength 2",
                                          "--ground none", "--ground '#111'",  "--ground '#222'",
                                          "--sky '#111'",  "--sky '#222'",     "--sky sky.hdr"};
    assert_shell(WRITE_SKY);
    const char *film = "voxkiln render cube.vox --size 8x8 --frames 0:1 -o %d.exr";
    assert_shell("%s", film);
    assert_outcome(test_shell("%s 2>&1", film), 0, "kept 2 ");
    for (size_t i = 0; i < CORE_COUNT(changes); i++)
        assert_outcome(test_shell("%s %s 2>&1", film, changes[i]), 0, "is from another scene");
    assert_outcome(test_shell("%s --sky sky.hdr 2>&1", film), 0, "kept 2 ");
    assert_outcome(test_shell("sed -i 's/@/A/' sky.hdr; %s --sky sky.hdr 2>&1", film), 0,
                   "is from another scene");
}

static void what_cannot_be_obeyed_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"cube.vox --unbiased", "--unbiased needs --renderer path"},
        {"cube.vox --aperture 1", "--aperture needs"},
        {"cube.vox --focus 1", "--focus needs"},
        {"cube.vox --bloom 1 --renderer hybrid", "--bloom needs"},
        {"cube.vox --sun-size 5", "--sun-size needs"},
        {"cube.vox --samples 0", "1 to 16"},
        {"cube.vox --sky a.hdr --renderer triangle", "a panorama for --sky needs"},
        {"cube.vox --ground '#fff' --renderer triangle", "a colour for --ground needs"},
        {"cube.vox --renderer triangle -o a.exr", "linear light needs"},
        {"plain.gdl --ticks 0 --hud -o a.pfm", "--hud cannot"},
        {"plain.gdl --ground '#fff'", "--ground is for a model"},
        {"cube.vox --ground grass", "none"},
        {"cube.vox --sky '#12'", "hexadecimal"},
        {"cube.vox --sun-strength -1", "outside the range"},
        {"cube.vox --exposure 31", "outside the range"}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        assert_outcome(test_shell("voxkiln render -o a.png %s", cases[i][0]), 2, cases[i][1]);
    assert_false(test_file_exists("a.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(a_plain_sky_is_the_same_all_round_and_lights_a_top_by_its_albedo),
        test_with_films(strengths_add_and_exposure_doubles),
        test_with_films(a_panorama_puts_the_sun_out_unless_it_is_asked_for),
        test_with_films(the_ground_is_a_shadow_or_a_plane_or_nothing),
        test_with_films(triangles_agree_with_rays),
        test_with_films(pfm_and_exr_and_a_region_hold_the_same_light),
        test_with_films(a_films_frames_are_kept_only_in_the_same_light),
        test_with_films(what_cannot_be_obeyed_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
