// The installed library, once it has been moved, as other programs build and run on it.
#include "core/image/image_file.h"
#include "tests/support/capped.h"
#include "tests/support/testing.h"

#include <string.h>

#define STRICT " -Wall -Wextra -Wpedantic -Werror "

// $0 is the checkout, $lib the folder of libraries, and $examples the installed examples.
static TestProcess shell(const char *script) {
    const char *start =
        "set -eo pipefail; lib=$(dirname \"$(find \"$PWD/moved\" -name libvoxkiln.a)\");"
        "examples=$PWD/moved/share/doc/voxkiln/examples;"
        "export PKG_CONFIG_PATH=$lib/pkgconfig CC=${CC:-cc} CFLAGS=$2; eval \"$1\"";
    return test_run("bash", "-c", start, VOXKILN_SOURCE_DIR, script,
                    TEST_IS_SANITIZED ? "-fsanitize=address,undefined" : "");
}

// The scenes and the program go, since the library must need neither.
static int install_and_move(void **state) {
    test_enter_folder(state);
    assert_outcome(test_run("env", "-u", "DESTDIR", "cmake", "--install", VOXKILN_BUILD_DIR,
                            "--prefix", "first"),
                   0, "");
    test_folder_remove("first/share/voxkiln");
    test_folder_remove("first/bin");
    return rename("first", "moved");
}

static void assert_is_the_programs_picture(const char *path, const char *scene) {
    assert_outcome(test_voxkiln("render", scene, "--size", "960x540", "-o", "program.png"), 0, "");
    assert_outcome(test_run("cmp", path, "program.png"), 0, "");
}

// How many pixels are opaque, with more of the first channel than of the second by a margin.
static int count_tinted(const char *path, int more, int less) {
    CoreImage image;
    assert_true(core_image_read_png(&image, path, &(CoreError){0}));
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        const uint8_t *pixel = &image.rgba[4 * i];
        count += pixel[3] == 255 && pixel[more] > pixel[less] + 40;
    }
    core_image_free(&image);
    return count;
}

static void both_export_what_the_header_declares_and_no_more(void **state) {
    (void)state;
    assert_outcome(
        shell("$CC -E moved/include/voxkiln.h | grep -oP 'vxk_\\w+(?=\\()' | sort -u > declared;"
              "names() { nm --defined-only --format=posix \"$@\" | awk 'NF > 2 { print $1 }'; };"
              "names -D $lib/libvoxkiln.so | sort | diff declared - >&2;"
              "names -g $lib/libvoxkiln.a | sort | diff declared - >&2; cat declared"),
        0, "vxk_world_open\n");
}

static void neither_needs_a_window_or_takes_a_programs_own_stb(void **state) {
    (void)state;
    TestProcess needs = shell("readelf -d $lib/libvoxkiln.so | grep -oP '(?<=\\[)lib.*(?=])';"
                              "ldd $lib/libvoxkiln.so | awk '{ print $1 }';"
                              "nm -u $lib/libvoxkiln.a; pkg-config --static --libs-only-l voxkiln");
    assert_contains(needs.out, "libvoxkiln.so.0.1\n");
    assert_contains(needs.out, "sqlite3_");
    const char *unwanted[] = {"SDL", "wayland", " wl_", "libX11", "libGL", "libEGL", "stb"};
    for (size_t i = 0; i < CORE_COUNT(unwanted); i++)
        if (strstr(needs.out, unwanted[i])) fail_msg("the library needs %s", unwanted[i]);
    assert_outcome(needs, 0, "");
}

static void the_header_serves_c99_c11_and_cpp(void **state) {
    (void)state;
    test_write_text("version.c", "#include <voxkiln.h>\n#include <stdio.h>\n"
                                 "int main(void) { return puts(vxk_version()) < 0; }\n");
    assert_outcome(shell("for language in c:c99 c:c11 c++:c++11 c++:c++20; do"
                         "  $CC -c -x ${language%:*} -std=${language#*:}" STRICT "version.c"
                         "    $(pkg-config --cflags voxkiln);"
                         "  $CC $CFLAGS version.o -o version $(pkg-config --libs voxkiln);"
                         "  LD_LIBRARY_PATH=$lib ./version;"
                         "done | xargs; pkg-config --modversion voxkiln"),
                   0,
                   VOXKILN_VERSION " " VOXKILN_VERSION " " VOXKILN_VERSION " " VOXKILN_VERSION
                                   "\n" VOXKILN_VERSION "\n");
}

static void pkg_config_links_the_shared_one_which_has_the_shipped_scenes(void **state) {
    (void)state;
    assert_outcome(shell("$CC $CFLAGS -std=c99" STRICT "$examples/render.c -o render"
                         "  $(pkg-config --cflags --libs voxkiln) -Wl,-rpath,$lib;"
                         "./render starter shared.png; readelf -d render"),
                   0, "[libvoxkiln.so.0.1]");
    assert_is_the_programs_picture("shared.png", "starter");
    assert_outcome(test_run("./render", "nowhere.vox", "a.png"), 1, "render: nowhere.vox");
    assert_outcome(test_run("./render"), 2, "usage");
}

// The program has a variable of its own by every name that the library uses inside.
static void pkg_config_links_the_static_one_beside_any_names(void **state) {
    (void)state;
    assert_outcome(
        shell("nm --defined-only --format=posix $lib/libvoxkiln.a |"
              "  grep -oP '^(core|svo|gdl|game|engine|raycast|render|ui|stb[a-z]*)_\\w+(?= )' |"
              "  sort -u | sed 's/.*/char & = 1;/' > names.c; grep -q 'char core_fail' names.c;"
              "$CC $CFLAGS $examples/fill.c names.c -o fill"
              "  $(pkg-config --static --cflags --libs voxkiln | sed s/-lvoxkiln/-l:libvoxkiln.a/);"
              "./fill sponge.png; ! readelf -d fill | grep voxkiln"),
        0, "");
    assert_in_range(count_tinted("sponge.png", 0, 2), 720 * 720 / 8, 720 * 720 * 3 / 4);
}

static void cmake_finds_both(void **state) {
    (void)state;
    assert_outcome(shell("cp -r $examples project; cat >> project/CMakeLists.txt <<END\n"
                         "add_executable(static_rays rays.c)\n"
                         "target_link_libraries(static_rays PRIVATE voxkiln::static)\nEND\n"
                         "cmake -S project -B built -DCMAKE_PREFIX_PATH=$PWD/moved;"
                         "cmake --build built; ! readelf -d built/static_rays | grep voxkiln"),
                   0, "");
    test_write_text("slab.gdl",
                    "Voxel Green = (\"Color\" = \"#0F0\")\n"
                    "Landscape Slab = Box((-10, 0, 0) (19, 5, 39) Voxel(Green) AirVoxel)\n"
                    "Level Here = (Landscape = Slab)\n");
    assert_outcome(test_run("built/rays", "slab.gdl", "map.png"), 0, "");
    assert_int_equal(count_tinted("map.png", 1, 0), 30 * 40);
    assert_outcome(shell("built/static_rays slab.gdl static.png; cmp map.png static.png"), 0, "");
}

static void python_calls_it_through_ctypes(void **state) {
    (void)state;
    if (TEST_IS_SANITIZED) skip(); // Python cannot load the sanitizers late.
    assert_outcome(shell("LD_LIBRARY_PATH=$lib python3 $examples/knot.py knot.png"), 0, "");
    for (int channel = 0; channel < 3; channel++)
        assert_true(count_tinted("knot.png", channel, (channel + 1) % 3) > 4000);
    assert_outcome(shell("LD_LIBRARY_PATH=$lib python3 $examples/knot.py gone/knot.png"), 1,
                   "knot: gone/knot.png");
}

static void pythons_structs_are_the_headers(void **state) {
    (void)state;
    if (TEST_IS_SANITIZED) skip();
    assert_outcome(shell("LD_LIBRARY_PATH=$lib python3 \"$0\"/tests/install/ctypes_layout.py"
                         "  $examples/knot.py | tee layout.c;"
                         "$CC -std=c11 -fsyntax-only" STRICT "-Imoved/include layout.c"),
                   0, "offsetof(VxkMaterial, pose)");
    assert_outcome(
        shell("sed 's/bool is_liquid;/& bool is_new;/' moved/include/voxkiln.h >voxkiln.h;"
              "$CC -std=c11 -fsyntax-only" STRICT "-I. layout.c"),
        1, "Material.is_cloud");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_export_what_the_header_declares_and_no_more),
        cmocka_unit_test(neither_needs_a_window_or_takes_a_programs_own_stb),
        cmocka_unit_test(the_header_serves_c99_c11_and_cpp),
        cmocka_unit_test(pkg_config_links_the_shared_one_which_has_the_shipped_scenes),
        cmocka_unit_test(pkg_config_links_the_static_one_beside_any_names),
        cmocka_unit_test(cmake_finds_both),
        cmocka_unit_test(python_calls_it_through_ctypes),
        cmocka_unit_test(pythons_structs_are_the_headers),
    };
    return cmocka_run_group_tests(tests, install_and_move, test_leave_folder);
}
