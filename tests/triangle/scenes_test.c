// The triangle renderers through the command line.
#include "core/math/maths.h"
#include "tests/support/scenes.h"

#include <sys/stat.h>

static double triangles_on_highlands(const char *renderer) {
    json_t *report = test_json_of(
        test_voxkiln("bench", "highlands", "--renderer", renderer, "--camera", "0.5,-137.5,0.5",
                     "--look-at", "100,-140,60", "--size", "160x90", "--lod", "0", "--distance",
                     "256", "--pass", "albedo", "--repeat", "1", "--json"),
        0);
    assert_true(test_json_number(report, "hits") > 160 * 90 / 10.0);
    assert_true(test_json_number(report, "world_bytes") > test_json_number(report, "mesh_bytes"));
    json_t *later = json_object_get(json_object_get(report, "work"), "frame");
    assert_close(test_json_number(later, "chunks_meshed"), 0, 0);
    double count = test_json_number(later, "triangles");
    json_decref(report);
    return count;
}

// With its caves, this frustum holds over 2,000,000 triangles that face the eye.
static void the_caves_of_the_highlands_are_left_out(void **state) {
    (void)state;
    double hybrid = triangles_on_highlands("hybrid"), by_chunk = triangles_on_highlands("triangle");
    print_message("%.0f and %.0f triangles\n", hybrid, by_chunk);
    assert_true(hybrid > 0 && hybrid < by_chunk && by_chunk < 300000);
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

// First there is no driver, and then one of the libraries is not one.
static void without_opengl_only_triangles_fail(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"__EGL_VENDOR_LIBRARY_FILENAMES=none.json", "EGL has no driver"},
        {"LD_LIBRARY_PATH=.", "libEGL.so.1 cannot be loaded"},
        {"LD_LIBRARY_PATH=gl", "neither libGL.so.1 nor"}};
    assert_false(mkdir("gl", 0700));
    test_write_text("gl/libGL.so.1", "");
    test_write_text("gl/libOpenGL.so.0", "");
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
        test_in_folder(the_caves_of_the_highlands_are_left_out),
        test_with_scenes(options_that_do_not_fit_are_refused),
        test_with_scenes(smooth_surfaces_cut_corners),
        test_with_scenes(without_opengl_only_triangles_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
