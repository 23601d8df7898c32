#include "raycast/tile/clouds.h"

#include "raycast/tile/matte.h"
#include "raycast/tile/worker.h"
#include "raycast/trace/cloud.h"

// One ray goes to the sun, from where most of the light is scattered.
static float sunlight_within(RaycastWorker *worker, const RaycastQuery *query,
                             const RaycastBeam *beam, int vector, int lane, float along) {
    const RaycastRay ray = raycast_beam_ray(beam, vector, lane);
    const RaycastCloud above = raycast_cloud_towards(
        &worker->tracer, query, &ray, along, beam->detail[vector][lane], worker->frame->sky.sun);
    return above.is_blocked ? 0 : raycast_sun_through_cloud(above.depth);
}

unsigned raycast_shade_clouds(RaycastWorker *worker, const RaycastBeam *beam, int vector,
                              const RaycastSurface *surface, unsigned lanes,
                              RaycastClouds *clouds) {
    const RaycastFrame *frame = worker->frame;
    RaycastQuery query = frame->primary;
    query.limits = frame->reach;
    Floats depth = floats(0), sunlit = floats(0), albedo[3] = {0}, glow[3] = {0};
    unsigned cloudy = 0;
    for (; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        if (!frame->looks[surface->cell[lane] & RAYCAST_MATERIAL_MASK].is_cloud) continue;
        const RaycastCloud cloud =
            raycast_cloud_behind(&worker->tracer, &query, beam, vector, lane, frame->looks);
        cloudy |= 1U << lane;
        depth[lane] = cloud.depth;
        sunlit[lane] = sunlight_within(worker, &query, beam, vector, lane, cloud.middle);
        for (int channel = 0; channel < 3; channel++) {
            albedo[channel][lane] = cloud.albedo[channel];
            glow[channel][lane] = cloud.glow[channel];
        }
    }
    if (!cloudy) return 0;
    const RenderSky *sky = &frame->sky;
    const Floats open = raycast_openness(surface);
    clouds->clearness = raycast_decay(depth);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats light = 0.8f * sunlit * sky->sunlight[channel] +
                       open * (0.8f * sky->skylight[channel] + 0.5f * sky->bounce[channel]);
        if (surface->has_local) light += surface->local[channel];
        clouds->color.of[channel] = albedo[channel] * light + glow[channel];
    }
    return cloudy;
}
