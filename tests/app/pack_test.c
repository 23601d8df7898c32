// Games packed for a friend.
#include "tests/support/films.h"
#include "tests/support/playing.h"

static void assert_shell_prints(const char *command, const char *expected) {
    TestProcess run = test_shell("%s", command);
    assert_string_equal(run.out, expected);
    assert_outcome(run, 0, "");
}

static void write_game(void) {
    assert_shell_prints("mkdir -p 'Käfer: 2/parts' && cd 'Käfer: 2' && echo secret >notes.txt && "
                        "echo '0 0 0 ff0000' >parts/bug.txt",
                        "");
    test_write_game("Käfer: 2/game.gdl",
                    "Include controls Include 'parts/../Parts/land.gdl'" TEST_PLAYER(""));
    test_write_game("Käfer: 2/parts/land.gdl",
                    TEST_FLAT "Item Bug = (Appearance = ('Model' = 'parts/bug.txt'))");
}

static void test_a_game_for_linux_has_what_it_reads_and_its_own_libraries(void **state) {
    (void)state;
    write_game();
    TestProcess pack = test_voxkiln("pack", "Käfer: 2", "--for", "linux", "-o", "a.zip");
    assert_string_equal(pack.err, "");
    assert_outcome(pack, 0, "");
    const uint64_t hash = test_printed_hash(test_voxkiln("run", "Käfer: 2", "--ticks", "9"));
    assert_shell_prints(
        "rm -r K* && LC_ALL=C.UTF-8 unzip -q a.zip && cd 'Käfer_ 2' && find game -type f | sort",
        "game/game.gdl\ngame/parts/bug.txt\ngame/parts/land.gdl\n");
    assert_int_equal(hash, test_printed_hash(test_run("Käfer_ 2/Käfer_ 2", "run", "Käfer_ 2/game",
                                                      "--ticks", "9")));
    // It takes nothing but the C library from the system, or from a library's own run path.
    assert_shell_prints(
        "cd K* && ldd K* | sed -nE '/=> "
        ".*\\/(voxkiln-libraries|pulseaudio)\\/|lib(c|m|dl|rt|resolv|pthread)\\.so/d; /=>/p'; "
        "readelf -d voxkiln-libraries/* | sed -n /RUNPATH/p; ls voxkiln-libraries/libSDL2*",
        "voxkiln-libraries/libSDL2-2.0.so.0\n");
    assert_shell_prints(
        "cd K*/licences && ls voxkiln.txt DejaVu.txt && ls libraries | grep -c '^libsdl2'",
        "DejaVu.txt\nvoxkiln.txt\n1\n");
    assert_shell_prints("cd K*/licences && grep -c 'Sean Barrett' stb.txt && ls libraries | "
                        "sed -n '/^lib32/p; /-cross/p; /^libgcc-s1/p'",
                        "1\nlibgcc-s1.txt\n");
    // With no arguments it plays, which here has no display.
    assert_outcome(test_shell("env -u DISPLAY -u WAYLAND_DISPLAY HOME=$PWD K*/K*"), 1, "window");
}

static void test_a_game_for_windows_takes_that_build(void **state) {
    (void)state;
    write_game();
    const char *pack = "XDG_DATA_HOME=$PWD/data ./voxkiln pack K* --for windows -o a.zip";
    assert_shell_prints("cp " VOXKILN_BINARY " . && ln -s " VOXKILN_SOURCE_DIR "/scenes .", "");
    assert_outcome(test_shell("%s", pack), 1, "./run package windows");
    assert_false(test_file_exists("a.zip"));
    assert_shell_prints("b=data/voxkiln/voxkiln-" VOXKILN_VERSION "-windows && mkdir -p $b && "
                        "echo program >$b/voxkiln.exe && echo library >$b/assimp.dll",
                        "");
    assert_outcome(test_shell("%s", pack), 0, "");
    assert_shell_prints("unzip -p a.zip '*.exe' '*/voxkiln-start.txt'",
                        "program\ngame.gdl\nKäfer_ 2\n");
}

static void test_mistakes_write_nothing(void **state) {
    (void)state;
    test_write_game("bad.gdl", "Voxel A = ");
    test_write_text("cell.txt", "0 0 0 ff0000\n");
    test_write_game("flat", TEST_FLAT);
    assert_outcome(test_voxkiln("pack", "bad.gdl", "--for", "linux", "-o", "a.zip"), 1,
                   "bad.gdl:1:");
    assert_outcome(test_voxkiln("pack", "cell.txt", "--for", "linux", "-o", "a.zip"), 1,
                   "not the text of a game");
    assert_outcome(test_voxkiln("pack", "flat", "-o", "a.zip"), 2, "--for");
    assert_outcome(test_voxkiln("pack", "flat", "--for", "linux", "-o", "bad.gdl"), 2, "is a .zip");
    assert_outcome(test_voxkiln("pack", "flat", "--for", "linux", "-o", "flat"), 1, "flat");
    assert_outcome(test_voxkiln("check", "flat"), 0, "ok");
    assert_int_equal(test_folder_count("."), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_game_for_linux_has_what_it_reads_and_its_own_libraries),
        test_in_folder(test_a_game_for_windows_takes_that_build),
        test_in_folder(test_mistakes_write_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
