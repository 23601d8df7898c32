#include "raycast/light/sun.h"

#include "raycast/trace/leaf.h"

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
