// ./run and the checks of the layering and the links, each on a tiny project of its own.
#include "core/math/maths.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

static void shell(const char *script) {
    assert_outcome(test_run("sh", "-ec", script, VOXKILN_SOURCE_DIR), 0, "");
}

// Its "voxkiln" prints its arguments and the file "here", and ends with status 0.
static void create_project(void) {
    shell("mkdir 'a project'; cp -r \"$0/run\" \"$0/.ci\" 'a project'; printf found >here");
    test_write_text("a project/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\n"
                                                "project(tiny C)\n"
                                                "add_executable(voxkiln main.c)\n");
    test_write_text("a project/main.c",
                    "#include <stdio.h>\n#include <stdlib.h>\n"
                    "int main(int count, char **words) {\n"
                    "    for (int i = 1; i < count; i++) printf(\"[%s]\", words[i]);\n"
                    "    return fflush(stdout) || system(\"cat here\");\n"
                    "}\n");
}

static void run_builds_once_and_passes_everything_on(void **state) {
    (void)state;
    create_project();
    TestProcess both[] = {test_start("a project/run", "a b", ""),
                          test_start("a project/run", "a b", "")};
    for (int i = 0; i < 2; i++) test_process_wait(&both[i]);
    assert_int_equal((both[0].err[0] != '\0') + (both[1].err[0] != '\0'), 1);
    for (int i = 0; i < 2; i++) {
        assert_string_equal(both[i].out, "[a b][]found");
        assert_outcome(both[i], 0, "");
    }
    assert_outcome(test_run("env", "DISPLAY=none", "a project/run"), 0, "[play][sheeponia]");
    TestProcess headless = test_run("env", "DISPLAY=", "WAYLAND_DISPLAY=", "a project/run");
    assert_contains(headless.err, "a project/build/sheeponia.png");
    assert_outcome(headless, 0, "[render][sheeponia][-o]");

    assert_int_equal(rename("a project", "moved"), 0);
    assert_outcome(test_run("moved/run", "again"), 0, "[again]found");
    test_write_text("moved/main.c", "#error broken on purpose\n");
    TestProcess broken = test_run("moved/run", "again");
    assert_string_equal(broken.out, "");
    assert_outcome(broken, 1, "broken on purpose");
}

static void run_builds_and_starts_an_example(void **state) {
    (void)state;
    create_project();
    shell("cd 'a project'; mkdir examples; cp main.c examples/tour.c; "
          "echo 'add_executable(tour tour.c)' >examples/CMakeLists.txt; "
          "echo 'add_subdirectory(examples)' >>CMakeLists.txt");
    assert_outcome(test_run("a project/run", "example", "tour", "a b"), 0, "[a b]found");
    assert_outcome(test_run("a project/run", "example", "other"), 1, "name an example: tour");
}

static void without_apt_run_lists_what_is_missing(void **state) {
    (void)state;
    create_project();
    shell("mkdir bin; for tool in bash dirname realpath sort; do "
          "ln -s \"$(command -v $tool)\" bin; done");
    assert_outcome(test_run("env", "PATH=bin", "a project/run"), 1,
                   "Debian packages: build-essential cmake libassimp-dev libdeflate-dev");
    assert_outcome(test_run("env", "PATH=bin", "a project/run", "test"), 1, " libcmocka-dev ");
}

static void the_layering_check_finds_each_kind_of_breach(void **state) {
    (void)state;
    const char *script = VOXKILN_SOURCE_DIR "/.ci/check_rules.sh";
    const char *breaches[][2] = {
        {"#include \"svo/tree/tree.h\"\n", "may include only"},
        {"#include <svo/tree/tree.h>\n", "may include only"},
        {"#include \"core/../svo/tree.h\"\n", "may include only"},
        {"#include \"engine/scene/scene.h\"\n", "may include only"},
        {"const char *a = \"a\", *b = \"raise --memory\";\n", "command-line flag"},
        {"int seed; // From --seed.\n", "command-line flag"},
        {"#include <SDL.h>\n", "uses SDL"},
        {"#include <immintrin.h>\n", "Intrinsics"},
        {"void f(void) { printf(\"x\"); }\n", "prints"},
        {"void f(void) { fputs(\"x\", stderr); }\n", "prints"},
        {"void f(void) { exit(1); }\n", "exits"},
        {"#include <unistd.h>\n", "Operating-system calls"},
        {"#include <sys/stat.h>\n", "Operating-system calls"},
        {"char *f(char *path) { return realpath(path, NULL); }\n", "Operating-system calls"},
        {"void f(CoreMutex *lock) { pthread_mutex_lock(lock); }\n", "Operating-system calls"},
        {"const char *path = \"/proc/self/exe\";\n", "Operating-system calls"},
    };
    shell("mkdir gdl");
    for (size_t i = 0; i < CORE_COUNT(breaches); i++) {
        test_write_text("gdl/file.c", breaches[i][0]);
        assert_outcome(test_run("bash", script), 1, breaches[i][1]);
    }
    test_write_text("gdl/file.c",
                    "#include \"core/math/cell.h\"\nint n = snprintf(); // no exit(1)\n"
                    "#include \"include/voxkiln.h\"\nint m = f(\"a\", --n, '\"', --n);\n");
    assert_outcome(test_run("bash", script), 0, "");
}

static void the_headers_clients_may_not_reach_past_it(void **state) {
    (void)state;
    const char *script = VOXKILN_SOURCE_DIR "/.ci/check_rules.sh";
    shell("mkdir -p app/cli app/options app/film app/batch app/map app/sprites; cd app/cli;"
          "touch map.c render.c export.c run.c game_report.c ../options/shot.c ../options/view.c");
    test_write_text("app/film/film.c", "#include \"app/cli/near.h\"\n");
    test_write_text("app/cli/near.h", "#include \"core/os/file.h\"\n#include \"app/cli/far.h\"\n");
    test_write_text("app/cli/far.h", "#include \"include/voxkiln.h\"\n");
    test_write_text("app/cli/play.c", "#include \"game/game.h\"\n");
    assert_outcome(test_run("bash", script), 0, "");
    test_write_text("app/cli/far.h", "#include \"game/game.h\"\n");
    assert_outcome(test_run("bash", script), 1, "app/cli/far.h game/game.h");
    shell("rm app/cli/far.h app/cli/run.c");
    assert_outcome(test_run("bash", script), 1, "app/cli/run.c");
}

static TestProcess build_and_check_cycles(void) {
    shell("cmake -S . -B build; cmake --build build");
    return test_run("bash", VOXKILN_SOURCE_DIR "/.ci/check_cycles.sh", "build");
}

static void the_cycle_check_finds_rings_of_includes_and_of_calls(void **state) {
    (void)state;
    shell("mkdir -p core/a core/b svo gdl mesh formats render raycast triangle game ui engine net "
          "app");
    test_write_text("CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(tiny C)\n"
                                      "set(CMAKE_EXPORT_COMPILE_COMMANDS ON)\n"
                                      "file(GLOB_RECURSE sources core/*.c)\n"
                                      "add_library(tiny ${sources})\n");
    test_write_text("core/a/high.c", "int low(void);\nint high(void) { return low(); }\n");
    test_write_text("core/b/low.c", "int high(void);\nint low(void) { return high(); }\n");
    assert_outcome(build_and_check_cycles(), 1, "files depend on each other");

    assert_int_equal(remove("core/b/low.c"), 0);
    test_write_text("core/b/leaf.c", "int low(void) { return 0; }\n");
    test_write_text("core/a/high.h", "#include \"core/b/leaf.h\"\n");
    assert_outcome(build_and_check_cycles(), 0, "");
    test_write_text("core/b/other.h", "#include \"core/a/high.h\"\n");
    assert_outcome(build_and_check_cycles(), 1, "folders depend on each other");
}

static void the_link_check_finds_what_leads_nowhere(void **state) {
    (void)state;
    const char *script = VOXKILN_SOURCE_DIR "/.ci/check_rules.sh";
    const char *faults[][2] = {
        {"[a](gone.md)", "gone.md leads to no file"},
        {"[a](docs/page.md#gone)", "page.md#gone leads to no heading"},
        {"[a](docs/page.md#a-comment)", "leads to no heading"},
        {"[a](#what-verify-covers)", "leads to no heading"},
        {"See `core/gone.h`.", "there is no core/gone.h"},
    };
    shell("mkdir docs");
    test_write_text("docs/page.md", "## What `verify` covers\n```\n# A comment\n[a](b)\n```\n");
    for (size_t i = 0; i < CORE_COUNT(faults); i++) {
        test_write_text("README.md", faults[i][0]);
        assert_outcome(test_run("bash", script), 1, faults[i][1]);
    }
    test_write_text("README.md", "[a](docs/page.md#what-verify-covers) [b](https://example.org)");
    assert_outcome(test_run("bash", script), 0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(run_builds_once_and_passes_everything_on),
        test_in_folder(run_builds_and_starts_an_example),
        test_in_folder(without_apt_run_lists_what_is_missing),
        test_in_folder(the_layering_check_finds_each_kind_of_breach),
        test_in_folder(the_headers_clients_may_not_reach_past_it),
        test_in_folder(the_cycle_check_finds_rings_of_includes_and_of_calls),
        test_in_folder(the_link_check_finds_what_leads_nowhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
