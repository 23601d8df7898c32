// Sheds the light of carried lights on points.
#include "raycast/light/carried.h"

// A bit for each light that reaches to within `margin` of a box.
static uint64_t lights_near(const RaycastLightGroup *lights, const RaycastBounds *bounds,
                            float margin) {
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
    return near & UINT64_MAX >> (RAYCAST_GROUP_LIGHTS - lights->count);
}

// Those that are in front of a plane, which is `away` from the eye, and can reach it.
static uint64_t lights_over(const RaycastLightGroup *lights, int axis, float away) {
    uint64_t over = 0;
    for (int first = 0; first < lights->count; first += SIMD_LANES) {
        const Floats height =
            (floats_load(&lights->from_eye[axis][first]) - away) * (away < 0 ? 1.0f : -1.0f);
        const Ints is_over = floats_less(floats(0), height) &
                             floats_less(height, floats_load(&lights->ranges[first]));
        over |= (uint64_t)ints_sign_bits(is_over) << first;
    }
    return over;
}

bool raycast_carried_reach(const RaycastCarriedLights *lights, const RaycastBounds *bounds,
                           float margin) {
    for (int group = 0; group < lights->groups_in_view; group++)
        if (lights_near(&lights->groups[group], bounds, margin)) return true;
    return false;
}

bool raycast_carried_reach_plane(const RaycastCarriedLights *lights, const RaycastBounds *bounds,
                                 float margin, int axis, float away) {
    for (int group = 0; group < lights->groups_in_view; group++) {
        const uint64_t over = lights_over(&lights->groups[group], axis, away);
        if (over && over & lights_near(&lights->groups[group], bounds, margin)) return true;
    }
    return false;
}

// Those that are in front of some of the faces.
static uint64_t lights_before(const RaycastLightGroup *lights, const RaycastLitPoints *on) {
    const int axis = on->faces->axis;
    const float side = on->faces->looks_up_axis ? 1 : -1;
    const float hindmost = (on->faces->looks_up_axis ? on->bounds.low : on->bounds.high)[axis];
    uint64_t before = 0;
    for (int first = 0; first < lights->count; first += SIMD_LANES) {
        const Floats height = (floats_load(&lights->from_eye[axis][first]) - hindmost) * side;
        before |= (uint64_t)ints_sign_bits(floats_less(floats(0), height)) << first;
    }
    return before;
}

// Points are lifted by more than a texel, or a surface would shadow itself.
#define LEAST_LIFT 0.03f
#define LIFT_IN_TEXELS 1.25f

enum { ANY_FACE = -1, LEAST_SURVEYED = 32 };

// What the box round some faces tells of the lights.
typedef struct {
    uint64_t unshadowed; // Their maps would show every point as wholly lit. Some may be missed.
    uint32_t map_faces[RAYCAST_GROUP_LIGHTS];
} Survey;

// For a vector of lights, the boxes round the ends of the rays by which their maps judge the faces.
// The four texels round a lifted point look up to a texel to its side, and rounding lengthens their
// rays a little. As far out as it matters, the lift and the map's bias keep them clear of the
// point's own plane, unless the light is so near that the rounding outweighs those. Gives the
// lights that are not.
SIMD_INLINE unsigned bound_ray_ends(const RaycastLightGroup *lights, int first,
                                    const RaycastLitPoints *on, Floats low[3], Floats high[3]) {
    const RaycastLitFaces *faces = on->faces;
    const Floats range = floats_load(&lights->ranges[first]);
    Floats gap[3], span[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats at = floats_load(&lights->from_eye[axis][first]);
        low[axis] = on->bounds.low[axis] - at;
        high[axis] = on->bounds.high[axis] - at;
        gap[axis] = floats_max(floats_max(low[axis], -high[axis]), floats(0));
        span[axis] = floats_max(-low[axis], high[axis]);
    }
    const Floats texel =
        floats_min(raycast_length(span), range) * floats_load(&lights->texels[first]);
    const Floats aside = 1.25f * texel + range * (0.5f / RAYCAST_MAP_FAR);
    const Floats clearance = floats(LEAST_LIFT / 3),
                 lifted = LEAST_LIFT + LIFT_IN_TEXELS * texel + aside;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        low[axis] -= axis != faces->axis ? aside : faces->looks_up_axis ? -clearance : lifted;
        high[axis] += axis != faces->axis ? aside : faces->looks_up_axis ? lifted : -clearance;
    }
    const Floats too_near = floats_max(range * (1.0f / 6) - 1.0f, floats(0.5f));
    return ints_sign_bits(floats_less(too_near * too_near, raycast_dot(gap, gap)));
}

// A bit for each face of a map on which a point of the box may lie.
SIMD_INLINE Ints map_faces_of(const Floats low[3], const Floats high[3]) {
    Floats least = floats(0); // That a point's largest coordinate can be.
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        least = floats_max(floats_max(low[axis], -high[axis]), least);
    Ints faces = ints(0);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        faces |= (floats_less_equal(least, -low[axis]) & ints(1 << 2 * axis)) |
                 (floats_less_equal(least, high[axis]) & ints(2 << 2 * axis));
    return faces;
}

SIMD_INLINE bool is_clear(const RaycastShadowMap *map, unsigned faces,
                          const RaycastTargets *targets, int lane) {
    for (; faces; faces &= faces - 1)
        if (raycast_is_blocked(&map->blockers[__builtin_ctz(faces)], targets, lane)) return false;
    return true;
}

static void survey_lights(const RaycastLightGroup *lights, uint64_t near,
                          const RaycastLitPoints *on, Survey *survey) {
    for (int first = 0; first < lights->count; first += SIMD_LANES) {
        unsigned rest = (unsigned)(near >> first) & SIMD_ALL_LANES;
        if (!rest) continue;
        Floats low[3], high[3];
        rest &= bound_ray_ends(lights, first, on, low, high);
        RaycastTargets targets;
        raycast_set_targets(&targets, low, high);
        const Ints faces = map_faces_of(low, high);
        ints_store(&survey->map_faces[first], faces);
        for (; rest; rest &= rest - 1) {
            const int lane = __builtin_ctz(rest), index = first + lane;
            const RaycastShadowMap *map = lights->all[index].map;
            survey->unshadowed |=
                (uint64_t)(map && is_clear(map, (unsigned)faces[lane], &targets, lane)) << index;
        }
    }
}

// From one light to a vector of points.
typedef struct {
    Floats offset[3];
    Ints reached;
    Floats behind; // The offset's product with the normal.
    Floats distance, lift;
    RenderFalloff falloff;
    Floats share; // Of the light's colour, if nothing is in the way.
    RaycastMapPlace place;
} Ray;

// Gives the square of the distance over the range.
SIMD_INLINE Floats measure(const RaycastCarriedLight *carried, const RaycastVec3 *point, Ray *ray) {
    const float range = carried->light.range;
    Floats offset[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        ray->offset[axis] = offset[axis] = point->of[axis] - carried->from_eye[axis];
    const Floats squared = raycast_dot(offset, offset), in_ranges = squared * (1 / (range * range));
    ray->distance = floats_sqrt(squared) + 1e-4f;
    ray->falloff = render_falloff_parts(in_ranges);
    return in_ranges;
}

SIMD_INLINE unsigned reach_out(const RaycastCarriedLight *carried, const RaycastLitPoints *on,
                               size_t slot, Ints mask, Ray *ray) {
    const Ints is_in_range = floats_less(measure(carried, &on->points[slot], ray), floats(1));
    ray->behind = raycast_dot(ray->offset, on->normals[slot].of);
    ray->reached =
        mask & is_in_range & floats_less(ray->behind, floats(on->is_object ? INFINITY : 0));
    return ints_sign_bits(ray->reached);
}

// The facing and the falloff share one division.
SIMD_INLINE void face_light(bool is_object, Ray *ray) {
    const Floats facing =
        raycast_carried_facing_times(ray->distance, floats_max(-ray->behind, floats(0)), is_object);
    ray->share = raycast_where(ray->reached,
                               facing * ray->falloff.over / (ray->distance * ray->falloff.under));
}

SIMD_INLINE Floats lifted_along(int axis, const Floats normal[3], const Ray *ray) {
    return ray->offset[axis] + normal[axis] * ray->lift;
}

// Callers get one loop for ANY_FACE, and one for the rest.
SIMD_INLINE void place_in_map(const RaycastShadowMap *map, int face, const Floats normal[3],
                              Ray *ray) {
    ray->lift = LEAST_LIFT + ray->distance * (LIFT_IN_TEXELS / raycast_map_half_side(map));
    if (face == ANY_FACE) {
        const Floats lifted[3] = {lifted_along(0, normal, ray), lifted_along(1, normal, ray),
                                  lifted_along(2, normal, ray)};
        raycast_place_in_map(map, lifted, &ray->place);
        return;
    }
    const int axis = face / 2;
    raycast_place_on_face(map, ints(face), lifted_along(raycast_map_column_axis(axis), normal, ray),
                          lifted_along(raycast_map_row_axis(axis), normal, ray),
                          floats_abs(lifted_along(axis, normal, ray)), &ray->place);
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

// For a light that nothing blocks. Its share falls to nothing by itself, out of range or behind the
// faces, so there is nothing to test.
SIMD_INLINE void shed_freely(const RaycastCarriedLight *restrict carried,
                             const RaycastLitPoints *restrict on, const Ints *masks, int axis,
                             RaycastShed *restrict sheds) {
    const float side = on->faces->looks_up_axis ? 1 : -1;
    RAYCAST_EACH_SLOT (slot, on->slots) {
        Ray ray;
        measure(carried, &on->points[slot], &ray);
        ray.behind = ray.offset[axis] * side;
        ray.reached = masks[slot];
        face_light(false, &ray);
        add_light(carried, &ray, ray.share, on->has_towards, &sheds[slot]);
    }
}

static void shed_unshadowed(const RaycastCarriedLight *restrict carried,
                            const RaycastLitPoints *restrict on, const Ints *masks,
                            RaycastShed *restrict sheds) {
    const int axis = on->faces->axis;
    if (axis == 0) shed_freely(carried, on, masks, 0, sheds);
    if (axis == 1) shed_freely(carried, on, masks, 1, sheds);
    if (axis == 2) shed_freely(carried, on, masks, 2, sheds);
}

const RaycastShadowMap *raycast_carried_map(const RaycastLighter *lighter,
                                            const RaycastCarriedLight *carried) {
    const RaycastCarriedLights *lights = lighter->lights;
    RaycastShadowMap *map = carried->map ? carried->map : raycast_spare_map(&lights->maps, carried);
    for (int part = 0; part < RAYCAST_MAP_FACES; part++) SIMD_NAME(raycast_draw_shadow_map)
    (lighter->tracer, *lighter->reach, &lights->casters, map, part);
    return map;
}

// Gives the slots that it reaches. Short loops let the processor overlap their chains.
static RaycastSlots shed_through_map(const RaycastLighter *lighter,
                                     const RaycastCarriedLight *restrict carried, int face,
                                     const RaycastLitPoints *restrict on, const Ints *masks,
                                     RaycastShed *restrict sheds) {
    Ray rays[RAYCAST_SLOTS];
    RaycastSlots reached = 0;
    RAYCAST_EACH_SLOT (slot, on->slots)
        reached |= raycast_slot_if(slot, reach_out(carried, on, slot, masks[slot], &rays[slot]));
    if (!reached) return 0;
    const RaycastShadowMap *restrict map =
        carried->map ? carried->map : raycast_carried_map(lighter, carried);
    if (face == ANY_FACE) {
        RAYCAST_EACH_SLOT (slot, reached)
            place_in_map(map, ANY_FACE, on->normals[slot].of, &rays[slot]);
    } else {
        RAYCAST_EACH_SLOT (slot, reached)
            place_in_map(map, face, on->normals[slot].of, &rays[slot]);
    }
    RAYCAST_EACH_SLOT (slot, reached) {
        Ray *ray = &rays[slot];
        raycast_prefetch_place(map, &ray->place);
        face_light(on->is_object, ray);
        const Floats cosine = floats_max(-ray->behind / ray->distance, floats(0));
        ray->place.depth = raycast_map_depth(map, ray->distance - ray->lift * cosine);
    }
    RAYCAST_EACH_SLOT (slot, reached) {
        const Floats share = rays[slot].share * raycast_map_sees_past(map, &rays[slot].place);
        add_light(carried, &rays[slot], share, on->has_towards, &sheds[slot]);
    }
    return reached;
}

static RaycastSlots shed_group(const RaycastLighter *lighter, const RaycastLightGroup *lights,
                               uint64_t near, const RaycastLitPoints *on, RaycastShed *sheds) {
    Survey survey;
    survey.unshadowed = 0;
    // For fewer points, a survey takes longer than to look into the maps.
    const bool is_surveyed =
        on->faces && __builtin_popcount(on->slots) * SIMD_LANES >= LEAST_SURVEYED;
    if (is_surveyed) survey_lights(lights, near, on, &survey);
    Ints masks[RAYCAST_SLOTS];
    RAYCAST_EACH_SLOT (slot, on->slots) masks[slot] = ints_from_lane_bits(on->lanes[slot]);
    RaycastSlots lit = survey.unshadowed ? on->slots : 0;
    for (; near; near &= near - 1) {
        const int index = __builtin_ctzll(near);
        const RaycastCarriedLight *carried = &lights->all[index];
        const unsigned faces = is_surveyed ? survey.map_faces[index] : 0;
        const int face = __builtin_popcount(faces) == 1 ? __builtin_ctz(faces) : ANY_FACE;
        if (survey.unshadowed >> index & 1)
            shed_unshadowed(carried, on, masks, sheds);
        else
            lit |= shed_through_map(lighter, carried, face, on, masks, sheds);
    }
    return lit;
}

RaycastSlots raycast_carried_shed(const RaycastLighter *lighter, const RaycastLitPoints *on,
                                  RaycastShed *sheds) {
    const RaycastCarriedLights *lights = lighter->lights;
    const int count = on->is_mirrored ? lights->group_count : lights->groups_in_view;
    RaycastSlots lit = 0, unstarted = on->slots & ~on->started;
    for (int index = 0; index < count; index++) {
        const RaycastLightGroup *group = &lights->groups[index];
        uint64_t near = lights_near(group, &on->bounds, RAYCAST_NEAR_ROUNDING);
        if (near && on->faces) near &= lights_before(group, on);
        if (!near) continue;
        RAYCAST_EACH_SLOT (slot, unstarted) raycast_clear_shed(&sheds[slot], on->has_towards);
        unstarted = 0;
        lit |= shed_group(lighter, group, near, on, sheds);
    }
    return lit;
}

// At a low angle most bumps turn away from a lantern, and with no other light would be black
// specks.
#define LEAST_BUMP_GAIN 0.6f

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
        gain = floats_max(gain, floats_mix(floats(LEAST_BUMP_GAIN), floats(1), gain));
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
