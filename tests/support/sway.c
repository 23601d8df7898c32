#include "tests/support/sway.h"

#include "core/image/image_file.h"
#include "tests/support/testing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Sway refuses to run as root.
enum { NOBODY = 65534 };

// Not in the test's own folder, which another user cannot enter.
static void create_runtime_folder(TestDesktop *desktop, const char *settings) {
    char *folder = desktop->runtime.text, config[1024];
    desktop->runtime = test_path("/tmp", "voxkiln-sway-XXXXXX");
    assert_non_null(mkdtemp(folder));
    (void)snprintf(
        config, sizeof config,
        "xwayland disable\nswaybg_command -\nswaynag_command -\ndefault_border none\n%s\n",
        settings);
    test_write_text(test_path(folder, "config").text, config);
    assert_false(chmod(test_path(folder, "config").text, 0644) ||
                 (geteuid() == 0 && chown(folder, NOBODY, NOBODY)) ||
                 setenv("XDG_RUNTIME_DIR", folder, 1) ||
                 setenv("SWAYSOCK", test_path(folder, "control").text, 1));
}

static TestProcess start_compositor(bool is_nested) {
    char user[64] = "", script[256];
    if (geteuid() == 0)
        (void)snprintf(user, sizeof user, "--reuid=%d --regid=%d --clear-groups", NOBODY, NOBODY);
    (void)snprintf(script, sizeof script,
                   "WLR_BACKENDS=%s WLR_RENDERER=pixman exec setpriv %s --pdeathsig KILL "
                   "sway --config $XDG_RUNTIME_DIR/config",
                   is_nested ? "x11" : "headless", user);
    return test_start("sh", "-c", script);
}

static bool answers(const TestDesktop *desktop, const char *question, const char *answer) {
    if (test_process_has_ended(&desktop->compositor))
        fail_msg("sway did not start: %s", test_read_so_far(desktop->compositor.err_file));
    TestProcess asked = test_run("swaymsg", "--raw", "-t", question);
    bool has_answered = strstr(asked.out, answer);
    test_process_free(&asked);
    return has_answered;
}

void test_sway_start(TestDesktop *desktop, const char *settings) {
    create_runtime_folder(desktop, settings);
    bool is_nested = desktop->server.out_file;
    assert_false(unsetenv("WAYLAND_DISPLAY"));
    desktop->compositor = start_compositor(is_nested);
    assert_false(setenv("WAYLAND_DISPLAY", "wayland-1", 1) ||
                 setenv("SDL_VIDEODRIVER", "wayland", 1) || setenv("SDL_AUDIODRIVER", "dummy", 1));
    test_wait_until(answers(desktop, "get_outputs", "\"active\": true"));
    // A window listens for keys only while there is a keyboard, so one stays plugged in.
    if (!is_nested)
        desktop->keyboard = test_start("setpriv", "--pdeathsig", "KILL", "wtype", "-s", "600000");
    test_wait_until(answers(desktop, "get_inputs", "\"keyboard\""));
}

bool test_sway_has_window(const TestDesktop *desktop) {
    return answers(desktop, "get_tree", "\"app_id\"");
}

bool test_sway_capture(CoreImage *image) {
    assert_outcome(test_run("grim", "-l", "0", "screen.png"), 0, "");
    return core_image_read_png(image, "screen.png", &(CoreError){0});
}
