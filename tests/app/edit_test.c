// The edit command and its scripts.
#include "core/base/text.h"
#include "core/cells/material.h"
#include "core/math/cell.h"
#include "core/os/lines.h"
#include "core/os/path.h"
#include "tests/support/films.h"
#include "tests/support/scripts.h"

#include <stdlib.h>

#define PLAIN "plain.gdl --world w"
#define SKY "w --box -9,0,-9,9,9,9"

static void each_command_does_what_it_says(void **state) {
    (void)state;
    assert_edits(PLAIN, "# A comment\n\n  set\t1 2 3  #f80 \nset -1 0 -1 Clay\n"
                        "box 5 5 6 5 5 5 #010203\nset 7 7 7 #fff\nundo\nset 0 -1 0 air");
    assert_export(SKY, "-1 0 -1 ff0000\n1 2 3 ff8800\n5 5 5 010203\n5 5 6 010203\n");
    assert_export("w --box 0,-1,0,1,-1,0", "1 -1 0 55aa44\n");
    assert_edits("w", "revert -9 -9 -9 9 9 9\nsphere 0 0 0 1.2 Clay\n");
    assert_export(SKY, "-1 0 0 ff0000\n0 0 -1 ff0000\n0 0 0 ff0000\n0 0 1 ff0000\n0 1 0 ff0000\n"
                       "1 0 0 ff0000\n");
    assert_int_equal(rename("cube.vox", "my  cube 2.vox"), 0);
    assert_edits(PLAIN, "revert -9 -9 -9 9 9 9\nstamp my  cube 2.vox 9 9 9\n"
                        "stamp \xe2\x80\x9cmy  cube 2.vox\xe2\x80\x9d -12 -3 -12\n");
    assert_export(SKY, "-9 0 -9 000080\n9 9 9 000080\n");
    assert_edits("w", "set 1073741823 1073741823 -1073741824 #123\n");
    assert_export("w --box 1073741820,1073741820,-1073741824,1073741823,1073741823,-1073741820",
                  "1073741823 1073741823 -1073741824 112233\n");
}

// There are more models than are kept, and one changes once the script has been told `saved`.
static void a_stamp_that_is_repeated_is_read_again_after_a_commit(void **state) {
    (void)state;
    assert_shell(
        "for i in $(seq 10 29); do echo \"0 0 0 0000$i\" > $i.txt; done; "
        "{ for z in 0 1; do for i in $(seq 10 29) 29 20; do echo stamp $i.txt $i 9 $z; done; done; "
        "echo commit; until [ -s said ]; do sleep 0.02; done; "
        "echo '0 0 0 ff0000' > 29.txt; echo stamp 29.txt 29 9 2; } | "
        "voxkiln edit plain.gdl --world w > said; "
        "{ for z in 0 1; do for i in $(seq 10 29); do echo $i 9 $z 0000$i; done; done; "
        "echo 29 9 2 ff0000; } | sort > expected; "
        "voxkiln export w --box 0,9,0,40,9,9 -o - | sort | cmp - expected");
}

#define COMPOSED "\xc3\xa9"
#define DECOMPOSED "e\xcc\x81"

static void a_stamp_is_found_as_other_systems_spell_it(void **state) {
    (void)state;
    assert_outcome(test_run("mkdir", "pr" COMPOSED), 0, "");
    assert_int_equal(rename("cube.vox", "pr" COMPOSED "/d" DECOMPOSED ".vox"), 0);
    char folder[PATH_MAX], script[2 * PATH_MAX];
    assert_true(core_path_resolve(".", folder));
    (void)snprintf(script, sizeof script,
                   "stamp %s/pr" DECOMPOSED "/d" COMPOSED ".vox 9 9 9\n"
                   "stamp PR" COMPOSED "\\D" COMPOSED ".VOX -12 -3 -12\n",
                   folder);
    assert_edits(PLAIN, script);
    assert_export(SKY, "-9 0 -9 000080\n9 9 9 000080\n");
    assert_outcome(test_script("w", "stamp PR" COMPOSED "/de.vox 0 0 0"), 1,
                   "PR" COMPOSED "/de.vox: cannot read");
    test_write_text("pr" COMPOSED "/D" DECOMPOSED ".vox", "");
    assert_outcome(test_script("w", "stamp pr" COMPOSED "/d" COMPOSED ".vox 0 0 0"), 1,
                   "differ only in letter case or encoding");
    assert_edits("w", "stamp pr" COMPOSED "/d" DECOMPOSED ".vox 0 0 0");
}

static void a_bad_line_drops_all_since_the_last_commit(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"sett 0 0 0 air", "did you mean 'set'?"},
        {"set 0 0 air", "too few words: expected 'set X Y Z MATERIAL'"},
        {"set 0 0 0 air # no", "a comment goes on a line of its own"},
        {"// A tower", "in this file a comment starts with #, not //, and goes on a line of its"},
        {"set 0 0 0 #fff //no", "a comment starts with #, not //"},
        {"stamp a//b.vox 0 0 x", "'x'"},
        {"commit now", "too many words"},
        {"set 0 0.5 0 air", "'0.5'"},
        {"set - 0 0 air", "'-'"},
        {"set 1073741824 0 0 air", "'1073741824'"},
        {"box 0 0 0 0 0 -1073741825 air", "'-1073741825'"},
        {"set 0 0 0 Cly", "did you mean 'Clay'?"},
        {"set 0 0 0 Flat", "'Flat' is not air"},
        {"set 0 0 0 #12", "'#12' is not air"},
        {"set 0 0 0 \x1b[2J", "line 4"},
        {"sphere 0 0 0 -1 air", "negative"},
        {"sphere 0 0 0 nan air", "'nan'"},
        {"sphere 1073741823 0 0 1 air", "world"},
        {"stamp 1 2 3", "too few words"},
        {"stamp absent.vox 0 0 0", "absent.vox: cannot read"},
        {"stamp plain.gdl 0 0 0", "plain.gdl"},
        {"stamp w 0 0 0", "is the world file"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        char script[256];
        (void)snprintf(script, sizeof script,
                       "set 1 1 1 Clay\ncommit\nset 2 2 2 Clay\n%s\ncommit\n", cases[i][0]);
        TestProcess process = test_script(PLAIN, script);
        assert_string_equal(process.out, "saved\n");
        assert_contains(process.err, "line 4: ");
        assert_null(strchr(process.err, '\x1b'));
        assert_outcome(process, 1, cases[i][1]);
    }
    assert_outcome(test_script(PLAIN, "set 1 1 1 Clay\ncommit\nundo\n"), 1, "nothing to undo");
    assert_export(SKY, "1 1 1 ff0000\n");
    assert_outcome(test_script("plain.gdl", ""), 2, "--world FILE is missing");
    assert_outcome(test_script("mistyped.world", ""), 1, "mistyped.world: ");
}

static void scripts_are_read_as_people_save_them(void **state) {
    (void)state;
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE",
                                            "UTF-32BE"};
    const char *script = "\xef\xbb\xbf# Caf\xc3\xa9 \xc4\x8a\r\nset\xc2\xa0\xe2\x88\x92"
                         "1 1 1 Clay\rset 2 2 2 Clay\r\n\r\ncommit\r\noops";
    const char *convert_and_edit = "rm -f w; iconv -f UTF-8 -t $1 text | \"$0\" edit " PLAIN;
    for (size_t i = 0; i < 2 * CORE_COUNT(encodings); i++) {
        test_write_text("text", script + (i % 2 ? 3 : 0)); // With its byte order mark, or without.
        bool is_utf8 = i < 2;
        assert_outcome(test_run("sh", "-c", convert_and_edit, VOXKILN_BINARY, encodings[i / 2]), 1,
                       is_utf8 ? "line 6: unknown command 'oops'"
                               : "line 1: " CORE_TEXT_UTF8_ADVICE);
        if (is_utf8) assert_export(SKY, "-1 1 1 ff0000\n2 2 2 ff0000\n");
    }
    assert_outcome(test_script(PLAIN, "set 3 3 3 Clay\r# Caf\xe9\n"), 1,
                   "line 2: " CORE_TEXT_UTF8_ADVICE);
    assert_outcome(test_command("edit " PLAIN " <cube.vox"), 1, "line 1: this is not UTF-8 text");
    assert_outcome(test_command("edit " PLAIN " </dev/zero"), 1, "a line is at most");
    char *longest = calloc(CORE_MAX_LINE_BYTES + 2, 1);
    memset(longest, '#', CORE_MAX_LINE_BYTES);
    assert_edits(PLAIN, longest);
    longest[CORE_MAX_LINE_BYTES] = '#';
    assert_outcome(test_script(PLAIN, longest), 1, "a line is at most");
    free(longest);
}

static void saved_is_said_at_once_and_survives_a_kill(void **state) {
    (void)state;
    const char *session =
        "mkfifo in out; \"$0\" edit " PLAIN " <in >out & exec 3>in 4<out\n"
        "printf 'set 1 1 1 Clay\\ncommit\\nset 2 2 2 Clay\\n' >&3; read said <&4\n"
        "\"$0\" edit w 2>&1; \"$0\" export " SKY " -o -\n"
        "kill -9 $!; wait; cp w copy; echo $said";
    assert_outcome(test_run("sh", "-c", session, VOXKILN_BINARY), 0,
                   "w: is in use: another voxkiln has it open for writing; close that first\n"
                   "1 1 1 ff0000\nsaved\n");
    assert_export("copy --box 0,0,0,9,9,9", "1 1 1 ff0000\n");
    assert_edits("w", "set 3 3 3 Clay\n");
    assert_export(SKY, "1 1 1 ff0000\n3 3 3 ff0000\n");
    assert_false(test_file_exists("w-wal") || test_file_exists("w-shm"));
}

static void a_full_disk_loses_no_commit(void **state) {
    const char *limited =
        "ulimit -f $1; { echo set 1 1 1 Clay; echo commit; awk 'BEGIN { for (i = 0; "
        "i < 60000; i++) print \"set\", int(rand() * 1e6), 20, int(rand() * 1e6), "
        "\"Clay\" }'; } | \"$0\" edit " PLAIN;
    int count = test_folder_count(*state);
    assert_outcome(test_run("sh", "-c", limited, VOXKILN_BINARY, "8"), 1, "w: cannot write");
    assert_int_equal(test_folder_count(*state), count);
    assert_outcome(test_run("sh", "-c", limited, VOXKILN_BINARY, "200"), 1, "was dropped");
    assert_outcome(test_run("sh", "-c", "ulimit -f 2; \"$0\" verify w", VOXKILN_BINARY), 0,
                   "ok, 1 edited cell ");
}

static void closed_streams_never_write_over_the_world(void **state) {
    (void)state;
    assert_edits(PLAIN, "set 1 1 1 Clay\n");
    assert_outcome(test_script("w >&-", "set 2 2 2 Clay\n"), 1, "cannot write to standard output");
    assert_outcome(test_script("w 2>&-", "oops\n"), 1, "");
    assert_outcome(test_command("edit w <&-"), 1, "cannot read");
    assert_export(SKY, "1 1 1 ff0000\n2 2 2 ff0000\n");
}

enum { REACH = 20, UNTOUCHED = 0, DUG = 1, GRASS = 0x55aa44, UNDO_DEPTH = 4 };

// Cells hold UNTOUCHED, DUG, or a colour.
typedef struct {
    CoreMaterialId cells[2 * REACH][2 * REACH][2 * REACH];
} Dense;

static CoreMaterialId *dense_cell(Dense *dense, CoreCell cell) {
    return &dense->cells[cell.x + REACH][cell.y + REACH][cell.z + REACH];
}

static CoreCell nth_cell(int n) {
    return core_cell(n % (2 * REACH) - REACH, n / (2 * REACH) % (2 * REACH) - REACH,
                     n / (4 * REACH * REACH) - REACH);
}

static void write_random_edit(FILE *script, Dense *dense, TestRandom *random) {
    enum { SET, BOX, REVERT, SPHERE, STAMP };
    int kind = test_random_int(random, SET, STAMP), radius = test_random_int(random, 0, 6);
    int color = test_random_int(random, DUG, 5);
    CoreCell a, b;
    for (int axis = 0; axis < 3; axis++) {
        a.at[axis] = test_random_int(random, 6 - REACH, REACH - 7);
        b.at[axis] = kind == SET     ? a.at[axis]
                     : kind == STAMP ? a.at[axis] + 3
                                     : test_random_int(random, -REACH, REACH - 1);
    }
    static const char *const verbs[] = {"set", "box", "revert", "sphere", "stamp cube.vox"};
    (void)fprintf(script, "%s %d %d %d", verbs[kind], a.x, a.y, a.z);
    if (kind == BOX || kind == REVERT) (void)fprintf(script, " %d %d %d", b.x, b.y, b.z);
    if (kind == SPHERE) (void)fprintf(script, " %d", radius);
    if (kind == REVERT || kind == STAMP)
        color = kind == REVERT ? UNTOUCHED : 0x80;
    else if (color == DUG)
        (void)fputs(" air", script);
    else
        (void)fprintf(script, " #%06x", color);
    (void)fputc('\n', script);
    CoreBox box = core_box_join(core_box_cube(a, 0), core_box_cube(b, 0));
    for (int n = 0; n < 8 * REACH * REACH * REACH; n++) {
        CoreCell cell = nth_cell(n);
        int x = cell.x - a.x, y = cell.y - a.y, z = cell.z - a.z;
        if (kind == SPHERE ? x * x + y * y + z * z <= radius * radius
                           : core_box_contains(box, cell))
            *dense_cell(dense, cell) = (CoreMaterialId)color;
    }
}

// Leaves the last commit's cells in history[0]. True if the script ends in a bad line.
static bool write_random_script(FILE *script, Dense history[UNDO_DEPTH + 1], TestRandom *random) {
    int depth = 0;
    for (int i = 0; i < 25; i++) {
        if (depth == UNDO_DEPTH) {
            (void)fputs("commit\n", script);
            history[0] = history[depth];
            depth = 0;
        } else if (depth > 0 && test_random_int(random, 0, 3) == 0) {
            (void)fputs("undo\n", script);
            depth--;
        } else {
            history[depth + 1] = history[depth];
            write_random_edit(script, &history[++depth], random);
        }
    }
    // Far-off clutter, so that a small budget must page.
    for (int i = 0; i < 4000; i++)
        (void)fprintf(script, "set %d %d 99 Clay\n", test_random_int(random, -3000, 3000),
                      test_random_int(random, -3000, 3000));
    bool fails = test_random_int(random, 0, 2) == 0;
    if (fails) (void)fputs("oops\n", script);
    if (!fails) history[0] = history[depth];
    return fails;
}

static void check_world_matches(Dense *dense) {
    TestProcess process = test_command("export w --memory 1 --box -20,-20,-20,19,19,19 -o -");
    assert_int_equal(process.status, 0);
    int unseen = 0;
    for (int n = 0; n < 8 * REACH * REACH * REACH; n++) {
        CoreMaterialId state = *dense_cell(dense, nth_cell(n));
        unseen += state == UNTOUCHED ? nth_cell(n).y < 0 : state != DUG;
    }
    for (char *at = process.out; *at; at++, unseen--) {
        CoreCell cell;
        for (int axis = 0; axis < 3; axis++) cell.at[axis] = (int32_t)strtol(at, &at, 10);
        CoreMaterialId state = *dense_cell(dense, cell);
        assert_int_equal(strtol(at, &at, 16), state == UNTOUCHED && cell.y < 0 ? GRASS : state);
    }
    assert_int_equal(unseen, 0);
    test_process_free(&process);
}

static void random_scripts_with_reopening_match_a_dense_array(void **state) {
    (void)state;
    TestRandom random = {11};
    Dense *history = calloc(UNDO_DEPTH + 1, sizeof *history);
    for (int round = 0; round < test_trials(16); round++) {
        FILE *script = fopen("random", "w");
        bool fails = write_random_script(script, history, &random);
        assert_int_equal(fclose(script), 0);
        assert_outcome(test_command("edit " PLAIN " --memory 1 <random"), fails,
                       fails ? "oops" : "saved");
        check_world_matches(&history[0]);
    }
    assert_outcome(test_command("verify w"), 0, "ok");
    free(history);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(each_command_does_what_it_says),
        test_with_scenes(a_stamp_that_is_repeated_is_read_again_after_a_commit),
        test_with_scenes(a_stamp_is_found_as_other_systems_spell_it),
        test_with_scenes(a_bad_line_drops_all_since_the_last_commit),
        test_with_scenes(scripts_are_read_as_people_save_them),
        test_with_scenes(saved_is_said_at_once_and_survives_a_kill),
        test_with_scenes(a_full_disk_loses_no_commit),
        test_with_scenes(closed_streams_never_write_over_the_world),
        test_with_scenes(random_scripts_with_reopening_match_a_dense_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
