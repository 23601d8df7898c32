#include "triangle/cull/probe.h"

RaycastOrigin triangle_ray_start(const TriangleView *view, double x, double y) {
    CoreVec3 offset =
        core_vec3_add(core_vec3_scale(view->right, (view->left + x) * view->pixel_size),
                      core_vec3_scale(view->down, (view->top + y) * view->pixel_size));
    RaycastOrigin origin = raycast_origin_at(core_vec3_add(view->fraction, offset));
    for (int axis = 0; axis < 3; axis++) origin.cell.at[axis] += view->anchor.at[axis];
    return origin;
}
