// Spreads a picture's tiles over threads, within the budgets of memory and of growth.
#ifndef RAYCAST_SCHEDULE_H
#define RAYCAST_SCHEDULE_H
#include "raycast/frame/kernels.h"

typedef struct {
    SvoTree *tree;
    const RaycastKernels *kernels;
    RaycastWorker *workers[RENDER_MAX_THREADS];
    RaycastObjects objects;
    RaycastCarriedLights carried;
} RaycastTeam;

// Needs a worker for each of `stats->threads`. Fills in the stats that concern the budgets.
bool raycast_draw_tiles(RaycastTeam *team, RaycastFrame *frame, RenderStats *stats,
                        CoreError *error);
#endif
