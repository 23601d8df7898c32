// Adds queued light to the samples.
#include "raycast/path/walk/stages.h"
#include "raycast/shade/sky.h"

static void flush(PathDeposits *restrict queue, PathSamples *restrict samples) {
    for (int index = 0; index < queue->count; index++)
        PATH_EACH_AXIS (channel)
            samples->light[channel][queue->target[index]] += queue->light[channel][index];
    queue->count = 0;
}

void path_flush_deposits(PathWorker *worker) { flush(&worker->deposits, &worker->samples); }

void path_ambient_colors(const PathFrame *frame, const Floats direction[3], Floats color[3]) {
    const RaycastVec3 towards = {{direction[0], direction[1], direction[2]}};
    RaycastColors sky;
    raycast_sky_colors(&frame->ambient, &towards, 1, &sky);
    PATH_EACH_AXIS (channel)
        color[channel] = floats_min(sky.of[channel], floats(frame->highlights.cap)) *
                         frame->ambient_scale[channel];
}

void path_flush_escapes(PathWorker *worker) {
    PathDeposits *queue = &worker->escapes;
    // That queue fills sooner with wider vectors, which must not change the order of a sum.
    path_flush_deposits(worker);
    PATH_EACH_VECTOR (first, queue->count) {
        const Ints live = path_lanes_before(first, queue->count);
        Floats direction[3], light[3], sky[3];
        PATH_LOAD(queue->direction, first, direction);
        PATH_LOAD(queue->light, first, light);
        PATH_EACH_AXIS (axis)
            direction[axis] = floats_select(live, direction[axis], floats(axis == 0));
        path_ambient_colors(worker->frame, direction, sky);
        PATH_EACH_AXIS (channel) light[channel] *= sky[channel];
        path_store(queue->light, first, light);
    }
    flush(queue, &worker->samples);
}
