// A target as a test of its seeds and of what the fuzzer has found; or of the files that are named.
#include "tests/fuzz/target.h"
#include "tests/fuzz/trial.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FuzzTrial trial;
    char *const *named_files;
    void *folder;
} Replay;

static void replay_file(Replay *replay, const char *path) {
    const char *name = strrchr(path, '/') + 1;
    print_message("%s\n", name); // The last name printed is the one that failed.
    CoreBytes file = test_read_file(path);
    // Without the zero that follows a file's bytes, so that ASan sees a read past the end.
    uint8_t *bytes = malloc(file.size ? file.size : 1);
    assert_non_null(bytes);
    bool is_accepted =
        fuzz_trial_run(&replay->trial, memcpy(bytes, file.bytes, file.size), file.size);
    free(bytes);
    core_bytes_free(&file);
    if (strncmp(name, is_accepted ? "bad_" : "good_", is_accepted ? 4 : 5) == 0)
        fail_msg("%s was %s", name, is_accepted ? "accepted" : "refused");
}

static size_t replay_all(Replay *replay, const char *pattern) {
    glob_t files = {0};
    int result = glob(pattern, 0, NULL, &files);
    assert_true(result == 0 || result == GLOB_NOMATCH);
    size_t count = files.gl_pathc;
    for (size_t i = 0; i < count; i++) replay_file(replay, files.gl_pathv[i]);
    globfree(&files);
    return count;
}

static void the_seeds_pass(void **state) {
    TestPath folder = test_folder_create();
    fuzz_write_seeds(folder.text);
    assert_true(replay_all(*state, test_path(folder.text, "*").text) > 0);
    test_folder_remove(folder.text);
}

static void the_findings_stay_mended(void **state) { replay_all(*state, FUZZ_FINDINGS "/*"); }

static void the_named_files_pass(void **state) {
    Replay *replay = *state;
    for (char *const *path = replay->named_files; *path; path++) replay_file(replay, *path);
}

static int prepare(void **state) {
    Replay *replay = *state;
    int result = test_enter_folder(&replay->folder);
    if (result == 0) fuzz_prepare();
    return result;
}

static int clean_up(void **state) {
    Replay *replay = *state;
    fuzz_trial_abandon(&replay->trial);
    return test_leave_folder(&replay->folder);
}

int main(int argc, char **argv) {
    Replay replay = {.trial.is_verbose = argc > 1, .named_files = argv + 1};
    const struct CMUnitTest kept[] = {
        cmocka_unit_test_prestate_setup_teardown(the_seeds_pass, prepare, clean_up, &replay),
        cmocka_unit_test_prestate_setup_teardown(the_findings_stay_mended, prepare, clean_up,
                                                 &replay),
    };
    const struct CMUnitTest named[] = {
        cmocka_unit_test_prestate_setup_teardown(the_named_files_pass, prepare, clean_up, &replay),
    };
    if (argc == 1) return cmocka_run_group_tests(kept, NULL, NULL);
    for (int i = 1; i < argc; i++) {
        char *path = realpath(argv[i], NULL); // The test runs in another folder.
        if (!path) {
            perror(argv[i]);
            return 1;
        }
        argv[i] = path;
    }
    int failures = cmocka_run_group_tests(named, NULL, NULL);
    for (int i = 1; i < argc; i++) free(argv[i]);
    return failures;
}
