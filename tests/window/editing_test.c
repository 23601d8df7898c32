#include "app/window/window.h"
#include "tests/support/session.h"
#include "tests/support/vox_fixture.h"

#include <SDL.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>

#define WINDOW "--size", "300x200", "--distance", "64", "--threads", "1"
#define FROM_ABOVE "--camera", "0.5,4,0.5", "--look-at", "0.5,0,0.4"
#define PLAIN(grass)                                                                               \
    "Voxel Grass = " grass "\nVoxel Brick = \"#F0F\"\n"                                            \
    "Landscape Land = Heightmap(Plane 0 Voxel(Grass) AirVoxel)\n"                                  \
    "Level Plain = (Landscape = Land PlayerSpawnPoint = (0, 9, 0))\n"

enum { RED = 4, GREEN = 2, BLUE = 1, BRICK = RED | BLUE };

static TestSession *on_plain(void **state) {
    test_write_text(TEST_SCENE, PLAIN("\"#0F0\""));
    return test_on_desktop(state);
}

// Which channels of a pixel are at least two thirds of its strongest.
static int hue_at(const TestSession *session, int x, int y) {
    CoreImage screen;
    if (!test_desktop_capture(session->window, &screen)) return 0;
    const uint8_t *rgb = screen.rgba + 4 * (size_t)(y * screen.width + x);
    int strongest = core_max(core_max(rgb[0], rgb[1]), rgb[2]), hue = 0;
    for (int i = 0; i < 3; i++) hue = hue << 1 | (3 * rgb[i] >= 2 * strongest);
    core_image_free(&screen);
    return hue;
}

static int centre_hue(const TestSession *session) { return hue_at(session, 158, 92); }

// An alert's red ground has been laid over the green plain.
static bool shows_alert(const TestSession *session) {
    return hue_at(session, 10, 10) & RED && hue_at(session, 200, 10) & RED;
}

static void assert_edited_cells(const char *world, const char *count) {
    assert_outcome(test_voxkiln("export", world, "--box", "-9,0,-9,9,9,9", "-o", "cells.txt"), 0,
                   "");
    assert_outcome(test_run("sh", "-c", "echo \"<$(grep -ci ff00ff cells.txt)>\""), 0, count);
}

static void an_edit_shows_and_outlives_a_signal(void **state) {
    TestSession *session = on_plain(state);
    test_play(session, WINDOW, FROM_ABOVE);
    assert_true(test_count_so_far(session->player.err_file, "/data/voxkiln/"));
    assert_outcome(test_voxkiln("play", TEST_SCENE), 1, ".world"); // A second writer.
    xdotool("key", "Tab", "key", "2", "mousemove", "--window", session->window, "150", "100");
    xdotool("click", "1", "click", "3"); // The first only takes the mouse, and does not dig.
    test_wait_until(centre_hue(session) == BRICK);
    xdotool("key", "ctrl+z");
    test_wait_until(centre_hue(session) == GREEN);
    xdotool("key", "ctrl+y");
    test_wait_until(centre_hue(session) == BRICK);
    kill(session->player.id, SIGTERM);
    assert_quits(session);

    test_play(session, WINDOW);
    assert_int_equal(centre_hue(session), BRICK);
    assert_true(test_view_has(session, "--camera 0.5,4,0.5 "));
    assert_shows_its_render(session);
    xdotool("key", "Tab", "key", "2", "key", "g");
    test_wait_until(hue_at(session, 180, 100) == BRICK);
    kill(session->player.id, SIGHUP);
    assert_quits(session);
    assert_outcome(test_run("sh", "-c", "find data -name '*.world' -exec cp {} my.world ';'"), 0,
                   "");
    assert_edited_cells("my.world", "<2>");

    test_play(session, WINDOW, FROM_ABOVE, "--no-save", "--world", "my.world");
    xdotool("key", "Tab", "key", "f", "key", "F10");
    assert_quits(session);
    assert_edited_cells("my.world", "<2>");
}

static bool has_saved_brick(void) {
    TestProcess export = test_run(
        "sh", "-c", "\"$0\" export my.world --box 0,0,0,0,0,0 -o c.txt && grep -i ff00ff c.txt",
        VOXKILN_BINARY);
    bool has_brick = export.status == 0;
    test_process_free(&export);
    return has_brick;
}

static void saves_by_itself(void **state) {
    TestSession *session = on_plain(state);
    test_play(session, WINDOW, FROM_ABOVE, "--world", "my.world");
    xdotool("key", "Tab", "key", "2", "key", "g");
    test_wait_until(has_saved_brick());
    test_process_stop(&session->player, SIGKILL);
    assert_edited_cells("my.world", "<1>");
    assert_false(test_file_exists("data"));
}

static void limit_files(const TestSession *session, const char *option) {
    char id[24];
    (void)snprintf(id, sizeof id, "%ld", (long)session->player.id);
    assert_outcome(test_run("prlimit", "--pid", id, option), 0, "");
}

static void a_failed_save_is_shown_and_holds_back_one_quit(void **state) {
    TestSession *session = on_plain(state);
    test_session_play(session,
                      test_start("sh", "-c", "trap '' XFSZ; exec \"$0\" \"$@\"", VOXKILN_BINARY,
                                 "play", TEST_SCENE, WINDOW, FROM_ABOVE, "--world", "my.world"));
    limit_files(session, "--fsize=2000:");
    xdotool("key", "Tab", "key", "2", "key", "g");
    test_wait_until(centre_hue(session) == BRICK);
    xdotool("key", "Tab", "key", "F10");
    test_ask_for_view(session);
    test_wait_until(shows_alert(session));
    limit_files(session, "--fsize=unlimited:");
    test_wait_until(!shows_alert(session));
    xdotool("key", "F10");
    assert_quits(session);
    assert_edited_cells("my.world", "<1>");
}

static void a_damaged_world_is_not_played_unawares(void **state) {
    TestSession *session = on_plain(state);
    assert_outcome(test_run("sh", "-c",
                            "echo 'sphere 0 0 0 300 Brick' | \"$0\" edit \"$1\" --world my.world",
                            VOXKILN_BINARY, TEST_SCENE),
                   0, "");
    sqlite3 *database;
    assert_int_equal(sqlite3_open("my.world", &database), SQLITE_OK);
    assert_int_equal(
        sqlite3_exec(
            database,
            "UPDATE records SET checksum = 1 WHERE substr(key, 3, 1) BETWEEN x'04' AND x'0a'", NULL,
            NULL, NULL),
        SQLITE_OK);
    assert_true(sqlite3_changes(database) > 0);
    sqlite3_close(database);
    test_play(session, WINDOW, "--world", "my.world", "--camera", "0,304,0", "--look-at", "0,0,0");
    test_wait_until(test_count_so_far(session->player.err_file, "damaged"));
    xdotool("key", "F10");
    test_process_wait(&session->player);
    assert_int_equal(session->player.status, 1);
    test_process_free(&session->player);
    session->player = (TestProcess){0};
}

static void a_model_is_framed_as_it_is_with_no_world(void **state) {
    TestSession *session = test_on_desktop(state);
    TestVox file;
    test_vox_start(&file);
    test_vox_dot(&file, 9);
    test_write_file("dot.vox", file.bytes, file.size);
    assert_outcome(test_voxkiln("render", "dot.vox", WINDOW, "-o", "view.png"), 0, "");
    test_session_play(session, test_start(VOXKILN_BINARY, "play", "dot.vox", WINDOW));
    xdotool("key", "Escape");
    test_wait_until(test_window_difference(session, 1) < 0.01);
}

static void a_dropped_file_is_reported_once(void **state) {
    (void)state;
    assert_false(setenv("SDL_VIDEODRIVER", "dummy", 1));
    AppWindow *window =
        app_window_open(&(AppWindowOptions){.title = "", .width = 9, .height = 9}, &(CoreError){0});
    assert_non_null(window);
    SDL_Event drop = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("a.vox")}};
    SDL_PushEvent(&drop);    // The window frees the path.
    app_window_peek(window); // NOLINT(clang-analyzer-unix.Malloc): the queue has the path.
    assert_string_equal(app_window_poll(window).dropped, "a.vox");
    assert_null(app_window_poll(window).dropped);
    app_window_close(window);
}

static void reloads_good_text_and_survives_bad(void **state) {
    TestSession *session = on_plain(state);
    test_play(session, WINDOW, FROM_ABOVE, "--no-save");
    xdotool("key", "Tab", "key", "2", "key", "g");
    test_wait_until(centre_hue(session) == BRICK);
    xdotool("key", "Tab");
    TestView before = test_resting_view(session);
    test_write_text(TEST_SCENE, PLAIN("?"));
    test_wait_until(shows_alert(session));
    assert_true(test_count_so_far(session->player.err_file, "hills.gdl:1:15: error"));
    assert_int_equal(hue_at(session, 20, 150), GREEN);

    test_write_text("new.gdl", PLAIN("\"#00F\""));
    assert_false(rename("new.gdl", TEST_SCENE));
    test_wait_until(hue_at(session, 10, 10) == BLUE);
    assert_int_equal(centre_hue(session), BRICK);
    test_write_text(TEST_SCENE, PLAIN("\"#F00\""));
    test_write_text(TEST_SCENE, PLAIN("\"#0F0\""));
    test_wait_until(hue_at(session, 10, 10) == GREEN);
    TestView after = test_ask_for_view(session);
    assert_string_equal(after.command, before.command);
    xdotool("key", "Tab", "key", "f");
    test_wait_until(centre_hue(session) == GREEN);
    kill(session->player.id, SIGTERM);
    assert_quits(session);
    assert_false(test_file_exists("data"));
}

int main(void) {
    (void)signal(SIGHUP, SIG_DFL); // nohup ignores it, and passes that on.
    const struct CMUnitTest tests[] = {
        test_in_session(an_edit_shows_and_outlives_a_signal),
        test_in_session(saves_by_itself),
        test_in_session(a_failed_save_is_shown_and_holds_back_one_quit),
        test_in_session(reloads_good_text_and_survives_bad),
        test_in_session(a_damaged_world_is_not_played_unawares),
        test_in_session(a_model_is_framed_as_it_is_with_no_world),
        test_in_session(a_dropped_file_is_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
