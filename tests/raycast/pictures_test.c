// Whole landscapes through the command line: golden pictures, and what distance may not do.
// With VOXKILN_UPDATE_GOLDEN set, the golden pictures are written instead: look at them.
#include "core/image/image_file.h"
#include "tests/support/process.h"
#include "tests/support/worlds.h"

#include <stdio.h>
#include <stdlib.h>

#define GOLDEN VOXKILN_SOURCE_DIR "/tests/raycast/golden"
#define ISLAND "'" GOLDEN "/island.gdl' "

static void render(const char *arguments, const char *more, const char *output) {
    char command[2 * PATH_MAX];
    (void)snprintf(command, sizeof command, "'%s' render %s %s -o '%s'", VOXKILN_BINARY, arguments,
                   more, output);
    assert_outcome(test_run("sh", "-c", command), 0, "");
}

static void golden_pictures_hold_on_every_path(void **state) {
    (void)state;
    static const char *const views[][2] = {
        {"things.png", ISLAND "--size 192x108 --camera 6,51,19 --look-at 0,43,0 --distance 3000"},
        {"dusk.png", ISLAND "--size 192x108 --camera 0,70,0 --look-at 100,50,30 --sun 100,9 "
                            "--samples 2 --distance 3000"},
        {"map.png",
         ISLAND "--size 128x128 --camera 300,400,300 --look-at 0,0,0 --ortho 500 --distance 3000"},
        {"levels.png", ISLAND "--size 192x108 --camera 0,70,0 --look-at 100,50,30 --pass level"},
    };
    static const char *const twins[] = {"", "--simd portable --threads 3", "--no-skip --memory 16"};
    for (size_t view = 0; view < CORE_COUNT(views); view++) {
        TestPath golden = test_path(GOLDEN, views[view][0]);
        if (getenv("VOXKILN_UPDATE_GOLDEN")) render(views[view][1], "", golden.text);
        for (size_t twin = 0; twin < CORE_COUNT(twins); twin++) {
            render(views[view][1], twins[twin], "out.png");
            assert_outcome(test_voxkiln("compare", "out.png", golden.text), 0, "");
        }
    }
}

static CoreImage picture(const char *arguments, const char *more) {
    render(arguments, more, "out.png");
    CoreImage image;
    CoreError error;
    assert_true(core_image_read_png(&image, "out.png", &error));
    return image;
}

static double share_of(const char *arguments, const char *more, uint32_t color) {
    CoreImage image = picture(arguments, more);
    int count = 0, pixels = image.width * image.height;
    for (int pixel = 0; pixel < pixels; pixel++)
        count += test_color(&image, pixel % image.width, pixel / image.width) == color;
    core_image_free(&image);
    return (double)count / pixels;
}

// Under a crust one cell thick lies lava, and the view is all ground.
static void no_ray_finds_a_gap_between_levels(void **state) {
    (void)state;
    test_write_text("crust.gdl", "Heightmap H = Add(Noise(700, 60) Noise(90, 9) Noise(14, 1))\n"
                                 "Landscape L = Heightmap(Offset(0, -9, 0) Heightmap(H) \"#F00\"\n"
                                 "  Heightmap(Heightmap(H) \"#0F0\" AirVoxel))\n");
    const char *view = "crust.gdl --size 400x240 --pass albedo --fov 40 --camera 7,130,3";
    assert_true(share_of(view, "--look-at 200,45,90", 0x00ff00) == 1);
    assert_true(share_of(view, "--look-at -200,45,-60 --lod 8", 0x00ff00) == 1);
}

static void distant_grass_stays_green_and_forests_stay_forests(void **state) {
    (void)state;
    const char *hills =
        "highlands --size 160x90 --pass albedo --fov 20 --camera 0,1500,0 --look-at 700,0,200";
    assert_close(share_of(hills, "--lod 4", 0x55aa44), share_of(hills, "--lod 0", 0x55aa44), 0.06);
    const char *woods =
        ISLAND "--size 150x150 --pass albedo --ortho 900 --camera 0,300,0 --look-at 0,0,0";
    double canopy = share_of(woods, "--lod 0", 0x226633);
    assert_true(canopy > 0.01);
    assert_close(share_of(woods, "--lod 1", 0x226633) / canopy, 1, 0.35);
    assert_close(share_of(woods, "--lod 3", 0x226633) / canopy, 1, 0.35);
}

static void distant_slopes_do_not_shimmer(void **state) {
    (void)state;
    const char *view = "highlands --size 320x180 --fov 18";
    CoreImage before = picture(view, "--camera 0,1000,0 --look-at 2000,0,500");
    CoreImage after = picture(view, "--camera 1.6,1000,0.4 --look-at 2001.6,0,500.4");
    int jumps = 0, pixels = 320 * 180;
    for (size_t pixel = 0; pixel < (size_t)pixels; pixel++)
        jumps += abs(before.rgba[4 * pixel + 1] - after.rgba[4 * pixel + 1]) > 22;
    assert_in_range(jumps, 0, pixels / 100);
    assert_true(test_count_different(&before, &after) > 0);
    core_image_free(&before);
    core_image_free(&after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(golden_pictures_hold_on_every_path),
        test_in_folder(no_ray_finds_a_gap_between_levels),
        test_in_folder(distant_grass_stays_green_and_forests_stay_forests),
        test_in_folder(distant_slopes_do_not_shimmer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
