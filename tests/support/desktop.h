// A private X11 desktop with no screen: Xvfb, and Openbox to give windows focus and fullscreen.
// Every function fails the test if it cannot do its job.
#ifndef TESTS_SUPPORT_DESKTOP_H
#define TESTS_SUPPORT_DESKTOP_H
#include "core/image/image.h"
#include "core/os/clock.h"
#include "tests/support/process.h"

typedef struct {
    TestProcess server, manager;
    // For Wayland: see tests/support/sway.h.
    TestProcess compositor, keyboard;
    TestPath runtime;
} TestDesktop;

// Points DISPLAY at it. `screen` is WIDTHxHEIGHTxBITS.
void test_desktop_start(TestDesktop *desktop, const char *screen);
void test_desktop_stop(TestDesktop *desktop); // Accepts one that did not start.

// What the window shows now. Needs a 24-bit screen. False while it cannot be seen.
bool test_desktop_capture(const char *window, CoreImage *image);

// What a running process has printed so far to its out_file or err_file. The caller frees it.
char *test_read_so_far(FILE *file);
int test_count_so_far(FILE *file, const char *text);

// Kills it, if it has not been waited for, and frees it.
void test_process_stop(TestProcess *process, int signal_number);
bool test_process_has_ended(const TestProcess *process);

// Tries the condition until it holds. Only a test that is going to fail meets the deadline.
void test_pause_or_fail(double start, const char *condition, const char *file, int line);
#define test_wait_until(condition)                                                                 \
    for (double wait_start = core_clock_seconds(); !(condition);)                                  \
    test_pause_or_fail(wait_start, #condition, __FILE__, __LINE__)
#endif
