#include "raycast/trace/leaf.h"

int32_t raycast_step_through_leaf(const RaycastLeaf *leaf, const RaycastRay *ray) {
    // The keys of the leaf's five planes on each axis, in the order that the ray crosses them.
    Ints8 keys[3];
    int32_t key = RAYCAST_INSIDE;
    int mirrored = 0;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        bool descends = signbit(ray->inverse[axis]);
        Ints8 planes = descends ? (Ints8){4, 3, 2, 1, 0, 0, 0, 0} : (Ints8){0, 1, 2, 3, 4, 4, 4, 4};
        planes = (planes << leaf->detail) + (leaf->origin.at[axis] - ray->origin.cell.at[axis]);
        Floats8 distances = raycast_plane_distance8(planes, floats8(ray->origin.fraction[axis]));
        keys[axis] = raycast_keys8(distances * ray->inverse[axis], axis);
        key = core_max(key, keys[axis][0]);
        mirrored |= (descends ? 3 : 0) << 2 * axis;
    }
    int crossed[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        crossed[axis] =
            __builtin_ctz(ints8_sign_bits(ints8_less(ints8(key), keys[axis])) | 1U << 5);

    while (crossed[0] <= 4 && crossed[1] <= 4 && crossed[2] <= 4) {
        int index = svo_mask_index(crossed[0] - 1, crossed[1] - 1, crossed[2] - 1) ^ mirrored;
        if (leaf->cells >> index & 1) return key;
        key = core_min(keys[0][crossed[0]], core_min(keys[1][crossed[1]], keys[2][crossed[2]]));
        crossed[key & RAYCAST_KEY_AXIS]++;
    }
    return RAYCAST_NO_HIT;
}

void raycast_step_lanes(const RaycastLeaf *leaf, RaycastBeam *beam, int vector, unsigned lanes) {
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        RaycastRay ray = raycast_beam_ray(beam, vector, lane);
        beam->rays[vector].key[lane] = raycast_step_through_leaf(leaf, &ray);
    }
}
