// Rays against one object, a vector at a time: against its model's box, and then through its cells.
#ifndef RAYCAST_OBJECTS_MODEL_H
#define RAYCAST_OBJECTS_MODEL_H
#include "raycast/objects/objects.h"

// Rays in a model's space. Their times are still distances in the world.
typedef struct {
    Floats origin[3], direction[3], inverse[3];
    Floats enter[3];
    Floats start;
    Ints live; // The lanes to follow.
} RaycastModelRays;

SIMD_INLINE void raycast_place_in_model(const RaycastObject *object, const Floats point[3],
                                        RaycastModelRays *rays) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        rays->origin[axis] =
            raycast_dot_constant(object->to_model[axis], point) + object->eye_in_model[axis];
}

SIMD_INLINE void raycast_turn_to_model(const RaycastObject *object, const Floats direction[3],
                                       RaycastModelRays *rays) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Floats along = rays->direction[axis] =
            raycast_dot_constant(object->to_model[axis], direction);
        // Kept finite, so that a ray in one of the model's planes never makes a NaN.
        rays->inverse[axis] = floats_clamp(1.0f / along, -1e20f, 1e20f);
    }
}

// Gives the lanes that enter the model's box before `limit`, and makes them the live ones.
SIMD_INLINE unsigned raycast_enter_model(const float size[3], unsigned lanes, Floats limit,
                                         RaycastModelRays *rays) {
    Floats start = floats(0), end = limit;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Floats at_low = (0.0f - rays->origin[axis]) * rays->inverse[axis];
        Floats at_high = (size[axis] - rays->origin[axis]) * rays->inverse[axis];
        rays->enter[axis] = floats_min(at_low, at_high);
        start = floats_max(rays->enter[axis], start);
        end = floats_min(floats_max(at_low, at_high), end);
    }
    rays->start = start;
    rays->live = ints_from_lane_bits(lanes) & floats_less(start, end);
    return ints_sign_bits(rays->live);
}

// A lane's material is air for a miss, and the rest then means nothing.
typedef struct {
    Ints material, axis;
    Floats distance;
} RaycastModelHits;

// Follows the live rays of a row to their first cells. The second finds only `material`.
#define raycast_step_through_model SIMD_NAME(raycast_step_through_model)
void raycast_step_through_model(const CoreGrid *model, const RaycastModelRays *rays,
                                RaycastSlots slots, RaycastModelHits *hits);
#define raycast_probe_model SIMD_NAME(raycast_probe_model)
void raycast_probe_model(const CoreGrid *model, const RaycastModelRays *rays, RaycastSlots slots,
                         RaycastModelHits *hits);

SIMD_INLINE unsigned raycast_overlapping(const RaycastRectangles *rectangles, const float low[2],
                                         const float high[2]) {
    Ints8 overlaps = ints8(-1);
    SIMD_UNROLL
    for (int side = 0; side < 2; side++)
        overlaps &= floats8_less_equal(rectangles->low[side], floats8(high[side])) &
                    floats8_less_equal(floats8(low[side]), rectangles->high[side]);
    return ints8_sign_bits(overlaps);
}
#endif
