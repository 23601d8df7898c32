// The first pictures of a new place are small, and so have coarser cells and come at once. Each
// builds some of what the next one needs.
#ifndef APP_WINDOW_REVEAL_H
#define APP_WINDOW_REVEAL_H
#include "core/math/maths.h"

// Starts as {0}.
typedef struct {
    CoreVec3 eye;  // In the last frame,
    double stride; // and how far it had come since the one before.
    int halvings;  // Of that frame's sides.
} AppReveal;

// Call it once a frame. Gives the most of each side to draw, which is 1 once the place is known.
double app_reveal_next(AppReveal *reveal, CoreVec3 eye, bool is_new_world);
#endif
