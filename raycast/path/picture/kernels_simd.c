#include "raycast/path/picture/kernels.h"

#include "raycast/path/walk/random.h"
#include "raycast/path/walk/stages.h"

static void survey_block(PathWorker *worker, int left, int top, int stride, int first_sample,
                         PathPatch *patches) {
    path_trace_block(worker,
                     &(PathBlock){left, top, stride, first_sample, PATH_BATCH_SAMPLES, false});
    const PathSamples *samples = &worker->samples;
    for (int number = 0; patches && number < PATH_BATCH; number++) {
        patches[number].key = (uint32_t)samples->key[number];
        PATH_EACH_AXIS (channel)
            patches[number].light[channel] = samples->light[channel][PATH_SETTLED + number];
    }
}

// Over a Fibonacci spiral of directions, weighted by their cosine.
static void measure_sky(const PathFrame *frame, float light[3]) {
    enum { DIRECTIONS = 4096 };
    double sums[3] = {0};
    PATH_EACH_VECTOR (first, DIRECTIONS) {
        const Ints number = first + SIMD_LANE_INDEX;
        const Floats share = (floats_from_ints(number) + 0.5f) * (1.0f / DIRECTIONS);
        Floats direction[3], color[3];
        path_on_circle(path_share((Uints)number * 0x9e3779b9U), share, &direction[0],
                       &direction[2]);
        direction[1] = floats_sqrt(1.0f - share);
        path_ambient_colors(frame, direction, color);
        for (int lane = 0; lane < SIMD_LANES; lane++)
            PATH_EACH_AXIS (channel) sums[channel] += color[channel][lane];
    }
    PATH_EACH_AXIS (channel) light[channel] = (float)(sums[channel] / DIRECTIONS);
}

static float measure_depth(PathWorker *worker) {
    const PathFrame *frame = worker->frame;
    PathRays *rays = &worker->paths.rays;
    PATH_EACH_AXIS (axis) {
        rays->origin[axis][0] = frame->camera.eye[axis];
        rays->direction[axis][0] = frame->camera.forward[axis];
    }
    rays->medium[0] = frame->camera.medium;
    rays->limit[0] = INFINITY;
    path_find_cells(worker, rays, 1, PATH_FINDS_BOUNDARIES);
    path_meet_objects(&frame->objects, rays, 1, (PathObjectQuery){0}, &worker->hits,
                      worker->objects_met);
    return core_float_from_bits((uint32_t)worker->hits.key[0]);
}

const PathKernels *SIMD_NAME(path_kernels)(void) {
    static const PathKernels kernels = {path_draw_block, survey_block, path_filter,  path_read_row,
                                        path_develop,    measure_sky,  measure_depth};
    return &kernels;
}
