#include "app/progress.h"

#include "core/clock.h"
#include "core/maths.h"

#include <stdio.h>
#include <unistd.h>

#define QUIET_SECONDS 1.0
#define REDRAW_SECONDS 0.1
#define CLEAR_REST_OF_LINE "\033[K"

AppProgress app_progress_start(const char *label) {
    double now = core_clock_seconds();
    double first_draw = isatty(STDERR_FILENO) ? now + QUIET_SECONDS : HUGE_VAL;
    return (AppProgress){.label = label, .start = now, .next_draw = first_draw};
}

void app_progress_report(void *progress, double fraction) {
    static const char full[] = "==============================";
    const int width = sizeof full - 1;
    AppProgress *bar = progress;
    double now = core_clock_seconds();
    if (now < bar->next_draw) return;
    bar->next_draw = now + REDRAW_SECONDS;
    bar->is_drawn = true;
    fraction = core_clamp_real(fraction, 0, 1);
    char left[32] = "";
    if (fraction >= 0.01) // Any sooner, the estimate is noise.
        (void)snprintf(left, sizeof left, ", %.0f s left",
                       ceil((now - bar->start) * (1 - fraction) / fraction));
    (void)fprintf(stderr, "\r%s [%-*.*s] %d%%%s" CLEAR_REST_OF_LINE, bar->label, width,
                  (int)(fraction * width), full, (int)(fraction * 100), left);
}

void app_progress_finish(AppProgress *progress) {
    if (progress->is_drawn) (void)fputs("\r" CLEAR_REST_OF_LINE, stderr);
    progress->is_drawn = false;
}
