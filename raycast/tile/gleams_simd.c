#include "raycast/tile/gleams.h"

#include "raycast/tile/worker.h"

// Gives the lanes that reflect anything.
static unsigned split_object_light(RaycastWorker *worker, int vector) {
    RaycastObjectHits *hits = &worker->object_hits[vector];
    RaycastGleams *gleams = &worker->gleams;
    const Floats *ray = worker->paths.directions[vector].of;
    const Ints finished = ints_from_lane_bits(hits->finished);
    RaycastLooks looks;
    raycast_gather_looks(worker->frame->looks, hits->material & finished, &looks);
    Ints is_cloud = ints(0);
    for (unsigned rest = hits->finished; rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        is_cloud[lane] = -worker->frame->looks[hits->material[lane]].is_cloud;
    }
    const Floats along = raycast_dot(ray, hits->normal);
    const Floats grazing = raycast_grazing(floats_min(floats_abs(along), floats(1)));
    const Floats fresnel = raycast_where(floats_less(floats(0), looks.transparency) & ~is_cloud,
                                         raycast_fresnel(grazing));
    const Floats mirrored = (1.0f - fresnel) * looks.shine;
    const Ints lanes = finished & floats_less(floats(0), fresnel + mirrored);
    gleams->faces[vector] = hits->face;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        gleams->point[vector][axis] = worker->points[vector].of[axis];
        gleams->direction[vector][axis] =
            floats_select(lanes, ray[axis] - 2.0f * along * hits->normal[axis], ray[axis]);
    }
    // A flash and a glow show on a mirror too.
    const Floats shown = 1.0f - RAYCAST_FLASH_SHARE * hits->flash;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        const Floats albedo = render_unpack_albedo(hits->albedo, channel);
        Floats *color = &hits->color.of[channel];
        gleams->reflected[vector].of[channel] =
            shown * (fresnel + mirrored * floats_mix(albedo, floats(1), grazing));
        *color = floats_select(
            lanes, floats_mix(*color, looks.emission[channel], shown * (fresnel + mirrored)),
            *color);
    }
    return ints_sign_bits(lanes);
}

void raycast_find_gleams(RaycastWorker *worker, RaycastLanes *lanes) {
    RAYCAST_EACH_LIVE_VECTOR (vector, &worker->object_lanes) {
        if (worker->object_hits[vector].finished)
            raycast_lanes_add(lanes, vector, split_object_light(worker, vector));
    }
}

void raycast_aim_gleams(RaycastWorker *worker, const RaycastLanes *lanes) {
    RaycastBeam *beam = &worker->mirror;
    RAYCAST_EACH_VECTOR (vector, lanes->blocks) {
        const Ints live = ints_from_lane_bits(lanes->of[vector]);
        beam->origins[vector] =
            raycast_origins_from(&worker->frame->eye, worker->gleams.point[vector], live);
        raycast_aim_along(&beam->rays[vector], worker->gleams.direction[vector], live);
    }
}
