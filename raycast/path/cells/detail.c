#include "raycast/path/cells/detail.h"

// What is out of view shows only in light, shadows and mirrors, so its cells may be larger.
#define UNSEEN_COARSENING 6.0
#define LEAST_UNSEEN_REACH 64.0

PathDetail path_detail_for(RaycastDetail rule, CoreBox limits, const CoreCamera *camera,
                           const RenderOptions *options) {
    PathDetail detail = {rule, limits, .unseen_reach = INFINITY};
    const bool is_parallel = camera->ortho_height > 0;
    const double pixel = core_camera_pixel_size(camera, options->view.height);
    if (options->view.lod > 0 && !options->scene.is_model)
        detail.unseen_reach = is_parallel
                                  ? ldexp(2 * LEAST_UNSEEN_REACH, rule.finest)
                                  : fmax(rule.reach / UNSEEN_COARSENING, LEAST_UNSEEN_REACH);
    for (int side = 0; side < 4; side++) {
        const double half = pixel * (side < 2 ? options->view.width : options->view.height) / 2;
        const CoreVec3 out =
            core_vec3_scale(side < 2 ? camera->right : camera->up, side & 1 ? 1 : -1);
        detail.offsets[side] = is_parallel ? half : 0;
        detail.sides[side] = is_parallel ? out
                                         : core_vec3_normalize(core_vec3_subtract(
                                               out, core_vec3_scale(camera->forward, half)));
    }
    return detail;
}

static int doublings_past(double distance, double reach) {
    int count = 0;
    while (count < CORE_MAX_DETAIL && distance >= reach * (1 << count)) count++;
    return count;
}

int path_detail_of(const PathDetail *detail, CoreBox box) {
    const CoreVec3 centre = core_cell_corner(detail->rule.centre);
    const CoreVec3 low = core_vec3_subtract(core_cell_corner(box.low), centre),
                   high = core_vec3_subtract(core_cell_corner(box.high), centre);
    CoreVec3 nearest;
    for (int axis = 0; axis < 3; axis++)
        nearest.at[axis] = core_clamp_real(0, low.at[axis], high.at[axis]);
    const double distance = core_vec3_length(nearest);
    if (distance > detail->rule.range) return PATH_OUT_OF_RANGE;
    double outside = 0;
    for (int side = 0; side < 4; side++) {
        const CoreVec3 out = detail->sides[side];
        double least = -detail->offsets[side];
        for (int axis = 0; axis < 3; axis++)
            least += fmin(low.at[axis] * out.at[axis], high.at[axis] * out.at[axis]);
        outside = fmax(outside, least);
    }
    return core_max(core_max(doublings_past(distance, detail->rule.reach), detail->rule.finest),
                    doublings_past(outside, detail->unseen_reach));
}
