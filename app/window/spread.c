#include "app/window/spread.h"

#include <stdint.h>
#include <stdlib.h>

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// The least time that so many in a hundred frames do not exceed.
static double percentile(const double *sorted, int count, int percent) {
    return sorted[((int64_t)count * percent - 1) / 100];
}

AppSpread app_spread_of(double *times, int count) {
    qsort(times, (size_t)count, sizeof *times, compare_times);
    double sum = 0;
    for (int i = 0; i < count; i++) sum += times[i];
    return (AppSpread){percentile(times, count, 50), percentile(times, count, 90),
                       percentile(times, count, 99), times[count - 1], sum / count};
}
