#include "app/window/watcher.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"
#include "ui/overlay.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// How many changes are reported over this much made-up time.
static int watch(AppWatcher *watcher, double seconds) {
    int changes = 0, looks = (int)(seconds / (2 * APP_WATCH_PERIOD));
    for (int i = 0; i < looks; i++)
        changes += app_watcher_poll(watcher, watcher->looked_at + 2 * APP_WATCH_PERIOD);
    return changes;
}

static void overwrite(const char *text) {
    int file = open("a.gdl", O_WRONLY);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
}

static void every_way_to_save_is_one_change(void **state) {
    (void)state;
    AppWatcher watcher = {0};
    test_write_text("a.gdl", "one");
    assert_true(app_watcher_follow(&watcher, (const char *[]){"a.gdl"}, 1, &(CoreError){0}));
    assert_int_equal(watch(&watcher, 1), 0);
    overwrite("two");
    assert_int_equal(watch(&watcher, 0.1), 1);

    struct stat status; // Again, with the same size and time.
    assert_int_equal(stat("a.gdl", &status), 0);
    overwrite("six");
    assert_false(
        utimensat(AT_FDCWD, "a.gdl", (struct timespec[]){status.st_atim, status.st_mtim}, 0));
    assert_int_equal(watch(&watcher, 0.1), 1);

    assert_false(truncate("a.gdl", 0));
    assert_int_equal(watch(&watcher, APP_WATCH_GRACE / 2), 0);
    overwrite("ten");
    assert_int_equal(watch(&watcher, 0.1), 1);

    assert_false(rename("a.gdl", "a.gdl~"));
    assert_int_equal(watch(&watcher, APP_WATCH_GRACE / 2), 0);
    test_write_text("new", "ten");
    assert_false(rename("new", "a.gdl"));
    assert_int_equal(watch(&watcher, 0.1), 1);

    assert_false(unlink("a.gdl"));
    assert_int_equal(watch(&watcher, 4 * APP_WATCH_GRACE), 1);
    app_watcher_free(&watcher);
}

static void a_save_during_a_reload_is_not_lost(void **state) {
    (void)state;
    AppWatcher watcher = {0};
    const char *paths[] = {"a.gdl", "missing.vox"};
    test_write_text("a.gdl", "one");
    assert_true(app_watcher_follow(&watcher, paths, 1, &(CoreError){0}));
    overwrite("two");
    assert_true(app_watcher_follow(&watcher, paths, 2, &(CoreError){0}));
    assert_int_equal(watch(&watcher, 0.1),
                     1); // A file that was missing already is no cause to wait.
    test_write_text("missing.vox", "here");
    assert_int_equal(watch(&watcher, 0.1), 1);
    app_watcher_free(&watcher);
}

static void a_caret_marks_its_character(void **state) {
    (void)state;
    UiPanel panel = {0};
    ui_panel_add_lines(&panel, "a.gdl:1:6: error: no\n  \t\"\xc3\xa9\" x\n  \t    ^\n");
    assert_int_equal(panel.rows[0].caret, 0);
    assert_string_equal(panel.rows[1].text + panel.rows[1].caret - 1, "x");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(every_way_to_save_is_one_change),
        test_in_folder(a_save_during_a_reload_is_not_lost),
        cmocka_unit_test(a_caret_marks_its_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
