// The Debian package: made, unpacked and run. Skipped on systems that have no dpkg.
#include "core/math/maths.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

static TestProcess shell(const char *script) {
    return test_run("sh", "-ec", script, VOXKILN_BUILD_DIR, VOXKILN_SOURCE_DIR);
}

static void the_package_runs_and_names_its_libraries(void **state) {
    (void)state;
    if (!test_file_exists("/var/lib/dpkg/status")) skip();
    assert_outcome(shell("umask 077; cpack --config \"$0/CPackConfig.cmake\" -B \"$PWD\"; "
                         "mv voxkiln_" VOXKILN_VERSION "_*.deb a.deb; dpkg-deb -x a.deb root"),
                   0, "");
    assert_outcome(test_run("root/usr/bin/voxkiln", "check", "sheeponia"), 0,
                   "root/usr/share/voxkiln/scenes/sheeponia/sheeponia.gdl: ok");
    assert_outcome(shell("root/usr/bin/voxkiln render starter --size 16x9 --distance 64 -o a.png"),
                   0, "");
    assert_true(test_file_exists("root/usr/share/man/man1/voxkiln.1.gz"));
    assert_true(test_file_exists("root/usr/share/doc/voxkiln/copyright"));
    assert_true(test_file_exists("root/usr/share/doc/voxkiln/copyright-DejaVu"));
    assert_true(test_file_exists("root/usr/share/doc/voxkiln/copyright-Leaflet"));
    assert_true(test_file_exists("root/usr/share/doc/voxkiln/scenes/lib/blocks.gdl"));
    assert_outcome(shell("cd root/usr; ls include/voxkiln.h; cd lib*; "
                         "find . -name 'libvoxkiln.*' -o -name voxkiln.pc -o -name '*Config.cmake' "
                         "| sed 's|.*/||; s|[0-9]\\+|N|g' | LC_ALL=C sort | xargs"),
                   0,
                   "libvoxkiln.a libvoxkiln.so libvoxkiln.so.N.N libvoxkiln.so.N.N.N voxkiln.pc "
                   "voxkilnConfig.cmake\n");
    assert_outcome(shell("dpkg-deb -I a.deb postinst"), 0, "ldconfig");
#ifdef NDEBUG // Assertions and sanitizers name source files.
    assert_outcome(shell("! grep -rlF \"$1/\" root"), 0, "");
#endif

    TestProcess contents =
        shell("dpkg-deb -c a.deb | grep -vE '^([d-]rwxr-xr-x|-rw-r--r--|lrwxrwxrwx) root/root '");
    assert_string_equal(contents.out, "");
    test_process_free(&contents);

    TestProcess depends = test_run("dpkg-deb", "-f", "a.deb", "Depends");
    const char *libraries[] = {"libc6 (>= ", "libsdl2-2.0",   "libsqlite3", "libode",
                               "libzstd",    "libxxhash",     "libjansson", "libdeflate",
                               "libpng",     "libvorbisfile", "libopusfile"};
    for (size_t i = 0; i < CORE_COUNT(libraries); i++) assert_contains(depends.out, libraries[i]);
    test_process_free(&depends);
    assert_outcome(test_run("dpkg-deb", "-f", "a.deb", "Recommends"), 0, "libegl1");
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(the_package_runs_and_names_its_libraries)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
