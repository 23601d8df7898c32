// How the times of a run of frames are spread.
#ifndef APP_WINDOW_SPREAD_H
#define APP_WINDOW_SPREAD_H

typedef struct {
    double median, p90, p99, worst, mean; // A percentile is the time of one of the frames.
} AppSpread;

// Sorts the times, of which there is at least one.
AppSpread app_spread_of(double *times, int count);
#endif
