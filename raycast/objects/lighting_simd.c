// Light on objects, and their shadows on the world. None of it is cached, since objects move.
#include "raycast/worker.h"

SIMD_INLINE void find_points(const RaycastWorker *worker, int vector, Floats distance,
                             Floats point[3]) {
    if (!worker->view.is_parallel) {
        for (int axis = 0; axis < 3; axis++)
            point[axis] = distance * worker->paths.directions[vector][axis];
        return;
    }
    Floats direction[3];
    raycast_view_rays(worker, vector, point, direction);
    for (int axis = 0; axis < 3; axis++) point[axis] += distance * direction[axis];
}

void raycast_light_from_objects(RaycastWorker *worker, const RaycastLanes *found) {
    const RaycastFrame *frame = worker->frame;
    if (frame->objects->count == 0 && frame->carried->count == 0) return;
    RAYCAST_EACH_LIVE_VECTOR (vector, found)
        find_points(worker, vector, worker->view.hits[vector].distance, worker->points.of[vector]);
    if (frame->carried->count) raycast_add_carried_lights(worker, found);
    if (frame->objects->count == 0) return;
    RaycastLanes shadowed = raycast_object_shadows(worker, found, &worker->points);
    RAYCAST_EACH_LIVE_VECTOR (vector, &shadowed)
        worker->view_surfaces[vector].under_object = shadowed.of[vector];
}

static void color_hits(const RaycastFrame *frame, RaycastObjectHits *hits, Floats sunlit,
                       const RaycastColors *carried, const RaycastTexels *texels) {
    const RaycastSky *sky = &frame->sky;
    static const float flash_color[3] = {1.2f, 0.06f, 0.04f};
    Ints albedo;
    Floats daylight, flash;
    RaycastColors glow, lamps;
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        const RaycastLook *look = &frame->looks[hits->material[lane]];
        const RaycastObject *object = &frame->objects->all[hits->object[lane]];
        albedo[lane] = (int32_t)look->albedo;
        daylight[lane] = object->light.sky;
        flash[lane] = object->flash;
        for (int channel = 0; channel < 3; channel++) {
            glow.of[channel][lane] = look->emission[channel];
            lamps.of[channel][lane] = object->light.lamps[channel];
        }
    }
    Floats facing = raycast_dot_constant(sky->sun, hits->normal), up = hits->normal[1];
    if (texels) {
        const Floats sun[3] = {floats(sky->sun[0]), floats(sky->sun[1]), floats(sky->sun[2])};
        albedo = raycast_textured_albedo(albedo, ints_from_lane_bits(texels->lanes), texels);
        facing = raycast_bumped_facing(texels, sun, facing);
        up = texels->normal[1];
    }
    Floats sunlight = floats_max(facing, floats(0)) * sunlit;
    if (texels) raycast_add_sheen(sky, texels, albedo, sunlight, &glow);
    Floats all_round = 0.74f + 0.26f * up + 0.08f * facing;
    for (int channel = 0; channel < 3; channel++) {
        Floats light = sunlight * sky->sunlight[channel] + carried->of[channel] +
                       all_round * (daylight * sky->skylight[channel] + lamps.of[channel]) +
                       (0.7f - 0.4f * up) * daylight * sky->bounce[channel];
        hits->color.of[channel] =
            floats_mix(raycast_unpack_albedo(albedo, channel) * light + glow.of[channel],
                       floats(flash_color[channel]), 0.7f * flash);
    }
}

void raycast_light_objects(RaycastWorker *worker) {
    const RaycastFrame *frame = worker->frame;
    const RaycastLanes *lanes = &worker->object_lanes;
    if (!lanes->blocks) return;
    RaycastLanes facing_sun = {0};
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        const RaycastObjectHits *hits = &worker->object_hits[vector];
        Floats *point = worker->points.of[vector];
        find_points(worker, vector, hits->distance, point);
        // Lifted off the face, which would otherwise shadow itself.
        Floats lift = hits->cell_size * 0.01f + hits->distance * 0x1p-17f;
        for (int axis = 0; axis < 3; axis++) point[axis] += hits->normal[axis] * lift;
        Ints faces_sun = floats_less(floats(0), raycast_dot_constant(frame->sky.sun, hits->normal));
        raycast_lanes_add(&facing_sun, vector, lanes->of[vector] & ints_sign_bits(faces_sun));
    }
    RaycastLanes shadowed = raycast_object_shadows(worker, &facing_sun, &worker->points);
    uint8_t lit[RAYCAST_VECTORS][SIMD_LANES] = {{0}};
    RAYCAST_EACH_LIVE_VECTOR (vector, &facing_sun) {
        // A held thing may poke into a wall, so it takes the shade that the eye is in.
        Floats point[3];
        for (int axis = 0; axis < 3; axis++)
            point[axis] = raycast_where(~worker->object_hits[vector].is_held,
                                        worker->points.of[vector][axis]);
        raycast_sun_queue_points(&worker->sun, &frame->eye, point,
                                 facing_sun.of[vector] & ~shadowed.of[vector], lit[vector]);
    }
    raycast_sun_flush(&worker->sun);
    uint64_t near =
        frame->carried->count ? raycast_carried_near(frame->carried, lanes, worker->points.of) : 0;
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes) {
        RaycastObjectHits *hits = &worker->object_hits[vector];
        RaycastTexels texels;
        bool is_textured = frame->has_textures && raycast_texture_objects(worker, vector, &texels);
        Floats towards[3] = {0};
        RaycastLitPoints on = {worker->points.of[vector], hits->normal, lanes->of[vector], true,
                               is_textured ? towards : NULL};
        RaycastColors carried = {0};
        if (near && raycast_carried_shed(frame->carried, near, &on, carried.of) && is_textured)
            raycast_carried_bump(&on, &texels, carried.of);
        color_hits(frame, hits, floats_from_ints(ints_load_bytes(lit[vector])), &carried,
                   is_textured ? &texels : NULL);
    }
}
