// Chooses how to draw a moving view so as to hold a frame rate: every pixel if it can, else with
// reuse, and only after that smaller. It is driven by times alone.
#ifndef APP_WINDOW_PACER_H
#define APP_WINDOW_PACER_H
#include "render/options.h"

enum { APP_PACER_FRAMES = 15, APP_DEFAULT_FRAME_RATE = 60 };

// Starts as {.rate = ...}. It decides once in a round of frames.
typedef struct {
    int rate; // Frames a second.
    int step; // Down the ladder: 0 casts every pixel, 1 reuses, and the rest shrink as well.
    // Of this round. The first are what each frame says of a whole one at full size.
    double wholes[APP_PACER_FRAMES], others[APP_PACER_FRAMES], seconds;
    int count, resting_count, discounted_count;
    int growing_frames; // Running.
    int roomy_rounds;
    int trial_rounds;  // Left, before the last step up counts as held.
    int failed_trials; // Running. Each doubles the wait before the next.
} AppPacer;

typedef struct {
    double render, other; // The seconds that it spent on its picture, and on all the rest.
    RenderDrawing drawing;
    bool may_reuse, may_shrink;
    bool is_growing; // It had more new land than it could build.
} AppPacedFrame;

void app_pacer_add(AppPacer *pacer, AppPacedFrame frame);
bool app_pacer_reuses(const AppPacer *pacer);
double app_pacer_scale(const AppPacer *pacer); // The share of each side to draw.
#endif
