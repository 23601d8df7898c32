#include "app/terminal/progress.h"

#include "core/math/maths.h"
#include "core/os/clock.h"
#include "core/os/descriptor.h"

#include <stdio.h>

#define QUIET_SECONDS 1.0
#define SETTLING_SECONDS 5.0 // Before this, and under 1% done, an estimate is noise.
#define REDRAW_SECONDS 0.1
#define CLEAR_REST_OF_LINE "\033[K"

AppProgress app_progress_start(const char *label) {
    double now = core_clock_seconds();
    double first_draw =
        core_descriptor_is_terminal(CORE_STANDARD_ERROR) ? now + QUIET_SECONDS : HUGE_VAL;
    return (AppProgress){.label = label, .start = now, .next_draw = first_draw};
}

static void describe_time_left(double seconds, char *text, size_t size) {
    double minutes = ceil(seconds / 60);
    if (seconds < 120)
        (void)snprintf(text, size, ", %.0f s left", ceil(seconds));
    else if (minutes < 60)
        (void)snprintf(text, size, ", %.0f min left", minutes);
    else
        (void)snprintf(text, size, ", %.0f h %.0f min left", floor(minutes / 60),
                       fmod(minutes, 60));
}

void app_progress_report(AppProgress *bar, double fraction) {
    static const char full[] = "==============================";
    const int width = sizeof full - 1;
    double now = core_clock_seconds();
    if (now < bar->next_draw) return;
    bar->next_draw = now + REDRAW_SECONDS;
    bar->is_drawn = true;
    fraction = core_clamp_real(fraction, 0, 1);
    char left[32] = "";
    double spent = now - bar->start;
    if (fraction >= 0.01 || (fraction > 0 && spent > SETTLING_SECONDS))
        describe_time_left(spent * (1 - fraction) / fraction, left, sizeof left);
    (void)fprintf(stderr, "\r%s [%-*.*s] %d%%%s" CLEAR_REST_OF_LINE, bar->label, width,
                  (int)(fraction * width), full, (int)(fraction * 100), left);
}

void app_progress_finish(AppProgress *progress) {
    if (progress->is_drawn) (void)fputs("\r" CLEAR_REST_OF_LINE, stderr);
    progress->is_drawn = false;
}

void app_progress_follow(AppProgress *bar, const char *label, double fraction) {
    if (fraction < 1) {
        if (!bar->label) *bar = app_progress_start(label);
        app_progress_report(bar, fraction);
    } else {
        app_progress_finish(bar);
        *bar = (AppProgress){0};
    }
}
