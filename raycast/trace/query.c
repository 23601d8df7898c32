#include "raycast/trace/query.h"

RaycastOrigin raycast_origin_at(CoreVec3 position) {
    RaycastOrigin origin;
    for (int axis = 0; axis < 3; axis++) {
        double cell = floor(position.at[axis]);
        double steps = floor((position.at[axis] - cell) / RAYCAST_FRACTION_STEP + 0.5);
        origin.cell.at[axis] = (int32_t)cell;
        origin.fraction[axis] = (float)core_clamp_real(
            steps * RAYCAST_FRACTION_STEP, RAYCAST_OFF_LATTICE, 1 - RAYCAST_FRACTION_STEP);
    }
    return origin;
}

// From the face's exact plane: a point along the eye's ray can round into the cell, which would
// then shadow itself.
RaycastOrigin raycast_origin_on_face(CoreCell cell, int axis, int side, float u, float v) {
    RaycastOrigin origin = {.cell = cell};
    origin.cell.at[axis] += side;
    origin.fraction[axis] = side > 0 ? RAYCAST_OFF_LATTICE : 1 - RAYCAST_FRACTION_STEP;
    origin.fraction[raycast_u_axis(axis)] = u;
    origin.fraction[raycast_v_axis(axis)] = v;
    return origin;
}

CoreBox raycast_box_around(CoreCell centre, double distance) {
    // The margin covers the origin's fraction, and the rounding of a hit's distance.
    double reach = ceil(distance * (1 + 0x1p-16)) + 2;
    CoreBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] = (int32_t)fmax(centre.at[axis] - reach, CORE_WORLD_MIN);
        box.high.at[axis] = (int32_t)fmin(centre.at[axis] + reach, CORE_WORLD_MAX + 1.0);
    }
    return box;
}
