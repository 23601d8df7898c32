#include "app/window/pacer.h"

#include "core/maths.h"

#include <stdlib.h>

static const double SCALES[] = {1, 0.85, 0.72, 0.6, 0.5, 0.42, 0.35};
enum { LAST_LEVEL = CORE_COUNT(SCALES) - 1 };

// Each change of size starts the picture afresh, so it takes a clear reason.
#define TOO_SLOW 1.1
#define ROOMY 0.85
enum { ROOMY_ROUNDS = 3 };

double app_pacer_scale(const AppPacer *pacer) { return SCALES[pacer->level]; }

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// A stall, such as a reload, does not move it.
static double median(double times[APP_PACER_FRAMES]) {
    qsort(times, APP_PACER_FRAMES, sizeof *times, compare_times);
    return times[APP_PACER_FRAMES / 2];
}

static double area(int level) { return SCALES[level] * SCALES[level]; }

void app_pacer_add(AppPacer *pacer, double render, double other) {
    if (pacer->rate == 0) return;
    pacer->renders[pacer->count] = render;
    pacer->others[pacer->count++] = other;
    if (pacer->count < APP_PACER_FRAMES) return;
    pacer->count = 0;
    // Where the rest takes most of a frame, a tiny picture would gain little.
    double period = 1.0 / pacer->rate, rest = median(pacer->others);
    double room = fmax(period - rest, fmax(period, rest) / 2);
    double whole = median(pacer->renders) / area(pacer->level);
    bool is_roomy = pacer->level > 0 && whole * area(pacer->level - 1) < ROOMY * room;
    pacer->roomy_rounds = is_roomy ? pacer->roomy_rounds + 1 : 0;
    if (pacer->roomy_rounds >= ROOMY_ROUNDS) pacer->level--;
    while (pacer->level < LAST_LEVEL && whole * area(pacer->level) > TOO_SLOW * room)
        pacer->level++;
}
