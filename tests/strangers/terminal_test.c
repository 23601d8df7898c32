// Nothing in a file, or in its name, reaches the terminal as a control code.
#include "core/base/text.h"
#include "tests/support/session.h"

#include <signal.h>
#include <stdlib.h>

// An escape sequence, a bell, C1's one-character CSI, a right-to-left override and an isolate.
#define CODES "\033[2J\a\xc2\x9b\xe2\x80\xae\xe2\x81\xa7" // NOLINT(misc-misleading-bidirectional)
#define NAME(ending) "a: error: ^\n" CODES "\x9b\r" ending
#define PADDING "// Enough plain text that a few control codes do not make this a binary file.\n"
#define PADDED PADDING PADDING PADDING PADDING PADDING PADDING PADDING PADDING PADDING PADDING

static const char game[] = NAME(".gdl"), lines_file[] = NAME(".txt");

static void assert_harmless(const char *text) {
    for (const char *at = text; *at;) {
        const char *start = at;
        uint32_t character = core_text_next(&at);
        bool is_code = character < ' ' ? character != '\n' && character != '\t'
                                       : (character >= 0x7f && character <= 0x9f) ||
                                             character == 0x202e || character == 0x2067;
        if (is_code || (character == CORE_TEXT_REPLACEMENT && at == start + 1))
            fail_msg("U+%04X follows: %.*s", character, (int)(start - text), text);
    }
    // A JSON reader such as `jq -r` would turn these back into codes.
    assert_null(strstr(text, "\\u00"));
}

static void assert_disarmed(TestProcess process, int status) {
    assert_harmless(process.out);
    assert_harmless(process.err);
    assert_true(strstr(process.out, "?[2J?") || strstr(process.err, "?[2J?"));
    assert_outcome(process, status, "");
}

static void write_game(void) {
    test_write_text(game, PADDED "Landscape L = Heightmap(Plane 0 \"#5A4\" AirVoxel)\n"
                                 "Level S = (Landscape = L Attr = (\"" CODES "\" = 1))\n"
                                 "Item I = ()\n"
                                 "Player = (Attr = (\"A\" = \"" CODES "\" \"" CODES "\" = 2)\n"
                                 "  Inventory = (\"" CODES "\" = I))\n"
                                 "Rule R = For Player Sequence(Action Log(Self.Attr(\"A\"))\n"
                                 "  Action Player.Hud.Text(\"T\", Self.Attr(\"A\")))\n");
}

static void reports_are_harmless(void **state) {
    (void)state;
    write_game();
    const char *world = NAME(".world"), *model = NAME(".vox");
    assert_disarmed(test_voxkiln("check", game), 0);
    assert_disarmed(test_voxkiln("run", game, "--ticks", "2", "--world", world), 0);
    assert_disarmed(test_voxkiln("run", game, "--ticks", "2", "--json"), 0);
    assert_disarmed(test_voxkiln("run", game, "--ticks", "2", "--trace", "Player"), 0);
    assert_disarmed(test_voxkiln("verify", world), 0);
    assert_outcome(test_voxkiln("export", game, "--box", "0,-1,0,0,-1,0", "-o", model), 0, "");
    assert_disarmed(test_voxkiln("info", model, "--json"), 0);
    assert_disarmed(test_voxkiln("info", model), 0);
    assert_disarmed(test_voxkiln("info", world), 0);
    assert_disarmed(test_voxkiln("new", NAME("")), 0);
}

static void errors_are_harmless(void **state) {
    (void)state;
    static const char *const games[] = {
        PADDED CODES, PADDED "Voxel V = \"" CODES "\"", PADDED "Include \"" CODES "\"",
        PADDED "Landscape L = Model(\"" CODES "\" (0, 0, 0) AirVoxel)"};
    for (size_t i = 0; i < CORE_COUNT(games); i++) {
        test_write_text("bad.gdl", games[i]);
        assert_disarmed(test_voxkiln("check", "bad.gdl"), 1);
    }
    write_game();
    static const char *const lines[] = {"0 " CODES, "0 edit " CODES, "0 " CODES " 0,0,0"};
    for (size_t i = 0; i < CORE_COUNT(lines); i++) {
        char text[1024];
        (void)snprintf(text, sizeof text, "#%400s\n%s%200s\n", "", lines[i], "");
        test_write_text(lines_file, text);
        assert_disarmed(test_voxkiln("run", game, "--ticks", "1", "--input", lines_file), 1);
        assert_disarmed(test_voxkiln("render", game, "--path", lines_file, "-o", "%d.png"), 1);
    }
    const char *script = "set 0 0 0 " CODES;
    assert_disarmed(test_run("sh", "-c", "printf '%s%200s' \"$2\" | \"$0\" edit \"$1\" --world w",
                             VOXKILN_BINARY, game, script),
                    1);
    assert_disarmed(test_voxkiln("check", NAME(".gdk")), 1);
    assert_disarmed(test_voxkiln("verify", game), 1);
    assert_disarmed(test_voxkiln("compare", game, game), 1);
}

static void the_window_and_its_title_are_harmless(void **state) {
    TestSession *session = test_on_desktop(state);
    write_game();
    test_session_play(session, test_start(VOXKILN_BINARY, "play", game, "--mute", "--size", "64x48",
                                          "--distance", "16"));
    assert_disarmed(test_run("xdotool", "getwindowname", session->window), 0);
    assert_int_equal(kill(session->player.id, SIGTERM), 0);
    test_process_wait(&session->player);
    TestProcess player = session->player;
    session->player = (TestProcess){0};
    assert_disarmed(player, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(reports_are_harmless),
        test_in_folder(errors_are_harmless),
        test_in_session(the_window_and_its_title_are_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
