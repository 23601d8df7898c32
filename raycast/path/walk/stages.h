// The stages of a batch of paths. Each is in the file of its name.
#ifndef RAYCAST_PATH_WALK_STAGES_H
#define RAYCAST_PATH_WALK_STAGES_H
#include "raycast/path/walk/vectors.h"

// Some samples of each pixel of a block. In a survey, a pixel stands for a larger square.
typedef struct {
    int left, top, stride; // In the picture's pixels.
    int first_sample, samples;
    bool ignores_lamps; // It finds them only by chance.
} PathBlock;

SIMD_INLINE void path_find_cells(PathWorker *worker, const PathRays *rays, int count,
                                 PathQuery query) {
    if (worker->frame->has_shapes)
        path_trace_shapes(path_trace_here, &worker->tracer, rays, count,
                          query == PATH_FINDS_KEYS ? PATH_FINDS_CELLS : query, &worker->hits,
                          &worker->shapes);
    else
        path_trace_here(&worker->tracer, rays, count, query, &worker->hits);
}

#define path_start_at_eye SIMD_NAME(path_start_at_eye)
void path_start_at_eye(PathWorker *worker, const PathBlock *block);
// Takes each path from its ray's hit to its next vertex, and drops those that end.
#define path_arrive SIMD_NAME(path_arrive)
void path_arrive(PathWorker *worker);

// These aim from each vertex at one kind of light.
#define path_aim_at_sun SIMD_NAME(path_aim_at_sun)
void path_aim_at_sun(PathWorker *worker);
#define path_aim_at_highlights SIMD_NAME(path_aim_at_highlights)
void path_aim_at_highlights(PathWorker *worker);
#define path_aim_at_carried SIMD_NAME(path_aim_at_carried)
void path_aim_at_carried(PathWorker *worker, const RaycastBounds *vertices);
#define path_aim_at_lamps SIMD_NAME(path_aim_at_lamps)
void path_aim_at_lamps(PathWorker *worker, const RaycastBounds *vertices);

// Empties the queue of shadows. They go straight through whatever is clear, unless `must_not_bend`.
// Gives the exposed light that arrived, as a whole number, whose sum is the same in any order.
enum { PATH_TALLY_UNIT = 1 << 14 };
#define path_cast_shadows SIMD_NAME(path_cast_shadows)
int32_t path_cast_shadows(PathWorker *worker, bool must_not_bend, bool has_owners);

// Gives each path its next direction.
#define path_scatter SIMD_NAME(path_scatter)
void path_scatter(PathWorker *worker);

// Fills in the worker's samples.
#define path_trace_block SIMD_NAME(path_trace_block)
void path_trace_block(PathWorker *worker, const PathBlock *block);

// These empty the two queues into the samples.
#define path_flush_deposits SIMD_NAME(path_flush_deposits)
void path_flush_deposits(PathWorker *worker);
#define path_flush_escapes SIMD_NAME(path_flush_escapes)
void path_flush_escapes(PathWorker *worker);

// The sky's light in some directions, as it falls on the scene.
#define path_ambient_colors SIMD_NAME(path_ambient_colors)
void path_ambient_colors(const PathFrame *frame, const Floats direction[3], Floats color[3]);

SIMD_INLINE void path_queue(PathDeposits *queue, Ints state, const Floats light[3],
                            SimdPacking packing) {
    path_store_packed(queue->light, queue->count, light, packing);
    ints_store_packed(&queue->target[queue->count], state & PATH_TARGET_MASK, packing);
    queue->count += packing.count;
}

SIMD_INLINE void path_deposit(PathWorker *worker, Ints lanes, Ints state, const Floats light[3]) {
    if (worker->deposits.count > PATH_BATCH - SIMD_LANES) path_flush_deposits(worker);
    path_queue(&worker->deposits, state, light, simd_packing(ints_sign_bits(lanes)));
}

// At most once for each path between flushes.
SIMD_INLINE void path_escape(PathWorker *worker, Ints lanes, Ints state, const Floats weight[3],
                             const Floats direction[3]) {
    const SimdPacking packing = simd_packing(ints_sign_bits(lanes));
    path_store_packed(worker->escapes.direction, worker->escapes.count, direction, packing);
    path_queue(&worker->escapes, state, weight, packing);
}

// Likewise. The light arrives if nothing stops the ray within `reach`.
SIMD_INLINE SimdPacking path_ask_shadow(PathWorker *worker, int first, Ints lanes, Ints state,
                                        const Floats place[3], const Floats direction[3],
                                        Floats reach, const Floats light[3]) {
    PathShadows *shadows = &worker->shadows;
    const SimdPacking packing = simd_packing(ints_sign_bits(lanes));
    const int end = shadows->count;
    path_store_packed(shadows->rays.origin, end, place, packing);
    path_store_packed(shadows->rays.direction, end, direction, packing);
    path_store_packed(shadows->light, end, light, packing);
    floats_store_packed(&shadows->rays.limit[end], reach, packing);
    ints_store_packed(&shadows->target[end], state & PATH_TARGET_MASK, packing);
    if (worker->frame->finishes->has_clear)
        ints_store_packed(&shadows->rays.medium[end], ints_load(&worker->paths.rays.medium[first]),
                          packing);
    shadows->count += packing.count;
    return packing;
}

#define PATH_BRIGHTEST 32.0f

// Unless the picture is unbiased, dims light that a path would find too seldom to average out.
SIMD_INLINE void path_clamp(const PathFrame *frame, Ints lanes, float whites, Floats light[3]) {
    const float most = whites * frame->white;
    if (frame->options.view.is_unbiased) return;
    const Floats scale =
        floats_select(lanes, most / floats_max(path_brightest(light), floats(most)), floats(1));
    PATH_EACH_AXIS (channel) light[channel] *= scale;
}
#endif
