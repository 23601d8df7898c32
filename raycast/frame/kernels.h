// One code path of the raycaster. A worker serves only the path that made it.
#ifndef RAYCAST_FRAME_KERNELS_H
#define RAYCAST_FRAME_KERNELS_H
#include "raycast/frame/frame.h"

typedef struct RaycastWorker RaycastWorker;

typedef struct {
    RaycastWorker *(*create)(SvoTree *tree); // NULL when out of memory.
    void (*destroy)(RaycastWorker *worker);
    // Before a picture, and whenever the worker's reader has rested.
    void (*start)(RaycastWorker *worker, const RaycastFrame *frame);
    // The tile whose top left pixel is at (x, y) of the image. `depths` may be NULL.
    void (*draw_tile)(RaycastWorker *worker, int x, int y, RaycastTileDepths *depths);
    // Adds the work since the last call, and gives the number of faces that its tiles showed.
    uint64_t (*take_counts)(RaycastWorker *worker, RenderStats *stats);
} RaycastKernels;

const RaycastKernels *raycast_kernels_portable(void), *raycast_kernels_avx2(void),
    *raycast_kernels_avx512(void);

static inline RaycastTracer *raycast_worker_tracer(RaycastWorker *worker) {
    return (RaycastTracer *)worker;
}
#endif
