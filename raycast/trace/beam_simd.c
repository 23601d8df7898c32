#include "raycast/trace/beam.h"

#include <assert.h>

// As raycast_aim, sharing the terms of rows and columns. A camera does not roll, so a direction's
// height depends on its row alone, which saves a third of the divisions.
void raycast_beam_make_rays(RaycastBeam *beam) {
    if (beam->has_rays) return;
    const RaycastPinhole pinhole = beam->pinhole;
    assert(pinhole.right[1] == 0);
    Floats across[RAYCAST_ROW_BLOCKS][3];
    for (int column = 0; column < RAYCAST_ROW_BLOCKS; column++)
        for (int axis = 0; axis < 3; axis += 2)
            across[column][axis] =
                (pinhole.left + (RAYCAST_LANE_X + (float)(4 * column))) * pinhole.right[axis];
    for (int y = 0; y < RAYCAST_TILE_SIDE; y += RAYCAST_VECTOR_ROWS) {
        Floats row[3];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++)
            row[axis] = pinhole.forward[axis] +
                        (pinhole.top + (RAYCAST_LANE_Y + (float)y)) * pinhole.down[axis];
        Floats row_inverse = 1.0f / row[1];
        RaycastRays *rays = &beam->rays[raycast_vector_at(0, y)];
        for (int column = 0; column < RAYCAST_ROW_BLOCKS; column++, rays += RAYCAST_BLOCK_VECTORS) {
            SIMD_UNROLL
            for (int axis = 0; axis < 3; axis++) {
                Floats direction = axis == 1 ? row[1] : row[axis] + across[column][axis];
                rays->direction[axis] = direction;
                rays->inverse[axis] = axis == 1 ? row_inverse : 1.0f / direction;
            }
            rays->key = ints(RAYCAST_NO_HIT);
        }
    }
    beam->has_rays = true;
}
