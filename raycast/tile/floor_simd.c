// An exhibit stands on an unseen floor, which shows only as the shadow on it.
#include "raycast/tile/worker.h"
#include "raycast/trace/slab.h"

#define SHADOW_BRIGHTNESS 0.6f

// The lanes whose ray meets the floor at a point from which the sun is behind the model's box.
static unsigned find_points(const RaycastWorker *worker, int vector, Floats point[3]) {
    const RaycastFrame *frame = worker->frame;
    CoreBox extent = frame->options.scene.model_box;
    Floats direction[3], low[3], high[3], inverse[3];
    raycast_view_rays(worker, vector, point, direction);
    Floats height =
        (float)((double)extent.low.y - frame->eye.cell.y) - frame->eye.fraction[1] - point[1];
    Floats distance = height / direction[1];
    Ints lands = floats_less(height, floats(0)) & floats_less(floats(0), distance) &
                 floats_less(distance, floats(frame->primary.distance));
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = raycast_where(lands, point[axis] + distance * direction[axis]);
        Floats from_cell = point[axis] + frame->eye.fraction[axis];
        low[axis] = (float)((double)extent.low.at[axis] - frame->eye.cell.at[axis]) - from_cell;
        high[axis] = (float)((double)extent.high.at[axis] - frame->eye.cell.at[axis]) - from_cell;
        inverse[axis] = floats_clamp(floats(1 / frame->sky.sun[axis]), -1e20f, 1e20f);
    }
    RaycastSlabs slabs = raycast_slabs(low, high, inverse);
    return ints_sign_bits(lands & raycast_may_enter(&slabs));
}

void raycast_shade_floor(RaycastWorker *worker, const RaycastLanes *lanes) {
    if (core_box_is_empty(worker->frame->options.scene.model_box)) return;
    RaycastLanes asked = {0};
    uint8_t lit[RAYCAST_VECTORS][SIMD_LANES] = {{0}};
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        const Floats *escaped = worker->paths.of[vector].escaped.of;
        unsigned open =
            lanes->of[vector] &
            ints_sign_bits(floats_less(floats(0), escaped[0] + escaped[1] + escaped[2]));
        if (!open) continue;
        Floats point[3];
        raycast_lanes_add(&asked, vector, open & find_points(worker, vector, point));
        raycast_sun_queue_points(&worker->sun, &worker->frame->eye, point, asked.of[vector],
                                 lit[vector]);
    }
    raycast_sun_flush(&worker->sun);
    RAYCAST_EACH_LIVE_VECTOR (vector, &asked) {
        Ints shadowed = ints_from_lane_bits(asked.of[vector]) &
                        ints_equal(ints_load_bytes(lit[vector]), ints(0));
        for (int channel = 0; channel < 3; channel++)
            worker->paths.of[vector].escaped.of[channel] *=
                floats_select(shadowed, floats(SHADOW_BRIGHTNESS), floats(1));
    }
}
