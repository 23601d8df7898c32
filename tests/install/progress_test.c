// What ./run says while it builds.
#include "tests/support/films.h"

static void assert_shows(const char *build_output, bool on_terminal, const char *expected) {
    test_write_text("log", build_output);
    test_write_text("show.sh",
                    "cd " VOXKILN_SOURCE_DIR "/.ci && . packages.sh && . configure.sh && "
                    "show_progress /a/build <\"$OLDPWD/log\" 2>&1");
    TestProcess show =
        test_shell(on_terminal ? "script -qec 'bash show.sh' /dev/null" : "bash show.sh");
    assert_string_equal(show.out, expected);
    assert_outcome(show, 0, "");
}

static void nothing_to_do_is_silent(void **state) {
    (void)state;
    for (int on_terminal = 0; on_terminal < 2; on_terminal++) {
        assert_shows("[0/2] Re-checking globbed directories...\nninja: no work to do.\n",
                     on_terminal, "");
        assert_shows("[ 50%] Built target voxkiln_core\n[100%] Built target voxkiln\n", on_terminal,
                     "");
    }
}

static void a_build_has_a_few_lines_or_one_that_changes(void **state) {
    (void)state;
    assert_shows("[1/50] Building C object a.o\n[2/50] Building C object b.o\nb.c: warning\n"
                 "[13/50] Building C object c.o\n[50/50] Linking C executable voxkiln\n",
                 false,
                 "run: building in build/: 2%\nb.c: warning\nrun: building in build/: 26%\n"
                 "run: building in build/: 100%\n");
    assert_shows("[  8%] Building C object a.o\n[  9%] Building C object b.o\n", true,
                 "\r\033[Krun: building in build/: 8%\r\033[Krun: building in build/: 9%\r\033[K");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(nothing_to_do_is_silent),
        test_in_folder(a_build_has_a_few_lines_or_one_that_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
