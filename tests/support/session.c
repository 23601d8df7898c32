#include "tests/support/session.h"

#include "core/image/image_file.h"
#include "tests/support/sway.h"

#include <signal.h>
#include <stdlib.h>

int test_session_start(void **state) {
    TestSession *session = calloc(1, sizeof *session);
    *state = session;
    if (!session || test_enter_folder(&session->folder) != 0) return -1;
    // SDL asks for a session bus, and libdbus leaks memory when it has to search for one.
    if (setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1) != 0) return -1;
    if (setenv("XDG_DATA_HOME", test_path(session->folder, "data").text, 1) != 0) return -1;
    if (setenv("XDG_CONFIG_HOME", test_path(session->folder, "config").text, 1) != 0) return -1;
    if (setenv("XDG_CACHE_HOME", test_path(session->folder, "cache").text, 1) != 0) return -1;
    test_write_text(TEST_SCENE,
                    "Voxel Grass = \"#5A4\"\n"
                    "Heightmap Hills = Add(Noise(64, 10) Noise(8, 2))\n"
                    "Landscape Land = Heightmap(Heightmap(Hills) Voxel(Grass) AirVoxel)\n"
                    "Level Hills = (Landscape = Land PlayerSpawnPoint = (0, 20, 0))\n");
    return 0;
}

int test_session_end(void **state) {
    TestSession *session = *state;
    test_process_stop(&session->player, SIGKILL);
    test_desktop_stop(&session->desktop);
    int status = test_leave_folder(&session->folder);
    free(session);
    return status;
}

bool test_session_has_focus(TestSession *session) {
    assert_false(test_process_has_ended(&session->player));
    TestProcess active = test_run("xdotool", "getactivewindow");
    (void)snprintf(session->window, sizeof session->window, "%lu", strtoul(active.out, NULL, 10));
    test_process_free(&active);
    TestProcess owner = test_run("xdotool", "getwindowpid", session->window);
    bool is_ours = owner.status == 0 && strtol(owner.out, NULL, 10) == session->player.id;
    test_process_free(&owner);
    return is_ours;
}

bool test_session_capture(const TestSession *session, CoreImage *image) {
    return session->desktop.compositor.out_file ? test_sway_capture(image)
                                                : test_desktop_capture(session->window, image);
}

static bool shows_anything(const TestSession *session) {
    CoreImage screen;
    if (!test_session_capture(session, &screen)) return false;
    bool is_lit = screen.rgba[0] | screen.rgba[1] | screen.rgba[2];
    core_image_free(&screen);
    return is_lit;
}

void test_session_play(TestSession *session, TestProcess player) {
    session->player = player;
    if (session->desktop.compositor.out_file) // A window appears there with its first frame.
        test_wait_until(test_sway_has_window(&session->desktop));
    else
        test_wait_until(test_session_has_focus(session) && shows_anything(session));
}

TestSession *test_on_desktop(void **state) {
    TestSession *session = *state;
    test_desktop_start(&session->desktop, "320x256x24");
    return session;
}

void assert_quits(TestSession *session) {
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

TestView test_ask_for_view(const TestSession *session) {
    FILE *out = session->player.out_file;
    int lines = test_count_so_far(out, "\n");
    if (session->desktop.keyboard.out_file)
        wtype("p");
    else
        xdotool("key", "p");
    test_wait_until(test_count_so_far(out, "\n") > lines);
    char *text = test_read_so_far(out);
    *strrchr(text, '\n') = '\0';
    TestView view;
    (void)snprintf(view.command, sizeof view.command, "%s", lines ? strrchr(text, '\n') + 1 : text);
    free(text);
    view.eye = read_point(view.command, "--camera");
    view.forward =
        core_vec3_normalize(core_vec3_subtract(read_point(view.command, "--look-at"), view.eye));
    return view;
}

static bool is_at_rest(const TestSession *session, TestView *view) {
    *view = test_ask_for_view(session);
    TestView next = test_ask_for_view(session);
    return strcmp(view->command, next.command) == 0;
}

TestView test_resting_view(const TestSession *session) {
    TestView view;
    test_wait_until(is_at_rest(session, &view));
    return view;
}

bool test_view_has(const TestSession *session, const char *text) {
    TestView view = test_ask_for_view(session);
    return strstr(view.command, text);
}

void test_render_view(const TestView *view, const char *more_options) {
    char script[sizeof view->command + 128];
    (void)snprintf(script, sizeof script, "voxkiln() { \"$0\" \"$@\"; }; %s --threads 1 %s",
                   view->command, more_options);
    assert_outcome(test_run("sh", "-c", script, VOXKILN_BINARY), 0, "");
}

double test_window_difference(const TestSession *session, int enlargement) {
    CoreImage screen, wanted;
    CoreError error;
    if (!test_session_capture(session, &screen)) return 1;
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

void assert_shows_its_render(const TestSession *session) {
    TestView view = test_resting_view(session);
    test_render_view(&view, "");
    xdotool("key", "Escape"); // Clears the notice.
    test_wait_until(test_window_difference(session, 1) == 0);
}
