// No vectors here: it is built for each code path to get that path's bit-counting instructions.
#include "raycast/light/surround.h"

#include <stdlib.h>

// Its root, times RAYCAST_OPEN_CORNER, must not pass RAYCAST_CORNER_MAX.
#define MOST_OPENNESS 1.38f

static const RaycastNeighbourhood *neighbourhood_of(RaycastSurround *surround, CoreCell cell,
                                                    int detail) {
    CoreCell origin = core_cell_align(cell, detail + SVO_LEAF_LEVEL);
    RaycastNeighbourhood *near =
        &surround->neighbourhoods[raycast_memo_slot(origin, detail + SVO_LEAF_LEVEL) %
                                  RAYCAST_NEIGHBOURHOOD_MEMO];
    if (near->detail == detail && core_cell_equal(near->origin, origin)) return near;
    near->origin = origin;
    near->detail = detail;
    int32_t span = SVO_LEAF_SIDE << detail;
    SvoLeaves leaves;
    raycast_tracer_opaque_cells(surround->tracer,
                                core_cell(origin.x - span, origin.y - span, origin.z - span),
                                detail, 3, &leaves);
    for (int z = 0; z < 3; z++)
        for (int y = 0; y < 3; y++)
            memcpy(near->leaves[z][y], &leaves.of[svo_mask_index(0, y, z)],
                   sizeof near->leaves[z][y]);
    return near;
}

// The eight octants round a lattice point, given in cells (0 to 4) from the middle leaf's origin.
SIMD_INLINE void read_octants(const RaycastNeighbourhood *near, CoreCell point,
                              SvoMask octants[8]) {
    SvoMask by_x[3][3][2], by_y[3][2][2];
    SIMD_UNROLL
    for (int z = 0; z < 3; z++) {
        SIMD_UNROLL
        for (int y = 0; y < 3; y++) {
            const SvoMask *row = near->leaves[z][y];
            by_x[z][y][0] = svo_mask_slide(row[0], row[1], 0, point.x);
            by_x[z][y][1] = svo_mask_slide(row[1], row[2], 0, point.x);
        }
        SIMD_UNROLL
        for (int part = 0; part < 4; part++) {
            int x = part & 1, y = part >> 1;
            by_y[z][y][x] = svo_mask_slide(by_x[z][y][x], by_x[z][y + 1][x], 1, point.y);
        }
    }
    SIMD_UNROLL
    for (int octant = 0; octant < 8; octant++) {
        int x = octant & 1, y = octant >> 1 & 1, z = octant >> 2;
        octants[octant] = svo_mask_slide(by_y[z][y][x], by_y[z + 1][y][x], 2, point.z);
    }
}

void raycast_corner_openness(RaycastSurround *surround, CoreCell cell, int axis, int side,
                             float openness[4]) {
    const RaycastNeighbourhood *near = neighbourhood_of(surround, cell, 0);
    const int u_axis = raycast_u_axis(axis), v_axis = raycast_v_axis(axis);
    for (int corner = 0; corner < 4; corner++) {
        CoreCell point = core_cell(cell.x & 3, cell.y & 3, cell.z & 3);
        point.at[axis] += side > 0;
        point.at[u_axis] += corner & 1;
        point.at[v_axis] += corner >> 1;
        SvoMask octants[8];
        read_octants(near, point, octants);
        int open = 0, unbacked = 0;
        for (int quarter = 0; quarter < 4; quarter++) {
            int octant = (side > 0) << axis | (quarter & 1) << u_axis | (quarter >> 1) << v_axis;
            const SvoMask *rays = surround->shapes->rays[axis][octant];
            SIMD_UNROLL
            for (int ray = 0; ray < RAYCAST_OCCLUSION_RAYS; ray++)
                open += (octants[octant] & rays[ray]) == 0;
            int behind = octant ^ 1 << axis;
            int nearest =
                svo_mask_index(behind & 1 ? 0 : 3, behind & 2 ? 0 : 3, behind & 4 ? 0 : 3);
            unbacked += !(octants[behind] >> nearest & 1);
        }
        // A corner on an outer edge is a little brighter, so that steps show from above too.
        float rim = 1 + (MOST_OPENNESS - 1) / 3 * (float)core_min(unbacked, 3);
        openness[corner] = rim * (float)open / (4 * RAYCAST_OCCLUSION_RAYS);
    }
}

SIMD_INLINE bool is_opaque(const SvoMask octants[8], CoreCell steps) {
    int octant = (steps.x >= 0) | (steps.y >= 0) << 1 | (steps.z >= 0) << 2;
    return octants[octant] >> svo_mask_index_of(steps, 0) & 1;
}

// Far enough out that the steps of a smooth slope do not shade one another. It goes from the face
// through open cells, so it never ends up on the far side of a thin wall.
static CoreCell find_clear_cell(const SvoMask octants[8], const float normal[3], int axis,
                                int side) {
    int x = axis == 0 ? side : 0, y = axis == 1 ? side : 0, z = axis == 2 ? side : 0;
    SIMD_UNROLL
    for (int step = 0; step < 3; step++) { // With no branch: each would be a guess.
        float gap_x = 2 * normal[0] - (float)x, gap_y = 2 * normal[1] - (float)y,
              gap_z = 2 * normal[2] - (float)z;
        float size_x = fabsf(gap_x), size_y = fabsf(gap_y), size_z = fabsf(gap_z);
        int by_x = (size_x > 0.5f) & (size_x >= size_y) & (size_x >= size_z);
        int by_y = (size_y > 0.5f) & (size_y > size_x) & (size_y >= size_z);
        int by_z = (size_z > 0.5f) & (size_z > size_x) & (size_z > size_y);
        by_x *= 2 * (gap_x > 0) - 1;
        by_y *= 2 * (gap_y > 0) - 1;
        by_z *= 2 * (gap_z > 0) - 1;
        int is_open = !is_opaque(octants, core_cell(x + by_x, y + by_y, z + by_z));
        x += by_x * is_open;
        y += by_y * is_open;
        z += by_z * is_open;
    }
    return core_cell(x, y, z);
}

// The 4 x 4 x 4 cells that start this many steps (-4 to 0) from the octants' point.
SIMD_INLINE SvoMask window(const SvoMask octants[8], int x, int y, int z) {
    SvoMask by_y[2];
    SIMD_UNROLL
    for (int half = 0; half < 2; half++) {
        const SvoMask *four = &octants[4 * half];
        by_y[half] = svo_mask_slide(svo_mask_slide(four[0], four[1], 0, x + 4),
                                    svo_mask_slide(four[2], four[3], 0, x + 4), 1, y + 4);
    }
    return svo_mask_slide(by_y[0], by_y[1], 2, z + 4);
}

static SvoMask find_surface(const SvoMask octants[8], const float normal[3]) {
    SvoMask covered = window(octants, normal[0] < 0 ? -2 : 0, -1, -1) &
                      window(octants, -1, normal[1] < 0 ? -2 : 0, -1) &
                      window(octants, -1, -1, normal[2] < 0 ? -2 : 0);
    return window(octants, -1, -1, -1) & ~covered & svo_mask_before(0, 3) & svo_mask_before(1, 3) &
           svo_mask_before(2, 3);
}

RaycastSlope raycast_slope_at(RaycastSurround *surround, CoreCell cell, int detail, int face_axis,
                              int side) {
    // Of the 251 cells in the ball, 148 are solid on a plain.
    enum { BALL_CELLS = 251, OPEN_ON_A_PLAIN = 103 };
    SvoMask octants[8];
    CoreCell point = core_cell(cell.x >> detail & 3, cell.y >> detail & 3, cell.z >> detail & 3);
    read_octants(neighbourhood_of(surround, cell, detail), point, octants);
    // The normal points away from the centre of mass.
    int solid = 0, moment[3] = {0, 0, 0};
    SIMD_UNROLL
    for (int octant = 0; octant < 8; octant++) {
        SvoMask cells = octants[octant] & surround->shapes->ball[octant];
        int count = __builtin_popcountll(cells);
        solid += count;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            SvoMask odd = svo_mask_slice(axis, 1) | svo_mask_slice(axis, 3);
            moment[axis] += __builtin_popcountll(cells & odd) +
                            2 * __builtin_popcountll(cells & ~svo_mask_before(axis, 2)) -
                            (octant >> axis & 1 ? 0 : 4 * count);
        }
    }
    // A thin wall or a lone cell has no slope to speak of, and keeps the way that its face looks.
    enum { LEAST_MOMENT = 70 }; // A plain has 180.
    int strength = abs(moment[0]) + abs(moment[1]) + abs(moment[2]);
    if (strength < LEAST_MOMENT)
        moment[face_axis] =
            -side * core_max(-side * moment[face_axis] + LEAST_MOMENT - strength, 1);
    RaycastSlope slope = {.moment = {moment[0], moment[1], moment[2]},
                          .openness = (float)core_min(BALL_CELLS - solid, OPEN_ON_A_PLAIN) /
                                      OPEN_ON_A_PLAIN};
    raycast_normal_of(moment, slope.normal);
    slope.clear_cell = find_clear_cell(octants, slope.normal, face_axis, side);
    slope.surface = find_surface(octants, slope.normal);
    return slope;
}
