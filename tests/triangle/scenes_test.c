// The triangle renderers through the command line, on the shipped scenes.
#include "tests/support/scenes.h"
#include "tests/support/triangles.h"

#include <glob.h>
#include <stdlib.h>

enum { WIDTH = 192, HEIGHT = 108 };

static CoreImage read_depths(const char *path) {
    CoreImage image;
    CoreError error;
    assert_true(core_image_create(&image, WIDTH, HEIGHT, CORE_IMAGE_DEPTH, &error));
    CoreBytes file = test_read_file(path);
    size_t size = sizeof(float) * WIDTH * HEIGHT;
    assert_true(file.size > size);
    memcpy(image.depth, file.bytes + file.size - size, size);
    core_bytes_free(&file);
    return image;
}

static CoreImage picture(const char *scene, const char *view, const char *renderer, bool is_depth) {
    const char *path = is_depth ? "a.pfm" : "a.png";
    char words[PATH_MAX + 256];
    (void)snprintf(
        words, sizeof words,
        "render '%s' %s --renderer %s --lod 0 --distance 128 --size %dx%d --pass %s -o %s", scene,
        view, renderer, WIDTH, HEIGHT, is_depth ? "depth" : "albedo", path);
    assert_outcome(test_command(words), 0, "");
    return is_depth ? read_depths(path) : test_read_png(path);
}

// Gives the share of the picture that is not sky.
static double compare_renderers(const char *scene, const char *view, TestTally *tally) {
    static const char *const renderers[] = {"raycast", "triangle", "hybrid"};
    int hits = 0;
    for (int is_depth = 0; is_depth < 2; is_depth++) {
        CoreImage images[3];
        for (int i = 0; i < 3; i++) images[i] = picture(scene, view, renderers[i], is_depth);
        for (int i = 0; i < 3; i++)
            test_tally(tally, test_share_different(&images[i], &images[(i + 1) % 3], 0));
        for (int i = 0; is_depth && i < WIDTH * HEIGHT; i++) hits += images[0].depth[i] < INFINITY;
        for (int i = 0; i < 3; i++) core_image_free(&images[i]);
    }
    return (double)hits / (WIDTH * HEIGHT);
}

// A scene that spawns high in the air is seen again from near the ground.
static void compare_on_scene(const char *scene, TestTally *tally) {
    if (compare_renderers(scene, "--ticks 0", tally) > 0.1) return;
    assert_outcome(test_voxkiln("render", scene, "--camera", "0.5,2000,0.5", "--look-at",
                                "0.5,0,0.5", "--ortho", "0.1", "--size", "192x108", "--pass",
                                "depth", "-o", "a.pfm"),
                   0, "");
    CoreImage down = read_depths("a.pfm");
    double ground = 2000 - down.depth[0];
    core_image_free(&down);
    char view[128];
    (void)snprintf(view, sizeof view, "--camera 0.5,%.1f,0.5 --look-at 40,%.1f,25", ground + 9.3,
                   ground);
    assert_true(compare_renderers(scene, view, tally) > 0.1);
}

static void all_three_agree_on_every_shipped_scene(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(VOXKILN_SOURCE_DIR "/scenes/*.gdl", 0, NULL, &found), 0);
    assert_int_equal(glob(VOXKILN_SOURCE_DIR "/scenes/*/*.gdl", GLOB_APPEND, NULL, &found), 0);
    TestTally tally = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        // A folder's scene has the folder's name. Its other files are parts of it.
        const char *scene = found.gl_pathv[i],
                   *name = scene + strlen(VOXKILN_SOURCE_DIR "/scenes/");
        const char *slash = strchr(name, '/');
        size_t length = strcspn(name, "/");
        if (slash &&
            (strncmp(name, slash + 1, length) != 0 || strcmp(slash + 1 + length, ".gdl") != 0))
            continue;
        compare_on_scene(scene, &tally);
    }
    globfree(&found);
    assert_true(tally.count >= 3 * 6);
    assert_tally(tally, 0.005, 0.005);
}

static double triangles_on_highlands(const char *renderer) {
    json_t *report = test_json_of(
        test_voxkiln("bench", "highlands", "--renderer", renderer, "--camera", "0.5,-137.5,0.5",
                     "--look-at", "100,-140,60", "--size", "160x90", "--lod", "0", "--distance",
                     "256", "--pass", "albedo", "--repeat", "1", "--json"),
        0);
    assert_true(test_json_number(report, "hits") > 160 * 90 / 10.0);
    assert_true(test_json_number(report, "world_bytes") > test_json_number(report, "mesh_bytes"));
    double count =
        test_json_number(json_object_get(json_object_get(report, "work"), "frame"), "triangles");
    json_decref(report);
    return count;
}

static void hybrid_draws_under_a_fifth_of_the_highlands(void **state) {
    (void)state;
    double hybrid = triangles_on_highlands("hybrid"), plain = triangles_on_highlands("triangle");
    print_message("%.0f of %.0f triangles\n", hybrid, plain);
    assert_true(hybrid > 0 && hybrid <= plain / 5);
}

static void options_that_do_not_fit_are_refused(void **state) {
    (void)state;
    assert_outcome(test_command("render cube.vox -o a.png --surface smooth"), 2, "--renderer");
    assert_outcome(test_command("play cube.vox --surface smooth"), 2, "--renderer");
    assert_outcome(test_command("bench cube.vox --renderer hybrid --no-skip"), 2, "--no-skip");
    assert_outcome(test_command("render cube.vox -o a.png --renderer hibrid"), 2, "hybrid");
}

static void smooth_surfaces_cut_corners(void **state) {
    (void)state;
    int covered[2] = {0};
    for (int is_smooth = 0; is_smooth < 2; is_smooth++) {
        assert_outcome(test_voxkiln("render", "cube.vox", "--renderer", "triangle", "--surface",
                                    is_smooth ? "smooth" : "cubes", "--size", "64x64",
                                    "--background", "transparent", "-o", "a.png"),
                       0, "");
        CoreImage image = test_read_png("a.png");
        for (int pixel = 0; pixel < 64 * 64; pixel++)
            covered[is_smooth] += (test_pixel(&image, pixel % 64, pixel / 64) & 0xff) != 0;
        core_image_free(&image);
    }
    assert_in_range(covered[1], covered[0] / 2, covered[0] * 9 / 10);
}

// First there is no driver, and then the library itself is not one.
static void without_opengl_only_triangles_fail(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"__EGL_VENDOR_LIBRARY_FILENAMES=none.json", "EGL has no driver"},
        {"LD_LIBRARY_PATH=.", "libEGL.so.1 cannot be loaded"}};
    test_write_text("libEGL.so.1", "");
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        assert_outcome(test_run("env", cases[i][0], VOXKILN_BINARY, "render", "cube.vox",
                                "--renderer", "triangle", "-o", "a.png"),
                       1, cases[i][1]);
        assert_false(test_file_exists("a.png"));
        assert_outcome(test_run("env", cases[i][0], "SDL_VIDEODRIVER=dummy", VOXKILN_BINARY, "play",
                                "cube.vox", "--no-save", "--renderer", "hybrid"),
                       1, "libegl-mesa0");
        assert_outcome(test_run("env", cases[i][0], VOXKILN_BINARY, "render", "cube.vox", "--size",
                                "8x8", "-o", "b.png"),
                       0, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(all_three_agree_on_every_shipped_scene),
        test_in_folder(hybrid_draws_under_a_fifth_of_the_highlands),
        test_with_scenes(options_that_do_not_fit_are_refused),
        test_with_scenes(smooth_surfaces_cut_corners),
        test_with_scenes(without_opengl_only_triangles_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
