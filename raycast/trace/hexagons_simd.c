#include "raycast/trace/hexagons.h"

// Lowers `least` to the measures of a vector's searching rays.
SIMD_INLINE void measure_vector(const RaycastHexagons *hexagons, const RaycastBeam *beam,
                                CoreCell anchor, int vector, Floats least[RAYCAST_MEASURES],
                                Floats *spread) {
    const RaycastOrigins *origins = &beam->origins[vector];
    Ints finished = ~beam->rays[vector].key >> 31;
    Floats point[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        Ints cells = (Ints)((Uints)origins->cell[axis] - (uint32_t)anchor.at[axis]);
        Floats cell = raycast_leave_out(finished, floats_from_ints(cells));
        least[6 + axis] = floats_min(hexagons->octant >> axis & 1 ? -cell : cell, least[6 + axis]);
        point[axis] = cell + origins->fraction[axis];
        *spread = floats_max(floats_abs(point[axis]), *spread);
    }
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int u = raycast_u_axis(axis), v = raycast_v_axis(axis);
        Floats cross = point[u] * hexagons->direction[v] - point[v] * hexagons->direction[u];
        least[axis] = floats_min(cross, least[axis]);
        least[3 + axis] = floats_min(-cross, least[3 + axis]);
    }
}

void raycast_bound_blocks(RaycastHexagons *hexagons, const RaycastBeam *beam,
                          const RaycastRay *first, uint64_t blocks) {
    memcpy(hexagons->direction, first->direction, sizeof hexagons->direction);
    hexagons->octant = raycast_descending_axes(first);
    Floats spread = floats(0);
    RAYCAST_EACH_ROW(row, blocks) {
        Floats8 lanes[RAYCAST_MEASURES][8];
        for (int column = 0; column < 8; column++) {
            const int block = 8 * (int)row + column;
            Floats least[RAYCAST_MEASURES];
            SIMD_UNROLL
            for (int index = 0; index < RAYCAST_MEASURES; index++) least[index] = floats(INFINITY);
            RAYCAST_EACH_VECTOR (vector, blocks & (uint64_t)1 << block)
                measure_vector(hexagons, beam, first->origin.cell, vector, least, &spread);
            SIMD_UNROLL
            for (int index = 0; index < RAYCAST_MEASURES; index++)
                lanes[index][column] = floats8_lesser_lanes(least[index]);
        }
        for (int index = 0; index < RAYCAST_MEASURES; index++) {
            hexagons->of_blocks[row][index] = floats8_least_of_each(lanes[index]);
            hexagons->of_rows[index][row] = floats8_least(hexagons->of_blocks[row][index]);
        }
    }
    hexagons->spread = raycast_greatest(spread);
}
