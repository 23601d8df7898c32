// A game may name any file in its folder, but only an asset is saved or quoted.
#include "core/math/maths.h"
#include "svo/world/world.h"
#include "tests/support/atlases.h"
#include "tests/support/films.h"

#include <string.h>

#define NOTE "A private note."
#define LAND "Landscape L = Heightmap(Plane 0 \"#5A4\" AirVoxel)\n"
#define OGG VOXKILN_SOURCE_DIR "/tests/effects/tone.ogg"

static bool holds(CoreBytes bytes, const char *text) {
    for (size_t at = 0; at + strlen(text) <= bytes.size; at++)
        if (memcmp(bytes.bytes + at, text, strlen(text)) == 0) return true;
    return false;
}

// Blobs are compressed, so searching the file would prove nothing.
static bool world_holds(const char *text) {
    CoreError error;
    SvoWorld *world = svo_world_open(
        &(SvoWorldOptions){.path = "w", .generator = UINT32_MAX, .budget = 1 << 20}, &error);
    assert_non_null(world);
    bool is_found = false;
    for (int i = 0; i < svo_world_name_count(world); i++) {
        CoreBytes blob = {0};
        const char *name = svo_world_name(world, i);
        if (strncmp(name, "asset/", strlen("asset/")) != 0) continue;
        assert_true(svo_world_read_blob(world, name, &blob, &error));
        is_found |= holds(blob, text);
        core_bytes_free(&blob);
    }
    svo_world_close(world);
    return is_found;
}

static void lay_out(const char *preparation, const char *game) {
    assert_shell("rm -f w a.* a_*; echo '" NOTE "' > note");
    test_write_png("a.png", TEST_QUARTERS(64, 0xff0000ff, 0xff00ff, 0xffff, 0xffff00ff));
    assert_shell("%s", preparation);
    char text[1024];
    (void)snprintf(text, sizeof text, "%s\n" LAND, game);
    test_write_text("game.gdl", text);
}

static void no_note_is_saved_or_quoted(void **state) {
    (void)state;
    static const char atlas[] = "Voxel V = (\"Atlas\" = \"a.png\" \"Tile\" = 0)";
    static const char sound[] = "Item I = (Attr = (\"a\" = \"a.ogg\"))";
    static const char *const cases[][2] = {
        {":", "Voxel V = (\"Atlas\" = \"note\" \"Tile\" = 0)"},
        {"cp note a_gloss.png", atlas},
        {"cat note >> a.png", atlas},
        {"head -c 33 a.png | cat - note > a_normal.png", atlas},
        {"ln -s note a_names.txt", "Voxel V = (\"Atlas\" = \"a.png\" \"Tile\" = \"privat\")"},
        {"cp note a_names.txt", "Voxel V = (\"Atlas\" = \"a.png\" \"Tile\" = \"note.\")"},
        {"ln note a.ogg", sound},
        {"cat " OGG " note > a.ogg", sound},
        {"printf 'RIFF----WAVE' | cat - note > a.ogg", sound},
        {"printf OggS | cat - note note note > a.ogg", sound},
        {"cat cube.vox note > a.vox", "Landscape M = Model(\"a.vox\" (0,0,0) AirVoxel)"},
        {"printf '// " NOTE "' > a.txt", "Include \"a.txt\""},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        lay_out(cases[i][0], cases[i][1]);
        TestProcess edit = test_voxkiln("edit", "game.gdl", "--world", "w");
        assert_null(strstr(edit.err, "private"));
        assert_outcome(edit, 0, "saved");
        assert_false(world_holds("private"));
        assert_outcome(test_voxkiln("check", "w"), 0, "ok");
    }
    lay_out("echo 'Voxel B = \"#fff\" // " NOTE "' > a.txt", "Include \"a.txt\"");
    assert_shell("voxkiln edit game.gdl --world w");
    assert_true(world_holds("private"));
}

static void an_include_that_is_not_gdl_is_not_quoted(void **state) {
    (void)state;
    static const char *const notes[] = {NOTE,
                                        "private = 1\\nVoxel A = private",
                                        "Include private things",
                                        "Item price = private",
                                        "/* private",
                                        "private, and many more words before the zero\\0",
                                        "{\\\\rtf1 private}"};
    for (size_t i = 0; i < CORE_COUNT(notes); i++) {
        lay_out("ln -s note a.gdl", "Include \"a.gdl\"");
        assert_shell("printf '%s' > note", notes[i]);
        TestProcess check = test_voxkiln("check", "game.gdl");
        assert_null(strstr(check.err, "private"));
        assert_outcome(check, 1, "a.gdl:1:");
    }
    test_write_text("note", "// Mine.\nVoxel A = oops");
    assert_outcome(test_voxkiln("check", "game.gdl"), 1, "\n    Voxel A = oops\n");
}

static void a_world_finds_the_tiles_that_its_game_named(void **state) {
    (void)state;
    lay_out("echo 'red green blue yellow' > a_names.txt; cp a.png a.bak",
            "Voxel V = (\"Atlas\" = \"a.png\" \"Tile\" = \"blue\")\n"
            "Voxel W = (\"Atlas\" = \"a.bak\" \"Tile\" = \"green\")");
    assert_shell("printf 'set 0 5 0 V\\nset 1 5 0 W\\n' | voxkiln edit game.gdl --world w");
    assert_false(world_holds("red\n") || world_holds("yellow"));
    assert_outcome(test_shell("rm a.* a_*; voxkiln export w --box 0,5,0,1,5,0 -o - 2>&1"), 0,
                   "0 5 0 0000ff\n1 5 0 00ff00\n");
}

static void a_save_is_no_more_readable_than_its_sources(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {":", "", "644\n"},
        {"chmod 600 game.gdl", "", "600\n"},
        {"chmod 640 a.png", "", "640\n"},
        {"chmod 604 a.png", "", "604\n"},
        {"chmod 600 note; ln note a_gloss.png", "", "644\n"},
        {"chmod 600 cube.vox", "stamp cube.vox 0 0 0", "600\n"},
    };
    for (size_t i = 0; i < 2 * CORE_COUNT(cases); i++) {
        const char *const *row = cases[i / 2];
        lay_out("rm -f game.gdl copy; chmod 644 cube.vox note a.png",
                "Voxel V = (\"Atlas\" = \"a.png\" \"Tile\" = 0)");
        // The side files are there only while it is open.
        TestProcess edit = test_shell(
            "umask 022; chmod 644 game.gdl; %s; %s; coproc voxkiln edit game.gdl --world w; "
            "printf '%s\\ncommit\\n' >&${COPROC[1]}; read <&${COPROC[0]}; "
            "stat -c %%a w w-wal w-shm > modes; exec {COPROC[1]}>&-; wait; "
            "voxkiln verify w --salvage copy >&2 && stat -c %%a copy | sort -u - modes",
            i % 2 ? "voxkiln edit game.gdl --world w >&2" : ":", row[0], row[1]);
        assert_string_equal(edit.out, row[2]);
        assert_outcome(edit, 0, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scenes(no_note_is_saved_or_quoted),
        test_with_scenes(an_include_that_is_not_gdl_is_not_quoted),
        test_with_scenes(a_save_is_no_more_readable_than_its_sources),
        test_with_scenes(a_world_finds_the_tiles_that_its_game_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
