// The library alone, and as a part of tests/install/parent/, where there is no SDL or Wayland.
#include "tests/support/capped.h"
#include "tests/support/testing.h"

// $0 is the checkout, and $parent the project.
static TestProcess shell(const char *script) {
    const char *start =
        "set -eo pipefail; unset CFLAGS CMAKE_BUILD_TYPE CMAKE_EXPORT_COMPILE_COMMANDS DESTDIR;"
        "parent=$0/tests/install/parent; export BORROWED=$2 PKG_CONFIG=$parent/pkg-config;"
        "export CMAKE_C_COMPILER_LAUNCHER=$parent/borrow.sh; eval \"$1\"";
    return test_run("bash", "-c", start, VOXKILN_SOURCE_DIR, script, VOXKILN_BUILD_DIR);
}

static void fetch_content_builds_both_from_a_git_url(void **state) {
    (void)state;
    if (TEST_IS_SANITIZED) skip(); // Its objects would need the sanitizers' flags.
    assert_outcome(
        shell("export GIT_CONFIG_GLOBAL=/dev/null; git init -q -b main origin;"
              "git --git-dir=origin/.git --work-tree=\"$0\" add -- ':/' ':/!tests' ':/!docs';"
              "git -C origin -c user.name=A -c user.email=a@example.org commit -qm All;"
              "cmake -S \"$parent\" -B built -DREPOSITORY=\"file://$PWD/origin\";"
              "cmake --build built --parallel 2"),
        0, "");
    assert_outcome(test_run("built/on_voxkiln"), 0, VOXKILN_VERSION " 1\n");
    assert_outcome(test_run("built/on_static"), 0, VOXKILN_VERSION " 1\n");
    assert_outcome(shell("cmake --install built --prefix installed"), 0, "");
    assert_false(test_file_exists("installed"));
}

static void add_subdirectory_brings_only_the_library(void **state) {
    (void)state;
    if (TEST_IS_SANITIZED) skip(); // It runs none of our code.
    assert_outcome(shell("cmake -S \"$parent\" -B built -DCHECKOUT=\"$0\"; cd built; ctest -N"), 0,
                   "Total Tests: 0");
    assert_false(test_file_exists("built/CPackConfig.cmake"));
    assert_false(test_file_exists("built/compile_commands.json"));
}

static void only_the_program_needs_sdl(void **state) {
    (void)state;
    if (TEST_IS_SANITIZED) skip();
    assert_outcome(shell("cmake -S \"$0\" -B built"), 1, "required package");
    assert_outcome(shell("cmake -S \"$0\" -B built -DVOXKILN_PROGRAM=OFF"), 0, "Generating done");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(fetch_content_builds_both_from_a_git_url),
        test_in_folder(add_subdirectory_brings_only_the_library),
        test_in_folder(only_the_program_needs_sdl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
