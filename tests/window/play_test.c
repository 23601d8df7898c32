// Drives the real program with real key and mouse events, and reads its window back.
#include "core/image_file.h"
#include "core/maths.h"
#include "tests/support/desktop.h"
#include "tests/support/testing.h"

#include <signal.h>
#include <stdlib.h>

#define SCENE "Sam's hills.gdl" // The printed command has to quote it.
#define xdotool(...) assert_outcome(test_run("xdotool", __VA_ARGS__), 0, "")
#define play(session, ...)                                                                         \
    start_playing(session, test_start(VOXKILN_BINARY, "play", SCENE, __VA_ARGS__))
#define SMALL_VIEW "--size", "200x150", "--distance", "96", "--threads", "1"
#define TOO_WIDE_A_VIEW                                                                            \
    "--size", "64x48", "--memory", "1", "--lod", "0", "--threads", "1", "--camera", "0,4000,0",    \
        "--look-at", "0,0,0"

typedef struct {
    void *folder;
    TestDesktop desktop;
    TestProcess player;
    char window[24];
} Session;

typedef struct {
    char command[1024];
    CoreVec3 eye, forward;
} View;

static int set_up(void **state) {
    Session *session = calloc(1, sizeof *session);
    *state = session;
    if (!session || test_enter_folder(&session->folder) != 0) return -1;
    // SDL asks for a session bus, and libdbus leaks memory when it has to search for one.
    if (setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1) != 0) return -1;
    test_write_text(SCENE, "Voxel Grass = \"#5A4\"\n"
                           "Heightmap Hills = Add(Noise(64, 10) Noise(8, 2))\n"
                           "Landscape Land = Heightmap(Heightmap(Hills) Voxel(Grass) AirVoxel)\n"
                           "Level Hills = (Landscape = Land PlayerSpawnPoint = (0, 20, 0))\n");
    return 0;
}

static int tear_down(void **state) {
    Session *session = *state;
    test_process_stop(&session->player, SIGKILL);
    test_desktop_stop(&session->desktop);
    int status = test_leave_folder(&session->folder);
    free(session);
    return status;
}

static bool find_active_window(Session *session) {
    assert_false(test_process_has_ended(&session->player));
    TestProcess active = test_run("xdotool", "getactivewindow");
    (void)snprintf(session->window, sizeof session->window, "%lu", strtoul(active.out, NULL, 10));
    test_process_free(&active);
    TestProcess owner = test_run("xdotool", "getwindowpid", session->window);
    bool is_ours = owner.status == 0 && strtol(owner.out, NULL, 10) == session->player.id;
    test_process_free(&owner);
    return is_ours;
}

static bool shows_anything(const Session *session) {
    CoreImage screen;
    if (!test_desktop_capture(session->window, &screen)) return false;
    bool is_lit = screen.rgba[0] | screen.rgba[1] | screen.rgba[2];
    core_image_free(&screen);
    return is_lit;
}

static void start_playing(Session *session, TestProcess player) {
    session->player = player;
    test_wait_until(find_active_window(session) && shows_anything(session));
}

static Session *on_desktop(void **state) {
    Session *session = *state;
    test_desktop_start(&session->desktop, "320x256x24");
    return session;
}

static void assert_quits(Session *session) {
    test_wait_until(test_process_has_ended(&session->player));
    test_process_wait(&session->player);
    TestProcess player = session->player;
    session->player = (TestProcess){0};
    assert_outcome(player, 0, "");
}

static CoreVec3 read_point(const char *command, const char *option) {
    assert_contains(command, option);
    char *at = strstr(command, option) + strlen(option);
    CoreVec3 point;
    for (int axis = 0; axis < 3; axis++) point.at[axis] = strtod(at + 1, &at);
    return point;
}

// Its answer also proves that every earlier event has been handled.
static View ask_for_view(const Session *session) {
    FILE *out = session->player.out_file;
    int lines = test_count_so_far(out, "\n");
    xdotool("key", "p");
    test_wait_until(test_count_so_far(out, "\n") > lines);
    char *text = test_read_so_far(out);
    *strrchr(text, '\n') = '\0';
    View view;
    (void)snprintf(view.command, sizeof view.command, "%s", lines ? strrchr(text, '\n') + 1 : text);
    free(text);
    view.eye = read_point(view.command, "--camera");
    view.forward =
        core_vec3_normalize(core_vec3_subtract(read_point(view.command, "--look-at"), view.eye));
    return view;
}

static bool is_at_rest(const Session *session, View *view) {
    *view = ask_for_view(session);
    View next = ask_for_view(session);
    return strcmp(view->command, next.command) == 0;
}

static View resting_view(const Session *session) {
    View view;
    test_wait_until(is_at_rest(session, &view));
    return view;
}

static bool view_has(const Session *session, const char *text) {
    View view = ask_for_view(session);
    return strstr(view.command, text);
}

// Writes view.png.
static void render(const View *view, const char *more_options) {
    char script[sizeof view->command + 128];
    (void)snprintf(script, sizeof script, "voxkiln() { \"$0\" \"$@\"; }; %s --threads 1 %s",
                   view->command, more_options);
    assert_outcome(test_run("sh", "-c", script, VOXKILN_BINARY), 0, "");
}

// The fraction of the window's pixels that differ from view.png, enlarged. 1 if the sizes differ.
static double difference(const Session *session, int enlargement) {
    CoreImage screen, wanted;
    CoreError error;
    if (!test_desktop_capture(session->window, &screen)) return 1;
    assert_true(core_image_read_png(&wanted, "view.png", &error));
    int count = screen.width * screen.height, different = count;
    if (screen.width == wanted.width * enlargement && screen.height == wanted.height * enlargement)
        for (int i = 0; i < count; i++) {
            int x = i % screen.width / enlargement, y = i / screen.width / enlargement;
            size_t source = (size_t)y * (size_t)wanted.width + (size_t)x;
            different -= memcmp(screen.rgba + 4 * (size_t)i, wanted.rgba + 4 * source, 4) == 0;
        }
    core_image_free(&screen);
    core_image_free(&wanted);
    return (double)different / count;
}

static void assert_shows_its_render(const Session *session) {
    View view = resting_view(session);
    render(&view, "");
    xdotool("key", "Escape"); // Clears the notice.
    test_wait_until(difference(session, 1) == 0);
}

static void assert_screenshot_is_view(const Session *session, const char *key, const char *name) {
    xdotool("key", key);
    test_wait_until(test_count_so_far(session->player.err_file, name));
    assert_outcome(test_voxkiln("compare", name, "view.png"), 0, "");
}

static void flies_and_looks(void **state) {
    Session *session = on_desktop(state);
    play(session, SMALL_VIEW, "--fly", "--camera", "0,30,0", "--look-at", "0,20,-20");
    xdotool("keydown", "w");
    test_wait_until(ask_for_view(session).eye.z < -3);
    xdotool("keyup", "w");
    View flown = resting_view(session);
    assert_close(flown.eye.x, 0, 0);
    assert_close(flown.eye.y - 30, flown.eye.z / 2, 0.01);

    xdotool("key", "Home", "key", "Left");
    test_wait_until(view_has(session, "--camera 0,30,0 "));
    xdotool("key", "Left", "key", "space", "key", "l");
    View turned = resting_view(session);
    assert_true(turned.forward.x < 0 && turned.eye.y > 30);

    xdotool("mousemove", "--window", session->window, "100", "75", "click", "1");
    View before = resting_view(session);
    xdotool("mousemove_relative", "--", "150", "40");
    test_wait_until(ask_for_view(session).forward.y < before.forward.y);
    assert_true(resting_view(session).forward.x > before.forward.x);
    assert_shows_its_render(session);

    before = resting_view(session); // Escape has freed the mouse.
    xdotool("mousemove_relative", "--", "-20", "-10");
    View after = resting_view(session);
    assert_string_equal(after.command, before.command);
    xdotool("key", "ctrl+q");
    assert_quits(session);
}

static void overlays_and_scale_stay_out_of_screenshots(void **state) {
    Session *session = on_desktop(state);
    test_write_text("voxkiln-0001.png", "precious");
    play(session, SMALL_VIEW, "--seed", "7", "--sun", "100,25", "--fov", "50");
    assert_outcome(test_voxkiln("render", SCENE, SMALL_VIEW, "--seed", "7", "--sun", "100,25",
                                "--fov", "50", "-o", "view.png"),
                   0, "");
    xdotool("key", "F1");
    test_wait_until(difference(session, 1) > 0.8);
    assert_screenshot_is_view(session, "F2", "voxkiln-0002.png");
    xdotool("key", "h");
    test_wait_until(difference(session, 1) == 0);
    xdotool("key", "F3");
    test_wait_until(difference(session, 1) > 0.3);
    xdotool("key", "F3", "key", "r");
    assert_screenshot_is_view(session, "F12", "voxkiln-0003.png");
    assert_outcome(test_run("cat", "voxkiln-0001.png"), 0, "precious");

    xdotool("key", "v");
    View view = resting_view(session);
    assert_contains(view.command, "--pass albedo");
    render(&view, "--size 100x75");
    xdotool("key", "Escape");
    test_wait_until(difference(session, 2) == 0);
    xdotool("key", "alt+F4"); // The window manager asks the window to close.
    assert_quits(session);
}

static void fills_the_window_at_any_size(void **state) {
    Session *session = on_desktop(state);
    play(session, SMALL_VIEW, "--fullscreen");
    test_wait_until(view_has(session, "--size 320x256 "));
    xdotool("key", "F11");
    test_wait_until(view_has(session, "--size 200x150 "));
    xdotool("windowsize", session->window, "1", "1");
    test_wait_until(view_has(session, "--size 1x1 "));
    xdotool("windowsize", session->window, "131", "77");
    test_wait_until(view_has(session, "--size 131x77 "));
    assert_shows_its_render(session);
    xdotool("key", "F11");
    test_wait_until(view_has(session, "--size 320x256 "));
    assert_shows_its_render(session);
    kill(session->player.id, SIGTERM);
    assert_quits(session);
}

static void stops_when_hidden_with_a_key_held_on_azerty(void **state) {
    Session *session = on_desktop(state);
    assert_outcome(test_run("setxkbmap", "fr"), 0, "");
    play(session, SMALL_VIEW, "--camera", "0,30,0", "--look-at", "0,30,-1");
    xdotool("keydown", "z");
    test_wait_until(ask_for_view(session).eye.z < -1);
    xdotool("windowminimize", session->window);
    Session other = *session;
    test_wait_until(!find_active_window(&other));
    xdotool("keyup", "z", "windowactivate", session->window);
    test_wait_until(find_active_window(session));
    assert_shows_its_render(session);
    xdotool("key", "F10");
    assert_quits(session);
}

static void gives_up_detail_for_want_of_memory(void **state) {
    Session *session = on_desktop(state);
    play(session, TOO_WIDE_A_VIEW);
    assert_int_equal(test_count_so_far(session->player.err_file, "detail is coarser"), 1);
    assert_false(view_has(session, "--lod 0 "));
    assert_shows_its_render(session);
}

static void quits_in_the_middle_of_a_very_slow_frame(void **state) {
    Session *session = on_desktop(state);
    session->player = test_start(VOXKILN_BINARY, "play", SCENE, "--size", "4000x3000", "--lod", "0",
                                 "--threads", "1", "--camera", "0,3000,0", "--look-at", "0,0,0");
    test_wait_until(find_active_window(session));
    xdotool("key", "F10");
    assert_quits(session);
}

static void needs_a_display_unless_told_otherwise(void **state) {
    Session *session = *state;
    assert_false(unsetenv("DISPLAY") || unsetenv("WAYLAND_DISPLAY") ||
                 unsetenv("SDL_VIDEODRIVER") || setenv("XDG_RUNTIME_DIR", session->folder, 1));
    assert_outcome(test_run("timeout", "60", VOXKILN_BINARY, "play", SCENE), 1, "voxkiln render");
    assert_outcome(test_voxkiln("play", "missing.gdl"), 1, "missing.gdl");
    assert_outcome(test_voxkiln("play", SCENE, "--size", "0x1"), 2, "--size");
    assert_outcome(test_voxkiln("play", SCENE, "--renderer", "raycats"), 2, "raycast");
    assert_outcome(test_voxkiln("play", "--help"), 0, "--fullscreen");

    // The warning shows that a frame has been drawn.
    session->player =
        test_start("env", "SDL_VIDEODRIVER=dummy", VOXKILN_BINARY, "play", SCENE, TOO_WIDE_A_VIEW);
    test_wait_until(test_count_so_far(session->player.err_file, "detail is coarser"));
    kill(session->player.id, SIGINT);
    assert_quits(session);
}

int main(void) {
    (void)signal(SIGINT, SIG_DFL); // A shell's background jobs ignore it, and pass that on.
#define in_session(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        in_session(flies_and_looks),
        in_session(overlays_and_scale_stay_out_of_screenshots),
        in_session(fills_the_window_at_any_size),
        in_session(stops_when_hidden_with_a_key_held_on_azerty),
        in_session(gives_up_detail_for_want_of_memory),
        in_session(quits_in_the_middle_of_a_very_slow_frame),
        in_session(needs_a_display_unless_told_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
