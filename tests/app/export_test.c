#include "tests/support/scenes.h"

#include <signal.h>

static void assert_prints(const char *words, const char *expected) {
    TestProcess process = test_command(words);
    assert_string_equal(process.out, expected);
    assert_outcome(process, 0, "");
}

static void a_box_includes_both_corners(void **state) {
    (void)state;
    assert_prints("export plain.gdl --box 0,5,7,-1,-2,7 -o a.txt && LC_ALL=C sort a.txt",
                  "-1 -1 7 55aa44\n-1 -2 7 55aa44\n0 -1 7 55aa44\n0 -2 7 55aa44\n");
    assert_prints("export plain.gdl -o - --box "
                  "1073741823,-1073741824,-1073741824,1073741823,-1073741824,-1073741824",
                  "1073741823 -1073741824 -1073741824 55aa44\n");
    assert_prints("export cube.vox --box 1,1,1,9,9,9 -o -", "1 1 1 000080\n");
    assert_prints("export cube.vox -o - | sort -u | wc -l", "64\n");
    assert_prints("export empty.vox -o a.txt && cat a.txt", "");
}

static void the_largest_box_passes_over_empty_space(void **state) {
    (void)state;
    assert_prints("export plain.gdl --box 0,-1,0,1,1073741822,1 -o - | wc -l", "4\n");
    assert_outcome(test_command("export plain.gdl --box 0,-2,0,1,1073741822,1 -o a.txt"), 1,
                   "the limit is 4294967296");
}

#define VAST "0,-1024,0,1023,-1,1023"

static void assert_nothing_changed(void) {
    assert_outcome(test_run("cat", "a.txt"), 0, "old");
    assert_int_equal(test_folder_count("."), 4);
}

static void a_full_disk_leaves_the_old_file(void **state) {
    (void)state;
    test_write_text("a.txt", "old");
    const char *script = "ulimit -f 8; exec \"$0\" export plain.gdl -o a.txt --box " VAST;
    assert_outcome(test_run("sh", "-c", script, VOXKILN_BINARY), 1, "a.txt: cannot write");
    assert_nothing_changed();
}

static void interrupt_with(int signal_number) {
    test_write_text("a.txt", "old");
    TestProcess export =
        test_start(VOXKILN_BINARY, "export", "plain.gdl", "-o", "a.txt", "--box", VAST);
    test_process_await_writing(&export);
    assert_int_equal(kill(export.id, signal_number), 0);
    test_process_wait(&export);
    assert_outcome(export, 128 + signal_number, "");
    assert_nothing_changed();
}

static void an_interrupt_leaves_the_old_file(void **state) {
    (void)state;
    interrupt_with(SIGTERM);
    interrupt_with(SIGKILL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(a_box_includes_both_corners),
        test_with_scenes(the_largest_box_passes_over_empty_space),
        test_with_scenes(a_full_disk_leaves_the_old_file),
        test_with_scenes(an_interrupt_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
