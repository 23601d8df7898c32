// All that stops rays near an eye, as a list of boxes. They may overlap, and come roughly
// front to back.
#ifndef RAYCAST_TRACE_NEAR_BOXES_H
#define RAYCAST_TRACE_NEAR_BOXES_H
#include "raycast/trace/tracer.h"

enum {
    RAYCAST_MOST_NEAR_BOXES = 1024,
    RAYCAST_WIDEST_VECTOR = 16,
    RAYCAST_MOST_BLOCKERS = 5 * RAYCAST_WIDEST_VECTOR
};

typedef struct {
    int count;
    // The low planes and the high, with room to load the last vector.
    float planes[2][3][RAYCAST_MOST_NEAR_BOXES + RAYCAST_WIDEST_VECTOR];
} RaycastNearBoxes;

// Lists those within the query's distance of any point of a cell, with planes from its low corner.
// It builds all of the tree that is so near, hidden or not. The query is at full detail. False if
// there are too many, or any shapes.
#define raycast_list_near_boxes SIMD_NAME(raycast_list_near_boxes)
bool raycast_list_near_boxes(RaycastTracer *tracer, const RaycastQuery *query, CoreCell cell,
                             RaycastNearBoxes *boxes);

// Gives those within `distance` of an eye in that cell, from the eye. The others become empty.
#define raycast_see_near_boxes SIMD_NAME(raycast_see_near_boxes)
void raycast_see_near_boxes(const RaycastNearBoxes *listed, const RaycastOrigin *eye,
                            float distance, RaycastNearBoxes *seen);

// A short list of such boxes, which is the same for every code path. Empty boxes fill the last
// vector.
typedef struct {
    int count;
    float planes[2][3][RAYCAST_MOST_BLOCKERS];
} RaycastBlockers;

#define raycast_block_everything SIMD_NAME(raycast_block_everything)
void raycast_block_everything(RaycastBlockers *blockers);
// If there are too many, everything is blocked.
#define raycast_choose_blockers SIMD_NAME(raycast_choose_blockers)
void raycast_choose_blockers(const RaycastNearBoxes *boxes, const int chosen[], int count,
                             RaycastBlockers *blockers);
// Likewise, one more.
#define raycast_add_blocker SIMD_NAME(raycast_add_blocker)
void raycast_add_blocker(const RaycastNearBoxes *boxes, int box, RaycastBlockers *blockers);

// A box in each lane, ready for slab tests as it grows from the eye at time 0 to its full size at
// time 1. Along an axis on which it lies round the eye it spreads both ways, and so never leaves a
// slab. These are the times for each cell of a plane's distance.
typedef struct {
    Floats enters_near[3], enters_far[3], leaves_far[3];
} RaycastTargets;

SIMD_INLINE void raycast_set_targets(RaycastTargets *targets, const Floats low[3],
                                     const Floats high[3]) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats of_low = 1.0f / low[axis], of_high = 1.0f / high[axis];
        const Ints runs_down = (Ints)high[axis], is_round_eye = ((Ints)low[axis] ^ runs_down) >> 31;
        targets->enters_near[axis] = floats_select(runs_down, of_low, of_high);
        targets->enters_far[axis] = raycast_where(is_round_eye, of_low);
        targets->leaves_far[axis] =
            raycast_leave_out(is_round_eye, floats_select(runs_down, of_high, of_low));
    }
}

// Does any box touch a segment from the eye to some point of one target?
SIMD_INLINE bool raycast_is_blocked(const RaycastBlockers *boxes, const RaycastTargets *targets,
                                    int lane) {
    const float *nears[3], *fars[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t runs_down = ((Uints)targets->enters_near[axis])[lane] >> 31;
        nears[axis] = boxes->planes[runs_down][axis];
        fars[axis] = boxes->planes[runs_down ^ 1][axis];
    }
    Ints blocks = ints(0);
    for (int first = 0; first == 0 || first < boxes->count; first += SIMD_LANES) {
        Floats enter = floats(0), leave = floats(1);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const Floats near = floats_load(&nears[axis][first]),
                         far = floats_load(&fars[axis][first]);
            enter = floats_max(floats_max(far * targets->enters_far[axis][lane],
                                          near * targets->enters_near[axis][lane]),
                               enter);
            leave = floats_min(far * targets->leaves_far[axis][lane], leave);
        }
        blocks |= floats_less_equal(enter, leave);
    }
    return ints_sign_bits(blocks);
}
#endif
