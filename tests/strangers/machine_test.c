// Machines whose locale writes decimal commas, and those with no sound card.
#include "app/window/window.h"
#include "tests/support/session.h"

#include <locale.h>
#include <stdlib.h>

#define GERMAN "de_DE.ISO-8859-1"
#define SMALL "--no-save", "--size", "64x48", "--distance", "16"

static void write_game(void) {
    test_write_text("game.gdl",
                    "Landscape L = Heightmap(Plane 0.5 \"#5A4\" AirVoxel)\n"
                    "Level S = (Landscape = L PlayerSpawnPoint = (0.25, 2.5, 0.25)) Player = ()\n"
                    "Rule R = For Player Action Log(\"X is \" + Player.Input.Axis(\"X\") * 1.5)\n");
    test_write_text("in", "0 axis X 0.5\n1 edit sphere 4 0 4 1.5 air\n");
}

static void assert_writes(const char *half) {
    char text[8];
    (void)snprintf(text, sizeof text, "%.1f", 0.5);
    assert_string_equal(text, half);
}

static void numbers_keep_their_points_in_a_german_locale(void **state) {
    TestSession *session = test_on_desktop(state);
    write_game();
    assert_outcome(
        test_run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", test_path(".", GERMAN).text), 0,
        "");
    TestProcess usual = test_voxkiln("run", "game.gdl", "--ticks", "3", "--input", "in", "--json");
    assert_int_equal(setenv("LOCPATH", session->folder, 1), 0);
    assert_int_equal(setenv("LC_ALL", GERMAN, 1), 0);
    assert_outcome(test_run("locale", "decimal_point"), 0, ",");

    assert_outcome(test_voxkiln("run", "game.gdl", "--ticks", "3", "--input", "in", "--json"), 0,
                   usual.out);
    TestProcess played = test_voxkiln("play", "game.gdl", SMALL, "--mute", "--ticks", "3",
                                      "--input", "in", "--record", "out");
    char hash[17];
    assert_int_equal(sscanf(strstr(usual.out, "state_hash"), "state_hash\": \"%16s", hash), 1);
    assert_contains(played.err, "X is 0.75");
    assert_outcome(played, 0, hash);
    assert_outcome(test_run("cat", "out"), 0, "0 axis X 0.5\n1 edit sphere 4 0 4 1.5 air\n");
    test_process_free(&usual);

    test_play(session, SMALL, "--camera", "0.5,30.25,-0.5", "--look-at", "9,0,9");
    assert_true(test_view_has(session, "--camera 0.5,30.25,-0.5 "));

    // As a library might leave it while the window opens.
    assert_non_null(setlocale(LC_NUMERIC, ""));
    assert_writes("0,5");
    assert_int_equal(setenv("SDL_VIDEODRIVER", "dummy", 1), 0);
    AppWindow *window =
        app_window_open(&(AppWindowOptions){"Test", .width = 8, .height = 8}, &(CoreError){0});
    assert_non_null(window);
    assert_writes("0.5");
    app_window_close(window);
}

static void having_no_sound_card_takes_one_line(void **state) {
    (void)state;
    write_game();
    // ALSA has no devices with this configuration, whatever the machine has.
    test_write_text("alsa.conf", "");
    TestProcess played = test_run("env", "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=alsa",
                                  "ALSA_CONFIG_PATH=alsa.conf", VOXKILN_BINARY, "play", "game.gdl",
                                  SMALL, "--ticks", "1");
    assert_contains(played.err, "Playing without sound");
    assert_null(strstr(played.err, "ALSA lib"));
    assert_outcome(played, 0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_session(having_no_sound_card_takes_one_line),
        test_in_session(numbers_keep_their_points_in_a_german_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
