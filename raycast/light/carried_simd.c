// Sheds the light of carried lights on points.
#include "raycast/light/carried.h"

uint64_t raycast_carried_near(const RaycastCarriedLights *lights, uint64_t among,
                              const RaycastBounds *bounds, float margin) {
    uint64_t near = 0;
    for (int first = 0; first < lights->count; first += SIMD_LANES) {
        const Floats reach = floats_load(&lights->ranges[first]) + margin;
        Floats gap[3];
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const Floats at = floats_load(&lights->from_eye[axis][first]);
            gap[axis] = floats_clamp(at, bounds->low[axis], bounds->high[axis]) - at;
        }
        near |= (uint64_t)ints_sign_bits(floats_less(raycast_dot(gap, gap), reach * reach))
                << first;
    }
    return near & among;
}

uint64_t raycast_carried_before(const RaycastCarriedLights *lights, uint64_t among,
                                const RaycastLitFaces *faces) {
    const int axis = faces->axis;
    const float side = faces->looks_up_axis ? 1 : -1;
    const float hindmost = (faces->looks_up_axis ? faces->bounds.low : faces->bounds.high)[axis];
    uint64_t before = 0;
    for (int first = 0; first < lights->count; first += SIMD_LANES) {
        const Floats height = (floats_load(&lights->from_eye[axis][first]) - hindmost) * side;
        before |= (uint64_t)ints_sign_bits(floats_less(floats(0), height)) << first;
    }
    return raycast_carried_near(lights, among & before, &faces->bounds, RAYCAST_NEAR_ROUNDING);
}

// From one light to a vector of points.
typedef struct {
    Floats offset[3];
    Ints reached;
    Floats squared, behind; // The offset's products with itself and with the normal.
    Floats distance, cosine;
    Floats share; // Of the light's colour, if nothing is in the way.
    RaycastMapPlace place;
} Ray;

SIMD_INLINE unsigned reach_out(const RaycastCarriedLight *carried, const RaycastLitPoints *on,
                               size_t slot, Ray *ray) {
    const float range = carried->light.range;
    Floats offset[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        ray->offset[axis] = offset[axis] = on->points[slot].of[axis] - carried->from_eye[axis];
    Floats squared = ray->squared = raycast_dot(offset, offset);
    Floats behind = ray->behind = raycast_dot(offset, on->normals[slot].of);
    ray->reached = ints_from_lane_bits(on->lanes[slot]) &
                   floats_less(squared, floats(range * range)) &
                   floats_less(behind, floats(on->is_object ? INFINITY : 0));
    return ints_sign_bits(ray->reached);
}

SIMD_INLINE void find_angle(Ray *ray) {
    Floats distance = ray->distance = floats_sqrt(ray->squared) + 1e-4f;
    ray->cosine = floats_max(-ray->behind / distance, floats(0));
}

SIMD_INLINE void find_share(float range, bool is_object, Ray *ray) {
    ray->share = raycast_where(ray->reached,
                               raycast_carried_facing(ray->cosine, is_object) *
                                   raycast_carried_falloff(ray->squared * (1 / (range * range))));
}

// Points are lifted by more than a texel, or a surface would shadow itself.
#define LEAST_LIFT 0.03f
#define LIFT_IN_TEXELS 1.25f

SIMD_INLINE void place_in_map(const RaycastShadowMap *map, const Floats normal[3], Ray *ray) {
    Floats lift = LEAST_LIFT + ray->distance * (LIFT_IN_TEXELS / raycast_map_half_side(map)),
           lifted[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) lifted[axis] = ray->offset[axis] + normal[axis] * lift;
    raycast_place_in_map(map, lifted, ray->distance - lift * ray->cosine, &ray->place);
}

SIMD_INLINE void add_light(const RaycastCarriedLight *carried, const Ray *ray, Floats share,
                           bool has_towards, RaycastShed *shed) {
    const float *color = carried->light.color;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) shed->light[channel] += share * color[channel];
    if (!has_towards) return;
    Floats weight = share * ((color[0] + color[1] + color[2]) / ray->distance);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        shed->towards[axis] -= raycast_where(ray->reached, weight * ray->offset[axis]);
}

// Sets the boxes round the ends of the rays by which some lights' maps judge the faces. The four
// texels round a lifted point look less than 1.6 texels to its side. As far out as it matters, the
// lift and the map's bias keep those rays clear of the point's own plane, unless the light is so
// near that the rounding of depths outweighs them. Gives the lights that are not.
SIMD_INLINE unsigned aim_at_faces(const RaycastCarriedLights *lights, int first,
                                  const RaycastLitFaces *faces, RaycastTargets *targets) {
    const Floats range = floats_load(&lights->ranges[first]);
    Floats low[3], high[3], gap[3], span[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats at = floats_load(&lights->from_eye[axis][first]);
        low[axis] = faces->bounds.low[axis] - at;
        high[axis] = faces->bounds.high[axis] - at;
        gap[axis] = floats_max(floats_max(low[axis], -high[axis]), floats(0));
        span[axis] = floats_max(-low[axis], high[axis]);
    }
    const Floats texel =
        floats_min(raycast_length(span), range) * floats_load(&lights->texels[first]);
    const Floats aside = 1.6f * texel + LEAST_LIFT, clearance = floats(LEAST_LIFT / 3);
    const Floats lifted = LEAST_LIFT + LIFT_IN_TEXELS * texel + aside;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        low[axis] -= axis != faces->axis ? aside : faces->looks_up_axis ? -clearance : lifted;
        high[axis] += axis != faces->axis ? aside : faces->looks_up_axis ? lifted : -clearance;
    }
    raycast_set_targets(targets, low, high);
    const Floats too_near = floats_max(range * (1.0f / 6) - 1.0f, floats(0.5f));
    return ints_sign_bits(floats_less(too_near * too_near, raycast_dot(gap, gap)));
}

// Some of the lights whose maps would show every point as wholly lit.
static uint64_t find_unshadowed(const RaycastCarriedLights *lights, uint64_t near,
                                const RaycastLitPoints *on) {
    // To test more boxes takes longer than to look into the map.
    const int most_boxes = 8 * SIMD_LANES * __builtin_popcount(on->slots);
    uint64_t unshadowed = 0;
    for (int first = 0; first < lights->count; first += SIMD_LANES) {
        const unsigned some = (unsigned)(near >> first) & SIMD_ALL_LANES;
        if (!some) continue;
        RaycastTargets targets;
        for (unsigned rest = some & aim_at_faces(lights, first, on->faces, &targets); rest;
             rest &= rest - 1) {
            const int lane = __builtin_ctz(rest);
            const RaycastShadowMap *map = lights->all[first + lane].map;
            if (!map->has_blockers || map->blockers.count > most_boxes) continue;
            unshadowed |= (uint64_t)!raycast_is_blocked(&map->blockers, &targets, lane)
                          << (first + lane);
        }
    }
    return unshadowed;
}

// Each of these gives the slots that the light reaches.
static RaycastSlots shed_unshadowed(const RaycastCarriedLight *restrict carried,
                                    const RaycastLitPoints *restrict on,
                                    RaycastShed *restrict sheds) {
    RaycastSlots reached = 0;
    RAYCAST_EACH_SLOT (slot, on->slots) {
        Ray ray;
        reached |= raycast_slot_if(slot, reach_out(carried, on, slot, &ray));
        find_angle(&ray);
        find_share(carried->light.range, false, &ray);
        add_light(carried, &ray, ray.share, on->has_towards, &sheds[slot]);
    }
    return reached;
}

static RaycastSlots shed_through_map(const RaycastCarriedLight *restrict carried,
                                     const RaycastShadowMap *restrict map,
                                     const RaycastLitPoints *restrict on,
                                     RaycastShed *restrict sheds) {
    Ray rays[RAYCAST_SLOTS];
    RaycastSlots reached = 0;
    RAYCAST_EACH_SLOT (slot, on->slots)
        reached |= raycast_slot_if(slot, reach_out(carried, on, slot, &rays[slot]));
    if (!reached) return 0;
    RAYCAST_EACH_SLOT (slot, reached) find_angle(&rays[slot]);
    RAYCAST_EACH_SLOT (slot, reached) place_in_map(map, on->normals[slot].of, &rays[slot]);
    RAYCAST_EACH_SLOT (slot, reached) {
        raycast_prefetch_place(map, &rays[slot].place);
        find_share(map->range, on->is_object, &rays[slot]);
    }
    RAYCAST_EACH_SLOT (slot, reached) {
        const Floats share = rays[slot].share * raycast_map_sees_past(map, &rays[slot].place);
        add_light(carried, &rays[slot], share, on->has_towards, &sheds[slot]);
    }
    return reached;
}

RaycastSlots raycast_carried_shed(const RaycastCarriedLights *lights, uint64_t near,
                                  const RaycastLitPoints *on, RaycastShed *sheds) {
    const uint64_t unshadowed = on->faces ? find_unshadowed(lights, near, on) : 0;
    RAYCAST_EACH_SLOT (slot, on->slots & ~on->started) raycast_clear_shed(&sheds[slot]);
    RaycastSlots lit = 0;
    for (; near; near &= near - 1) {
        const int index = __builtin_ctzll(near);
        const RaycastCarriedLight *carried = &lights->all[index];
        lit |= unshadowed >> index & 1 ? shed_unshadowed(carried, on, sheds)
                                       : shed_through_map(carried, carried->map, on, sheds);
    }
    return lit;
}

void raycast_carried_bump(const RaycastVec3 *views, RaycastSlots slots, bool is_object,
                          RaycastTexels *texels, RaycastShed *sheds) {
    RAYCAST_EACH_SLOT (slot, slots) {
        Floats *towards = sheds[slot].towards;
        Floats scale = 1.0f / floats_sqrt(raycast_dot(towards, towards) + 1e-20f);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) towards[axis] *= scale;
    }
    RAYCAST_EACH_SLOT (slot, slots) {
        const Floats *to_light = sheds[slot].towards;
        Floats cosine = floats_max(raycast_dot(texels[slot].flat, to_light), floats(0));
        Floats bumped = raycast_bumped_facing(&texels[slot], to_light, cosine);
        Floats gain = (raycast_carried_facing(bumped, is_object) + 1e-4f) /
                      (raycast_carried_facing(cosine, is_object) + 1e-4f);
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++) sheds[slot].light[channel] *= gain;
    }
    RAYCAST_EACH_SLOT (slot, slots)
        texels[slot].of_carried =
            raycast_off_mirror(&texels[slot], views[slot].of, sheds[slot].towards);
    RAYCAST_EACH_SLOT (slot, slots)
        texels[slot].of_carried =
            raycast_highlight_share(texels[slot].gloss, texels[slot].of_carried);
}
