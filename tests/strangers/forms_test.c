// Every kind of text file, in every form that people save it in, gives what the clean file gives.
#include "app/window/game/keymap_file.h"
#include "app/window/game/triggers.h"
#include "core/base/text.h"
#include "tests/support/atlases.h"
#include "tests/support/process.h"

#include <iconv.h>
#include <stdlib.h>
#include <sys/stat.h>

#define FOLDER "Zoë's games/"
#define GAME "Zoë's games/Mon pré.GDL"

enum { TEXT_BYTES = 4096 };

static const char game[] = "Include \"très plat.Gdl\" // Café\n"
                           "Level Été = (Landscape = Plat PlayerSpawnPoint = (-3.5, 2, 0))\n"
                           "Player = (Attr = (\"Nom\" = \"Zoë\" \"Profil\" = -1.25))\n"
                           "Rule R = For Player Action Self.SetAttr(\"X\",\n"
                           " Player.Input.Axis(\"Côté_X\") + Player.Input.Axis(\"Z\"))\n";
static const char part[] = "Voxel Pré = \"#5A4\"\n"
                           "Landscape Plat = Heightmap(Plane -1.5 Voxel(Pré) AirVoxel)\n";
static const char input[] =
    "# Début\n0 axis \"Côté_X\" -2.5\n\n1 axis \"Z\" 0.25 # fin\n"
    "1 edit set -1 3 0 Pré # l'été\n1 edit and set 0 3 0 #f00\n2 edit undo #\n2 edit redo\n";
static const char script[] = "# Début\nset -1 3 0 Pré\nsphere 1 3 0 0.5 #f00\n"
                             "stamp \"" FOLDER "dé.VOX\" -2 4 0\n";
static const char path[] = "# Début\n0 -4,5.5,-3 1,-2,1\n1 4, 0.5, -3 1,-2,1\n";
static const char keys[] = "# Début\nJump = J, K\nCôté - = L\n";

typedef struct {
    const char *encoding, *start;
    const char *from, *to, *then; // Each `from` becomes `to` and `then` in turn.
    bool lacks_last_newline;
} Form;

static const Form forms[] = {
    {.encoding = "UTF-8"},
    {"UTF-8", .start = "\ufeff"},
    {"UTF-8", .from = "\n", .to = "\r\n"},
    {"UTF-8", .from = " -", .to = "\u00a0-"},
    {"UTF-8", .from = "\n", .to = "\r"},
    {"UTF-8", .from = "\n", .to = " \t\r\n", .then = "\n\n\t"},
    {"UTF-8", .from = " -", .to = "\t-"},
    {"UTF-8", .lacks_last_newline = true},
    {"UTF-8", .from = " ", .to = "\u00a0", .then = "\u202f"},
    {"UTF-8", .from = "\"", .to = "\u201c", .then = "\u201d"},
    {"UTF-8", .from = "\"", .to = "\u201e", .then = "\u201c"},
    {"UTF-8", .from = "\"", .to = "\"", .then = "\u201d"},
    {"UTF-8", .from = "-", .to = "\u2212"},
    {"UTF-8", .from = "-", .to = "\u2010", .then = "\u2011"},
    {"UTF-8", .from = "-", .to = "\u200e-", .then = "-\u2060"},
    {"UTF-8", .from = "\n", .to = "\u200b\n", .then = "\n\u200b"},
    {"UTF-8", .from = "e", .to = "e\u00ad"},
    {"UTF-8", .from = "d s", .to = "d\ts"},
    {"UTF-8", .from = "-2", .to = "\u20132"},
    {"UTF-8", .from = "fi", .to = "\ufb01"},
};

static void save_as(const char *file, const char *clean, const Form *form) {
    char text[TEXT_BYTES], bytes[2 * TEXT_BYTES];
    char *end = stpcpy(text, form->start ? form->start : "");
    for (int count = 0; *clean;) {
        if (form->from && strncmp(clean, form->from, strlen(form->from)) == 0) {
            end = stpcpy(end, count++ % 2 && form->then ? form->then : form->to);
            clean += strlen(form->from);
        } else {
            *end++ = *clean++;
        }
    }
    char *in = text, *out = bytes;
    size_t in_left = (size_t)(end - text) - form->lacks_last_newline, out_left = sizeof bytes;
    iconv_t converter = iconv_open(form->encoding, "UTF-8");
    assert_int_equal(iconv(converter, &in, &in_left, &out, &out_left), 0);
    iconv_close(converter);
    test_write_file(file, bytes, (size_t)(out - bytes));
}

static void save_game(const Form *form) {
    (void)mkdir(FOLDER, S_IRWXU);
    save_as(GAME, game, form);
    save_as(FOLDER "très plat.Gdl", part, form);
}

// What a shell command prints, with the program as $0 and the game as $1. The caller frees it.
static char *output_of(const char *command) {
    TestProcess process = test_run("sh", "-c", command, VOXKILN_BINARY, GAME);
    assert_string_equal(process.err, "");
    assert_int_equal(process.status, 0);
    char *out = strdup(process.out);
    test_process_free(&process);
    return out;
}

static void assert_alike_in_all_forms(const char *text, const char *command, const char *expected) {
    char *clean = NULL;
    for (size_t i = 0; i < CORE_COUNT(forms); i++) {
        save_game(&forms[i]);
        save_as("à lire.TXT", text, &forms[i]);
        char *out = output_of(command);
        if (!clean) clean = strdup(out);
        if (strcmp(out, clean) != 0) fail_msg("form %zu gives %s", i, out);
        free(out);
    }
    assert_contains(clean, expected);
    free(clean);
}

static void games_and_input_files_read_alike(void **state) {
    (void)state;
    assert_alike_in_all_forms(input, "\"$0\" run \"$1\" --ticks 3 --input 'à lire.TXT' --threads 1",
                              " Nom = Zoë\n Profil = -1.25\n X = -2.25\n");
}

static void edit_scripts_read_alike(void **state) {
    (void)state;
    save_game(forms);
    const char *stamp = FOLDER "dé.VOX";
    assert_outcome(test_voxkiln("export", GAME, "--box", "0,-2,0,0,-2,0", "-o", stamp), 0, "");
    assert_alike_in_all_forms(
        script,
        "rm -f é.WORLD; \"$0\" edit \"$1\" --world é.WORLD <'à lire.TXT' && "
        "\"$0\" export é.WORLD --box -3,0,-1,3,5,1 -o 'é 1.TXT' --threads 1 && "
        " LC_ALL=C sort 'é 1.TXT'",
        "saved\n-1 3 0 55aa44\n-2 4 0 55aa44\n1 3 0 ff0000\n");
}

static void camera_paths_read_alike(void **state) {
    (void)state;
    assert_alike_in_all_forms(
        path,
        "\"$0\" render \"$1\" --path 'à lire.TXT' --size 8x8 --pass depth --threads 1 "
        "--distance 32 -o 'é %d.PFM' && cksum é*.PFM && rm é*.PFM",
        "é 1.PFM");
}

static void keys_files_read_alike(void **state) {
    (void)state;
    for (size_t i = 0; i < CORE_COUNT(forms); i++) {
        save_as("keys.txt", keys, &forms[i]);
        AppKeymap keymap;
        app_keymap_start(&keymap);
        int standard = keymap.count;
        assert_true(app_keymap_read(&keymap, "keys.txt", &(CoreError){0}));
        assert_int_equal(keymap.count, standard + 1);
        assert_string_equal(keymap.controls[standard].name, "Côté");
        assert_int_equal(keymap.controls[standard].sign, -1);
        assert_int_equal(keymap.controls[standard].triggers[0], SDL_SCANCODE_L);
        assert_int_equal(app_keymap_control(&keymap, "Jump")->triggers[1], SDL_SCANCODE_K);
    }
}

static void a_dash_is_a_minus_only_before_a_number(void **state) {
    (void)state;
    static const char dashes[] = "\u20131,\u20132 1\u20135 a \u2013 b \u2013";
    CoreText text;
    core_text_decode((const uint8_t *)dashes, strlen(dashes), &text);
    assert_string_equal(text.bytes, "-1,-2 1\u20135 a \u2013 b \u2013");
    core_text_free(&text);
}

static TestProcess check(const char *text) {
    test_write_text("game.gdl", text);
    return test_voxkiln("check", "game.gdl");
}

static void assert_warns(TestProcess process, const char *text) {
    assert_contains(process.err, text);
    assert_outcome(process, 0, "");
}

static void a_decimal_comma_is_named_as_the_cause(void **state) {
    (void)state;
    const char *advice = CORE_TEXT_DECIMAL_ADVICE;
    assert_outcome(check("Heightmap H = Plane 1,5"), 1, advice);
    assert_outcome(check("Heightmap H = Offset (0,5, 2, 0) Plane 1"), 1, advice);
    assert_outcome(check("Volumemap V = Noise(64, 1,5)"), 1, advice);
    assert_outcome(check("Rule R = For Level Action Wait(0,5)"), 1, advice);
    assert_warns(check("Heightmap H = Noise(64, 1,5)"), advice);
    TestProcess even = check("Heightmap H = Add(Noise(64,32,5) Noise(64,32, 5) Noise(64, 32, 5))");
    assert_null(strstr(even.err, advice));
    assert_outcome(even, 0, "ok");

    save_game(forms);
    test_write_text("in", "0 axis X 2,5");
    assert_outcome(test_voxkiln("run", GAME, "--ticks", "1", "--input", "in"), 1, advice);
    test_write_text("in", "0 1,5,2,3 0,0,0");
    assert_outcome(test_voxkiln("render", GAME, "--path", "in", "-o", "%d.png"), 1, advice);
    assert_outcome(test_voxkiln("render", GAME, "--fov", "60,5", "-o", "a.png"), 2, advice);
    assert_outcome(test_run("sh", "-c", "echo sphere 0 0 0 1,5 air | \"$0\" edit \"$1\" --world w",
                            VOXKILN_BINARY, GAME),
                   1, advice);
}

static void a_zero_byte_is_located(void **state) {
    (void)state;
    static const char damaged[] = "# A recording\n0 press Jump\n1 release\0Jump\n2 press Fire\n";
    save_game(forms);
    test_write_file("in", damaged, sizeof damaged - 1);
    assert_outcome(test_voxkiln("run", GAME, "--ticks", "1", "--input", "in"), 1,
                   "in:3: " CORE_TEXT_UTF8_ADVICE);
}

static TestProcess edit_with(const char *bytes, size_t size) {
    test_write_file("in", bytes, size);
    return test_run("sh", "-c", "\"$0\" edit \"$1\" --world w < in", VOXKILN_BINARY, GAME);
}

// Each sample's first accent is on its first line.
static void other_encodings_are_refused_in_every_kind_of_file(void **state) {
    (void)state;
    static const Form others[] = {{.encoding = "WINDOWS-1252"},
                                  {"UTF-16LE", .start = "\ufeff"},
                                  {.encoding = "UTF-16LE"},
                                  {.encoding = "UTF-16BE"}};
    const char *in_first_line = "in:1: " CORE_TEXT_UTF8_ADVICE;
    test_write_png("a.png", TEST_FLAT(32, 0x808080ff));
    for (const Form *form = others; form < others + CORE_COUNT(others); form++) {
        save_game(form);
        assert_outcome(test_voxkiln("check", GAME), 1, CORE_TEXT_UTF8_ADVICE);
        save_as(GAME, game, forms);
        TestProcess including = test_voxkiln("check", GAME);
        assert_contains(including.err, "très plat.Gdl:1:");
        assert_outcome(including, 1, CORE_TEXT_UTF8_ADVICE);
        save_as("in", game, form);
        assert_outcome(test_voxkiln("check", "in"), 1, "save it as UTF-8, which line 1 is not");

        save_game(forms);
        save_as("in", input, form);
        assert_outcome(test_voxkiln("run", GAME, "--ticks", "1", "--input", "in"), 1,
                       in_first_line);
        save_as("in", path, form);
        assert_outcome(test_voxkiln("render", GAME, "--path", "in", "-o", "%d.png"), 1,
                       in_first_line);
        save_as("in", script, form);
        assert_outcome(
            test_run("sh", "-c", "\"$0\" edit \"$1\" --world w < in", VOXKILN_BINARY, GAME), 1,
            "line 1: " CORE_TEXT_UTF8_ADVICE);
        save_as("in", keys, form);
        AppKeymap keymap;
        CoreError error;
        app_keymap_start(&keymap);
        assert_false(app_keymap_read(&keymap, "in", &error));
        assert_string_equal(error.message, in_first_line);
        assert_false(app_keymap_write(&keymap, "in", &error));
        assert_string_equal(error.message, in_first_line);
        save_as("a_names.txt", "pré", form);
        assert_warns(check("Voxel V = (\"Atlas\" = \"a.png\" \"Tile\" = \"pré\")"),
                     "a_names.txt:1: " CORE_TEXT_UTF8_ADVICE);
    }
}

static void utf16_appended_to_an_edit_script_is_named(void **state) {
    (void)state;
    static const char *const marks[] = {"", "\377\376"}, *const lines[] = {"undo\r\n",
                                                                           "set 1 3 0 air\r\n"};
    save_game(forms);
    for (int i = 0; i < 4; i++) {
        char bytes[100] = {0}, *end = stpcpy(stpcpy(bytes, "set 0 3 0 #f00\r\n"), marks[i % 2]);
        for (const char *at = lines[i / 2]; *at; at++, end += 2) *end = *at;
        assert_outcome(edit_with(bytes, (size_t)(end - bytes)), 1,
                       "line 2: " CORE_TEXT_UTF8_ADVICE);
    }
    static const char damaged[] = "set 0 3 0 #f00\nset 1 3\0 0 air\n";
    assert_outcome(edit_with(damaged, sizeof damaged - 1), 1, "line 2: this is not UTF-8 text");
}

static void rich_text_is_named_as_the_cause(void **state) {
    (void)state;
    static const char rich[] =
        "{\\rtf1\\ansi\\ansicpg1252\\cocoartf2761\n"
        "{\\fonttbl\\f0\\fswiss\\fcharset0 Helvetica;}\n\\f0\\fs24 \\cf0 Voxel A = \"#888\"}";
    const char *advice = CORE_TEXT_RTF_ADVICE;
    save_game(forms);
    assert_outcome(check(rich), 1, "game.gdl:1:1: error: " CORE_TEXT_RTF_ADVICE);
    assert_outcome(edit_with(rich, strlen(rich)), 1, "line 1: " CORE_TEXT_RTF_ADVICE);
    assert_outcome(check("Include \"in\""), 1, advice);
    assert_outcome(test_voxkiln("run", GAME, "--ticks", "1", "--input", "in"), 1, advice);
    assert_outcome(test_voxkiln("render", GAME, "--path", "in", "-o", "%d.png"), 1, advice);
}

static void assert_quiet(TestProcess process) {
    assert_string_equal(process.err, "");
    assert_outcome(process, 0, "");
}

static void the_form_of_an_accent_does_not_matter(void **state) {
    (void)state;
    assert_quiet(check("Voxel Été = \"#888\" Landscape L = Voxel(E\u0301te\u0301)"));
    assert_quiet(check("Voxel Fore\u0302t = \"#888\" Landscape L = Voxel(Forêt)"));
    assert_quiet(check("Rule R = For Level Let(côté, 1) Condition(co\u0302te\u0301 > 0)"));
    assert_quiet(check("Player = (Attr = (\"État\" = 1))\n"
                       "Rule R = For Player Condition(Self.Attr(\"E\u0301tat\"))"));
    assert_outcome(check("Voxel Forêt = \"#888\" Landscape L = Voxel(Fore\u0301t)"), 1,
                   "'Fore\u0301t'; did you mean 'Forêt'?");
    assert_outcome(check("Voxel É = \"#888\" Voxel E\u0301 = \"#999\""), 1, "already defined");
    save_game(forms);
    static const char line[] = "set 0 3 0 Pre\u0301";
    assert_quiet(edit_with(line, strlen(line)));
    assert_quiet(test_voxkiln("run", GAME, "--ticks", "1", "--level", "E\u0301te\u0301"));
    test_write_text(
        GAME, "Landscape L = AirVoxel Player = ()\n"
              "Rule R = For Player Sequence(Condition(Self.Input.Button(\"Épée\")) Action Log(1))");
    test_write_text("in", "0 press E\u0301pe\u0301e");
    TestProcess pressed = test_voxkiln("run", GAME, "--ticks", "1", "--input", "in");
    assert_true(strstr(pressed.out, "Log: 1") || strstr(pressed.err, "Log: 1"));
    assert_null(strstr(pressed.err, "warning"));
    test_process_free(&pressed);
}

static void a_game_made_on_windows_finds_its_files(void **state) {
    (void)state;
    assert_int_equal(mkdir("Parts", S_IRWXU), 0);
    test_write_text("Parts/Land.GDL", part);
    assert_outcome(check("Include \"parts\\land.gdl\""), 0, "ok, 2 definitions");
    test_write_text("Parts/LAND.gdl", "Voxel One = \"#111\"");
    assert_outcome(check("Include \"parts/LAND.gdl\""), 0, "ok, 1 definition");
    assert_outcome(check("Include \"parts/land.gdl\""), 1, "could mean 'LAND.gdl' or 'Land.GDL'");

    test_write_png("Wall.PNG", TEST_FLAT(32, 0xff0000ff));
    test_write_png("Wall_normal.PNG", TEST_FLAT(16, 0x8080ffff));
    assert_warns(check("Voxel V = (\"Atlas\" = \"Wall.PNG\" \"Tile\" = 0)"),
                 "is 16x16, but its atlas is 32x32");
}

static void a_game_made_on_macos_finds_its_files(void **state) {
    (void)state;
    assert_int_equal(mkdir("E\u0301te\u0301", S_IRWXU), 0);
    test_write_text("E\u0301te\u0301/c\u030caj.gdl", part);
    assert_outcome(check("Include \"Été/čaj.gdl\""), 0, "ok, 2 definitions");
    assert_outcome(check("Include \"été/ČAJ.gdl\""), 0, "ok, 2 definitions");
    assert_outcome(check("Include \"Été/caj.gdl\""), 1, "cannot read");
    assert_outcome(check("Include \"Été/ćaj.gdl\""), 1, "cannot read");
    test_write_text("Zoë.gdl", part);
    assert_outcome(check("Include \"Zoe\u0308.gdl\""), 0, "ok, 2 definitions");
}

static void outputs_go_by_their_extension_in_any_case(void **state) {
    (void)state;
    static const char *const outputs[][3] = {{"render", "é a.PNG", "\x89PNG"},
                                             {"export", "é a.Vox", "VOX "},
                                             {"export", "é a.GLB", "glTF"},
                                             {"export", "é a.TXT", "0 -2"}};
    save_game(forms);
    for (size_t i = 0; i < CORE_COUNT(outputs); i++) {
        assert_outcome(test_voxkiln(outputs[i][0], GAME, i ? "--box=0,-2,0,0,-2,0" : "--size=4x4",
                                    "-o", outputs[i][1]),
                       0, "");
        CoreBytes file = test_read_file(outputs[i][1]);
        assert_memory_equal(file.bytes, outputs[i][2], 4);
        core_bytes_free(&file);
    }
    assert_outcome(test_voxkiln("new", "mon pré"), 0, "  voxkiln play 'mon pré/game.gdl'\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(games_and_input_files_read_alike),
        test_in_folder(edit_scripts_read_alike),
        test_in_folder(camera_paths_read_alike),
        test_in_folder(keys_files_read_alike),
        cmocka_unit_test(a_dash_is_a_minus_only_before_a_number),
        test_in_folder(a_decimal_comma_is_named_as_the_cause),
        test_in_folder(a_zero_byte_is_located),
        test_in_folder(other_encodings_are_refused_in_every_kind_of_file),
        test_in_folder(utf16_appended_to_an_edit_script_is_named),
        test_in_folder(rich_text_is_named_as_the_cause),
        test_in_folder(the_form_of_an_accent_does_not_matter),
        test_in_folder(a_game_made_on_windows_finds_its_files),
        test_in_folder(a_game_made_on_macos_finds_its_files),
        test_in_folder(outputs_go_by_their_extension_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
