// How the raycaster goes about a picture, beyond what every backend is told.
#ifndef RAYCAST_FRAME_TUNING_H
#define RAYCAST_FRAME_TUNING_H
#include "raycast/trace/method.h"

typedef struct RaycastPart RaycastPart; // See raycast/frame/part.h.

// {0} is the usual way.
typedef struct {
    RaycastMethod method;
    const RaycastPart *part; // NULL to draw every pixel.
    // The most nodes that each thread builds, or 0 for any number. Tiles that need more are drawn
    // with coarser cells for now, so with a budget the picture does depend on earlier frames.
    int growth_budget;
} RaycastTuning;
#endif
