// Sheds the light of carried lights on points.
#include "raycast/light/carried.h"

uint64_t raycast_carried_near(const RaycastCarriedLights *lights, uint64_t among,
                              const RaycastBounds *bounds, float margin) {
    uint64_t near = 0;
    for (; among; among &= among - 1) {
        const int index = __builtin_ctzll(among);
        const RaycastCarriedLight *carried = &lights->all[index];
        float squared = 0, reach = carried->light.range + margin;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            float at = carried->from_eye[axis];
            float nearest = at > bounds->low[axis] ? at : bounds->low[axis];
            nearest = nearest < bounds->high[axis] ? nearest : bounds->high[axis];
            squared += (nearest - at) * (nearest - at);
        }
        near |= (uint64_t)(squared < reach * reach) << index;
    }
    return near;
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

SIMD_INLINE void find_share(const RaycastShadowMap *map, bool is_object, Ray *ray) {
    raycast_prefetch_place(map, &ray->place);
    ray->share = raycast_where(
        ray->reached, raycast_carried_facing(ray->cosine, is_object) *
                          raycast_carried_falloff(ray->squared * (1 / (map->range * map->range))));
}

SIMD_INLINE void place_in_map(const RaycastShadowMap *map, const Floats normal[3], Ray *ray) {
    // Lifted by more than a texel, or the surface would shadow itself.
    Floats lift = 0.03f + ray->distance * (1.25f / raycast_map_half_side(map)), lifted[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) lifted[axis] = ray->offset[axis] + normal[axis] * lift;
    raycast_place_in_map(map, lifted, ray->distance - lift * ray->cosine, &ray->place);
}

SIMD_INLINE void add_light(const RaycastCarriedLight *carried, const Ray *ray, bool has_towards,
                           RaycastShed *shed) {
    const float *color = carried->light.color;
    Floats share = ray->share * raycast_map_sees_past(carried->map, &ray->place);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) shed->light[channel] += share * color[channel];
    if (!has_towards) return;
    Floats weight = share * ((color[0] + color[1] + color[2]) / ray->distance);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        shed->towards[axis] -= raycast_where(ray->reached, weight * ray->offset[axis]);
}

// Gives the slots that it reaches. Those outside `lit` start from nothing.
static RaycastSlots shed_one(const RaycastCarriedLight *restrict carried,
                             const RaycastShadowMap *restrict map,
                             const RaycastLitPoints *restrict on, RaycastSlots lit,
                             RaycastShed *restrict sheds) {
    Ray rays[RAYCAST_SLOTS];
    RaycastSlots reached = 0;
    RAYCAST_EACH_SLOT (slot, on->slots)
        reached |= raycast_slot_if(slot, reach_out(carried, on, slot, &rays[slot]));
    if (!reached) return 0;
    RAYCAST_EACH_SLOT (slot, reached & ~lit) raycast_clear_shed(&sheds[slot]);
    RAYCAST_EACH_SLOT (slot, reached) find_angle(&rays[slot]);
    RAYCAST_EACH_SLOT (slot, reached) place_in_map(map, on->normals[slot].of, &rays[slot]);
    RAYCAST_EACH_SLOT (slot, reached) find_share(map, on->is_object, &rays[slot]);
    RAYCAST_EACH_SLOT (slot, reached)
        add_light(carried, &rays[slot], on->has_towards, &sheds[slot]);
    return reached;
}

RaycastSlots raycast_carried_shed(const RaycastCarriedLights *lights, uint64_t near,
                                  const RaycastLitPoints *on, RaycastShed *sheds) {
    RaycastSlots lit = 0;
    for (; near; near &= near - 1) {
        const RaycastCarriedLight *carried = &lights->all[__builtin_ctzll(near)];
        lit |= shed_one(carried, carried->map, on, lit, sheds);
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
