// A progress bar on standard error. It shows only on a terminal, once the work has taken a second.
#ifndef APP_TERMINAL_PROGRESS_H
#define APP_TERMINAL_PROGRESS_H
#include <stdbool.h>

typedef struct {
    const char *label;
    double start, next_draw; // On the core clock.
    bool is_drawn;
} AppProgress;

AppProgress app_progress_start(const char *label);
void app_progress_report(AppProgress *bar, double fraction);
void app_progress_finish(AppProgress *progress); // Wipes the bar.
// For a VxkHost: starts a bar that is {0}, and at 1 finishes it and makes it so again.
void app_progress_follow(AppProgress *bar, const char *label, double fraction);
#endif
