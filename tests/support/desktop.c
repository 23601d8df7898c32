#include "tests/support/desktop.h"

#include "tests/support/testing.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60 };

void test_pause_or_fail(double start, const char *condition, const char *file, int line) {
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    if (core_clock_seconds() - start < PATIENCE_SECONDS) return;
    print_error("Gave up waiting for %s\n", condition);
    _fail(file, line);
}

char *test_read_so_far(FILE *file) {
    struct stat status;
    assert_int_equal(fstat(fileno(file), &status), 0);
    char *text = calloc((size_t)status.st_size + 1, 1);
    assert_non_null(text);
    // pread leaves alone the position, which the writer shares.
    assert_int_equal(pread(fileno(file), text, (size_t)status.st_size, 0), status.st_size);
    return text;
}

int test_count_so_far(FILE *file, const char *text) {
    char *all = test_read_so_far(file);
    int count = 0;
    for (const char *at = all; (at = strstr(at, text)); at++) count++;
    free(all);
    return count;
}

bool test_process_has_ended(const TestProcess *process) {
    siginfo_t info = {0};
    assert_int_equal(waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT), 0);
    return info.si_pid != 0;
}

void test_process_stop(TestProcess *process, int signal_number) {
    if (process->out_file) {
        kill(process->id, signal_number);
        test_process_wait(process);
    }
    test_process_free(process);
}

void test_desktop_start(TestDesktop *desktop, const char *screen) {
    // Should the test crash, the server ends too, and takes its clients along.
    desktop->server = test_start("setpriv", "--pdeathsig", "TERM", "Xvfb", "-displayfd", "1",
                                 "-screen", "0", screen, "-nolisten", "tcp", "-noreset");
    test_wait_until(test_count_so_far(desktop->server.out_file, "\n") ||
                    test_process_has_ended(&desktop->server));
    char *number = test_read_so_far(desktop->server.out_file), display[16];
    bool has_started = number[0];
    (void)snprintf(display, sizeof display, ":%ld", strtol(number, NULL, 10));
    free(number);
    if (!has_started) fail_msg("Xvfb did not start. Is it installed?");
    assert_false(setenv("DISPLAY", display, 1) || unsetenv("WAYLAND_DISPLAY") ||
                 unsetenv("SDL_VIDEODRIVER") || setenv("SDL_AUDIODRIVER", "dummy", 1) ||
                 unsetenv("XMODIFIERS"));

    test_write_text("openbox.xml",
                    "<openbox_config xmlns='http://openbox.org/3.4/rc'><keyboard>"
                    "<keybind key='A-F4'><action name='Close'/></keybind></keyboard>"
                    "<theme><animateIconify>no</animateIconify></theme></openbox_config>");
    desktop->manager =
        test_start("env", "XDG_CACHE_HOME=.", "XDG_CONFIG_HOME=.", "openbox", "--sm-disable",
                   "--config-file", "openbox.xml", "--startup", "echo ready");
    test_wait_until(test_count_so_far(desktop->manager.out_file, "ready\n"));
}

void test_desktop_stop(TestDesktop *desktop) {
    test_process_stop(&desktop->keyboard, SIGKILL);
    test_process_stop(&desktop->compositor, SIGKILL);
    if (desktop->runtime.text[0]) test_folder_remove(desktop->runtime.text);
    test_process_stop(&desktop->manager, SIGKILL);
    test_process_stop(&desktop->server, SIGTERM); // It has a socket to remove.
}

// The header of an X window dump is a list of big-endian words.
enum {
    HEADER_BYTES,
    WIDTH = 4,
    HEIGHT,
    BYTE_ORDER_WORD = 7,
    PIXEL_BITS = 11,
    ROW_BYTES,
    COLORS = 19
};
enum { BYTES_A_COLOR = 12 };

static size_t dump_word(const CoreBytes *dump, size_t index) {
    const uint8_t *bytes = dump->bytes + 4 * index;
    return (size_t)bytes[0] << 24 | (size_t)bytes[1] << 16 | (size_t)bytes[2] << 8 | bytes[3];
}

bool test_desktop_capture(const char *window, CoreImage *image) {
    TestProcess xwd = test_run("xwd", "-silent", "-nobdrs", "-id", window, "-out", "window.xwd");
    int status = xwd.status;
    test_process_free(&xwd);
    if (status != 0) return false;

    CoreBytes dump = test_read_file("window.xwd");
    size_t width = dump_word(&dump, WIDTH), height = dump_word(&dump, HEIGHT);
    size_t start = dump_word(&dump, HEADER_BYTES) + BYTES_A_COLOR * dump_word(&dump, COLORS);
    size_t row_bytes = dump_word(&dump, ROW_BYTES), pixel_bytes = dump_word(&dump, PIXEL_BITS) / 8;
    assert_int_equal(dump_word(&dump, BYTE_ORDER_WORD), 0); // Blue comes first.
    assert_true(pixel_bytes >= 3 && start + height * row_bytes <= dump.size);
    CoreError error;
    assert_true(core_image_create(image, (int)width, (int)height, CORE_IMAGE_RGBA, &error));
    for (size_t i = 0; i < width * height; i++) {
        const uint8_t *bgr = dump.bytes + start + i / width * row_bytes + i % width * pixel_bytes;
        memcpy(image->rgba + 4 * i, (uint8_t[]){bgr[2], bgr[1], bgr[0], 255}, 4);
    }
    core_bytes_free(&dump);
    return true;
}
