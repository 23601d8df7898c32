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
// `progress` is an AppProgress: the form is that of RenderOptions.report_progress.
void app_progress_report(void *progress, double fraction);
void app_progress_finish(AppProgress *progress); // Wipes the bar.
#endif
