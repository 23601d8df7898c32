#include "raycast/trace/cloud.h"

#include <assert.h>

enum {
    MOST_STEPS = 1024,
    SHORT_GAP = 4, // So many cells of air are quicker to step through than to walk the tree past.
};

typedef struct {
    RaycastTracer *tracer;
    RaycastQuery query;
    RaycastRay ray; // Starts again after each long gap,
    float before;   // this far along.
    float speed;    // The length of its direction.
    float time;     // At which it entered `cell`.
    CoreCell cell;
    int detail;
} March;

static March start_march(RaycastTracer *tracer, const RaycastQuery *query, const RaycastRay *ray) {
    const float *to = ray->direction;
    return (March){
        tracer,
        {.distance = query->distance, .detail = query->detail, .limits = query->limits},
        *ray,
        .speed = sqrtf(to[0] * to[0] + to[1] * to[1] + to[2] * to[2]),
    };
}

// Moves to the next cell. With coarse cells, `cell` is only somewhere in the right one.
SIMD_INLINE void step(March *march) {
    const RaycastRay *ray = &march->ray;
    const int32_t side = 1 << march->detail;
    float soonest = INFINITY;
    int crossed = 0;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const int32_t plane = (march->cell.at[axis] & -side) - ray->origin.cell.at[axis] +
                              (ray->inverse[axis] > 0 ? side : 0);
        const float time = ((float)plane - ray->origin.fraction[axis]) * ray->inverse[axis];
        crossed = time < soonest ? axis : crossed;
        soonest = time < soonest ? time : soonest;
    }
    const int32_t low = march->cell.at[crossed] & -side;
    march->cell.at[crossed] = ray->inverse[crossed] > 0 ? low + side : low - 1;
    march->time = soonest > march->time ? soonest : march->time;
}

static RaycastOrigin point_at(const RaycastRay *ray, float time) {
    RaycastOrigin point;
    for (int axis = 0; axis < 3; axis++) {
        const float offset = ray->origin.fraction[axis] + time * ray->direction[axis];
        const float cells = floorf(offset);
        point.cell.at[axis] = ray->origin.cell.at[axis] + (int32_t)cells;
        point.fraction[axis] = (float)core_clamp_real(offset - cells, RAYCAST_FRACTION_STEP,
                                                      1 - RAYCAST_FRACTION_STEP);
    }
    return point;
}

// Moves on to the next cell that is not air. False if there is none.
static bool skip_gap(March *march) {
    march->ray.origin = point_at(&march->ray, march->time);
    march->before += march->time * march->speed;
    RaycastRayHit hit = {0};
    if (march->tracer->method == RAYCAST_REFERENCE)
        hit = raycast_march_reference(march->tracer, &march->query, &march->ray, &march->cell);
    else
        hit = raycast_walk_ray(march->tracer, &march->query, &march->ray);
    if (hit.key == RAYCAST_NO_HIT) return false;
    march->cell = raycast_cell_at_key(&march->ray, hit.key);
    march->time = core_float_from_bits((uint32_t)(hit.key & ~RAYCAST_KEY_AXIS));
    march->detail = hit.detail < RAYCAST_DETAIL_AT_MOST
                        ? hit.detail
                        : core_min(march->detail, hit.detail - RAYCAST_DETAIL_AT_MOST);
    return true;
}

// The share of a ray's light that is yet to be scattered, roughly.
SIMD_INLINE float unscattered(float depth) { return 1 / ((1 + depth) * (1 + depth)); }

SIMD_INLINE void add_look(const RenderLook *look, float along, float share, RaycastCloud *sums) {
    sums->middle += share * along;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        sums->albedo[channel] +=
            share * render_unpack_albedo(ints((int32_t)look->albedo), channel)[0];
        sums->glow[channel] += share * look->emission[channel];
    }
}

static void take_means(float weight, RaycastCloud *sums) {
    sums->middle /= weight;
    for (int channel = 0; channel < 3; channel++) {
        sums->albedo[channel] /= weight;
        sums->glow[channel] /= weight;
    }
}

static RaycastCloud measure(March *march, const RenderLook *looks) {
    const CorePalette *palette = march->tracer->reader->tree->source.palette;
    RaycastCloud cloud = {0};
    float left = 1;
    for (int steps = 0, gap = 0; steps < MOST_STEPS && cloud.depth < RAYCAST_MOST_CLOUD &&
                                 core_box_contains(march->query.limits, march->cell);
         steps++) {
        const CoreMaterialId id = raycast_tracer_cell(march->tracer, march->cell, march->detail);
        const CoreMaterial *material = &palette->materials[id];
        cloud.is_blocked = id != CORE_AIR && material->transparency == 0;
        if (cloud.is_blocked) break;
        const float entered = march->time;
        step(march);
        gap = id == CORE_AIR ? gap + 1 : 0;
        if (gap >= SHORT_GAP && !skip_gap(march)) break;
        if (!material->cloud) continue;
        cloud.depth += material->density * (march->time - entered) * march->speed;
        if (!looks) continue;
        const float scattered = left - unscattered(cloud.depth);
        add_look(&looks[id], march->before + 0.5f * (entered + march->time) * march->speed,
                 scattered, &cloud);
        left -= scattered;
    }
    if (left < 1) take_means(1 - left, &cloud);
    cloud.depth = fminf(cloud.depth, RAYCAST_MOST_CLOUD);
    return cloud;
}

RaycastCloud raycast_cloud_behind(RaycastTracer *tracer, const RaycastQuery *query,
                                  const RaycastBeam *beam, int vector, int lane,
                                  const RenderLook *looks) {
    const RaycastRay ray = raycast_beam_ray(beam, vector, lane);
    assert(beam->rays[vector].key[lane] != RAYCAST_NO_HIT);
    March march = start_march(tracer, query, &ray);
    march.time = raycast_key_times(beam->rays[vector].key)[lane];
    march.cell = raycast_cell_in_lane(beam->hits[vector].cell, lane);
    march.detail = beam->detail[vector][lane];
    return measure(&march, looks);
}

RaycastCloud raycast_cloud_towards(RaycastTracer *tracer, const RaycastQuery *query,
                                   const RaycastRay *ray, float along, int detail,
                                   const float direction[3]) {
    RaycastRay turned = {point_at(ray, along / start_march(tracer, query, ray).speed),
                         {direction[0], direction[1], direction[2]},
                         {1 / direction[0], 1 / direction[1], 1 / direction[2]}};
    March march = start_march(tracer, query, &turned);
    march.cell = turned.origin.cell;
    march.detail = detail;
    return measure(&march, NULL);
}
