// An exhibit stands on a floor, which is painted or shows only as the shadow on it.
#include "raycast/tile/worker.h"
#include "raycast/trace/slab.h"

// Of the floor, from each of these points, which are given from the eye.
SIMD_INLINE Floats height_of_floor(const RaycastFrame *frame, const Floats point[3]) {
    return (float)((double)frame->options.scene.model_box.low.y - frame->eye.cell.y) -
           frame->eye.fraction[1] - point[1];
}

// The lanes whose ray meets the floor at a point from which the sun is behind the model's box.
static unsigned find_points(const RaycastWorker *worker, int vector, Floats point[3]) {
    const RaycastFrame *frame = worker->frame;
    CoreBox extent = frame->options.scene.model_box;
    Floats direction[3], low[3], high[3], inverse[3];
    raycast_view_rays(worker, vector, point, direction);
    Floats height = height_of_floor(frame, point);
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

// The lanes that show some of the background, and whose ray meets the floor in the model's shadow,
// or in the light through its glass. `lit` means something only for those.
static RaycastLanes find_shadows(RaycastWorker *worker, const RaycastLanes *lanes,
                                 RaycastSunlit lit[RAYCAST_VECTORS][SIMD_LANES]) {
    const RaycastFrame *frame = worker->frame;
    RaycastLanes asked = {0}, shadows = {0};
    if (core_box_is_empty(frame->options.scene.model_box) || !(frame->sky.sun[1] > 0))
        return shadows;
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        const Floats *escaped = worker->paths.of[vector].escaped.of;
        unsigned open =
            lanes->of[vector] &
            ints_sign_bits(floats_less(floats(0), escaped[0] + escaped[1] + escaped[2]));
        if (!open) continue;
        Floats point[3];
        ints_store(lit[vector], ints(0));
        raycast_lanes_add(&asked, vector, open & find_points(worker, vector, point));
        raycast_sun_queue_points(&worker->sun, &frame->eye, point, asked.of[vector], lit[vector]);
    }
    raycast_sun_flush(&worker->sun);
    RAYCAST_EACH_LIVE_VECTOR (vector, &asked)
        raycast_lanes_add(&shadows, vector,
                          asked.of[vector] &
                              ~ints_sign_bits(ints_equal(ints_load(lit[vector]), ints(1))));
    return shadows;
}

SIMD_INLINE Floats sun_share(const RaycastSunlit lit[SIMD_LANES], unsigned shadows, int channel) {
    if (!shadows) return floats(1);
    const Ints found = ints_load(lit);
    return floats_select(ints_from_lane_bits(shadows),
                         raycast_reaches_sun(found) * raycast_sun_tint(found, channel), floats(1));
}

static void catch_shadows(RaycastWorker *worker, const RaycastLanes *lanes) {
    RaycastSunlit lit[RAYCAST_VECTORS][SIMD_LANES];
    const RaycastLanes shadows = find_shadows(worker, lanes, lit);
    const float darkest = worker->frame->sky.ground_shadow;
    RAYCAST_EACH_LIVE_VECTOR (vector, &shadows) {
        const Ints is_shaded = ints_from_lane_bits(shadows.of[vector]);
        for (int channel = 0; channel < 3; channel++) {
            const Floats share = sun_share(lit[vector], shadows.of[vector], channel);
            worker->paths.of[vector].escaped.of[channel] *=
                floats_select(is_shaded, darkest + (1 - darkest) * share, floats(1));
        }
    }
}

static void paint_floor(RaycastWorker *worker, const RaycastLanes *lanes) {
    const RaycastFrame *frame = worker->frame;
    RaycastSunlit lit[RAYCAST_VECTORS][SIMD_LANES];
    const RaycastLanes shadows = find_shadows(worker, lanes, lit);
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        RaycastPath *path = &worker->paths.of[vector];
        Floats origin[3], direction[3];
        raycast_view_rays(worker, vector, origin, direction);
        Ints lands = floats_less(direction[1], floats(0));
        // Parallel rays come from infinitely far, wherever they are started.
        if (frame->camera.ortho_height == 0)
            lands &= floats_less(height_of_floor(frame, origin), floats(0));
        for (int channel = 0; channel < 3; channel++) {
            const Floats share = raycast_where(lands, path->escaped.of[channel]);
            path->color.of[channel] +=
                share * (frame->sky.ground_in_shade[channel] +
                         frame->sky.ground_in_sun[channel] *
                             sun_share(lit[vector], shadows.of[vector], channel));
            path->escaped.of[channel] -= share;
        }
    }
}

void raycast_shade_floor(RaycastWorker *worker, const RaycastLanes *lanes) {
    const RenderOptions *options = &worker->frame->options;
    const RenderLighting *lighting = &options->scene.lighting;
    if (lighting->ground == RENDER_PAINTED_GROUND) paint_floor(worker, lanes);
    if (lighting->ground == RENDER_SHADOW_GROUND &&
        (options->view.background == RENDER_BACKGROUND_SKY || lighting->shadow_is_alpha))
        catch_shadows(worker, lanes);
}

void raycast_mirror_floor(const RaycastFrame *frame, const RaycastVec3 *directions,
                          RaycastSlots slots, RaycastColors *skies) {
    if (frame->options.scene.lighting.ground != RENDER_PAINTED_GROUND) return;
    RAYCAST_EACH_SLOT (slot, slots) {
        const Ints looks_down = floats_less(directions[slot].of[1], floats(0));
        for (int channel = 0; channel < 3; channel++)
            skies[slot].of[channel] = floats_select(
                looks_down,
                floats(frame->sky.ground_in_shade[channel] + frame->sky.ground_in_sun[channel]),
                skies[slot].of[channel]);
    }
}
