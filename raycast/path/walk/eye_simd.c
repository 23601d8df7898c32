// Starts paths at the camera.
#include "raycast/path/walk/random.h"
#include "raycast/path/walk/stages.h"

static uint32_t reverse_bits(uint32_t bits) {
    bits = __builtin_bswap32(bits);
    bits = (bits & 0x0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f);
    bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
    return (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
}

// `x` and `y` are on the picture's plane, from its middle.
SIMD_INLINE void aim(const PathCamera *camera, const PathDice *dice, Floats x, Floats y,
                     Floats origin[3], Floats direction[3]) {
    Floats from[2] = {floats(0), floats(0)}, slope[2] = {x, y};
    if (camera->is_parallel) from[0] = x, from[1] = y, slope[0] = slope[1] = floats(0);
    if (camera->lens_radius > 0) {
        Floats lens[2];
        path_on_circle(path_roll(dice, PATH_LENS_V), path_roll(dice, PATH_LENS_U), &lens[0],
                       &lens[1]);
        for (int side = 0; side < 2; side++) {
            from[side] += lens[side] * camera->lens_radius;
            slope[side] -= lens[side] * (camera->lens_radius / camera->focus);
        }
    }
    PATH_EACH_AXIS (axis) {
        origin[axis] =
            camera->eye[axis] + (from[0] * camera->right[axis] + from[1] * camera->down[axis]);
        direction[axis] = camera->forward[axis] +
                          (slope[0] * camera->right[axis] + slope[1] * camera->down[axis]);
    }
    raycast_normalize(direction, direction);
}

static void clear_samples(PathSamples *samples, int count) {
    const size_t bytes = (size_t)count * sizeof(float);
    for (int channel = 0; channel < 3; channel++) {
        memset(samples->light[channel], 0, bytes);
        memset(samples->light[channel] + PATH_SETTLED, 0, bytes);
        memset(samples->albedo[channel], 0, bytes);
    }
    memset(samples->key, 0, bytes);
    PATH_EACH_VECTOR (first, count) floats_store(&samples->alpha[first], floats(1));
}

void path_start_at_eye(PathWorker *worker, const PathBlock *block) {
    const PathFrame *frame = worker->frame;
    const PathCamera camera = frame->camera;
    const RenderView *view = &frame->options.view;
    PathStates *paths = &worker->paths;
    const uint32_t salt = (uint32_t)frame->purpose * 0x632be5abU + 0x68bc21eb;
    // An eye in glass sees what one would that looked into it.
    const PathFinish *medium = &frame->finishes->finishes[camera.medium];
    const float stride = (float)block->stride;
    worker->count = block->samples * PATH_BLOCK_PIXELS;
    worker->depth = 0;
    worker->ignores_lamps = block->ignores_lamps;
    worker->lamplight = 0;
    worker->lamp_importance = 0;
    worker->seed = (uint32_t)core_mix64(
        ((uint64_t)block->left << 48 | (uint64_t)block->top << 32 | (uint32_t)block->first_sample) +
        salt);
    worker->paths_started += (uint64_t)worker->count;
    clear_samples(&worker->samples, worker->count);
    PATH_EACH_VECTOR (first, worker->count) {
        const Ints number = first + SIMD_LANE_INDEX;
        const Ints x = block->left + (number & (PATH_BLOCK_SIDE - 1)) * block->stride;
        const Ints y = block->top + ((number & (PATH_BLOCK_PIXELS - 1)) >> 3) * block->stride;
        const uint32_t rank =
            reverse_bits((uint32_t)(block->first_sample + first / PATH_BLOCK_PIXELS));
        const PathDice dice = {path_hash((Uints)(x | y << 16) + salt), (Uints)ints((int32_t)rank),
                               0};
        const Floats across = floats_from_ints(x) - 0.5f * (float)view->width +
                              path_roll(&dice, PATH_PIXEL_X) * stride;
        const Floats down = floats_from_ints(y) - 0.5f * (float)view->height +
                            path_roll(&dice, PATH_PIXEL_Y) * stride;
        Floats origin[3], direction[3];
        aim(&camera, &dice, across * camera.pixel_size, down * camera.pixel_size, origin,
            direction);
        path_store(paths->rays.origin, first, origin);
        path_store(paths->rays.direction, first, direction);
        PATH_EACH_AXIS (channel)
            floats_store(&paths->weight[channel][first],
                         floats(medium->tint[channel] / (medium->index * medium->index)));
        ints_store(&paths->state[first], number);
        ints_store(&paths->pixel[first], (Ints)dice.pixel);
        ints_store(&paths->rank[first], (Ints)dice.rank);
        ints_store(&paths->rays.medium[first], ints(camera.medium));
        ints_store(&paths->chain[first], ints(0));
        floats_store(&paths->travelled[first], floats(0));
        floats_store(&paths->rivalry[first], floats(0));
    }
}
