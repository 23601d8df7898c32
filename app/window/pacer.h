// Chooses the size of the picture that holds a frame rate. It is driven by times alone.
#ifndef APP_WINDOW_PACER_H
#define APP_WINDOW_PACER_H

enum { APP_PACER_FRAMES = 15, APP_DEFAULT_FRAME_RATE = 60 };

// Starts as {.rate = ...}.
typedef struct {
    int rate;  // Frames a second. With 0, the size never changes.
    int level; // 0 is the full size.
    double renders[APP_PACER_FRAMES], others[APP_PACER_FRAMES];
    int count, roomy_rounds;
} AppPacer;

// The seconds that a frame spent on its picture, and on all the rest.
void app_pacer_add(AppPacer *pacer, double render, double other);
// The share of each side to draw.
double app_pacer_scale(const AppPacer *pacer);
#endif
