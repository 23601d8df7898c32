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

// The keys between which a ray is in slabs of a leaf, given the number of each along one axis.
SIMD_INLINE void slab_keys(const RaycastLeaf *leaf, const RaycastRay *ray, int axis, Ints8 slabs,
                           Ints8 *enter, Ints8 *leave) {
    const int32_t corner = leaf->origin.at[axis] - ray->origin.cell.at[axis];
    const Floats8 fraction = floats8(ray->origin.fraction[axis]);
    const Ints8 low = (slabs << leaf->detail) + corner, high = low + ints8(1 << leaf->detail);
    const Floats8 at_low = raycast_plane_distance8(low, fraction) * ray->inverse[axis];
    const Floats8 at_high = raycast_plane_distance8(high, fraction) * ray->inverse[axis];
    *enter = raycast_keys8(floats8_min(at_low, at_high), axis);
    *leave = raycast_keys8(floats8_max(at_low, at_high), axis);
}

// As raycast_step_through_leaf, by testing all 64 cells, which needs no branch.
SIMD_INLINE int32_t test_every_cell(const RaycastLeaf *leaf, const RaycastRay *ray) {
    Ints8 x_enter, x_leave, z_enter, z_leave, least = ints8(INT32_MAX);
    slab_keys(leaf, ray, 0, SIMD_EIGHT_INDEX & 3, &x_enter, &x_leave);
    slab_keys(leaf, ray, 2, SIMD_EIGHT_INDEX & 3, &z_enter, &z_leave);
    x_enter = ints8_max(x_enter, ints8(RAYCAST_INSIDE));
    SIMD_UNROLL
    for (int half = 0; half < 2; half++) {
        Ints8 enter, leave;
        slab_keys(leaf, ray, 1, (SIMD_EIGHT_INDEX >> 2) + 2 * half, &enter, &leave);
        enter = ints8_max(enter, x_enter);
        leave = ints8_min(leave, x_leave);
        SIMD_UNROLL
        for (int z = 0; z < SVO_LEAF_SIDE; z++) {
            const Ints8 in = ints8_max(enter, ints8(z_enter[z])),
                        out = ints8_min(leave, ints8(z_leave[z]));
            const Ints8 cells =
                ints8((int32_t)(leaf->cells >> 32 * (z / 2))) &
                (Ints8)((Uints8)ints8(1) << (Uints8)(SIMD_EIGHT_INDEX + 16 * (z % 2) + 8 * half));
            const Ints8 misses = ints8_less(out, in) | ints8_equal(cells, ints8(0));
            least = ints8_min(least, in | (misses & INT32_MAX));
        }
    }
    int32_t key = least[0];
    SIMD_UNROLL
    for (int lane = 1; lane < 8; lane++) key = core_min(key, least[lane]);
    return key == INT32_MAX ? RAYCAST_NO_HIT : key;
}

void raycast_step_lanes(const RaycastLeaf *leaf, RaycastBeam *beam, int vector, unsigned lanes) {
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        RaycastRay ray = raycast_beam_ray(beam, vector, lane);
        beam->rays[vector].key[lane] = test_every_cell(leaf, &ray);
    }
}
