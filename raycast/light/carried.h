// Lights that objects carry. They move, so their light is worked out for each pixel.
#ifndef RAYCAST_LIGHT_CARRIED_H
#define RAYCAST_LIGHT_CARRIED_H
#include "raycast/light/shadow_map.h"
#include "raycast/shade/texels.h"

enum { RAYCAST_MAX_LIGHTS = 64 }; // In view. Past that, the farthest are left out.

typedef struct {
    CoreLight light;
    float from_eye[3];
    int map_side;
    RaycastShadowMap *map;
} RaycastCarriedLight;

// Starts as {0}.
typedef struct {
    RaycastCarriedLight all[RAYCAST_MAX_LIGHTS];
    int count;
    float from_eye[3][RAYCAST_MAX_LIGHTS], ranges[RAYCAST_MAX_LIGHTS]; // Again, side by side.
    float texels[RAYCAST_MAX_LIGHTS];           // The width of a map's texel, one cell away.
    RaycastShadowMap *maps[RAYCAST_MAX_LIGHTS]; // Kept while a light and the world stay still.
} RaycastCarriedLights;

// Picks those that may light something in the whole picture. False when out of memory.
bool raycast_carried_place(RaycastCarriedLights *lights, const CoreCamera *camera,
                           const RaycastOptions *options, const CoreChanges *changes);
void raycast_carried_free(RaycastCarriedLights *lights);

typedef struct {
    Floats over, under;
} RaycastFalloff;

// The share of a light's colour that is left, given the square of the distance over the range.
SIMD_INLINE RaycastFalloff raycast_carried_falloff_parts(Floats squared) {
    Floats fade = floats_max(1.0f - squared, floats(0));
    return (RaycastFalloff){fade * fade, 1.0f + 10.0f * squared};
}
SIMD_INLINE Floats raycast_carried_falloff(Floats squared) {
    const RaycastFalloff falloff = raycast_carried_falloff_parts(squared);
    return falloff.over / falloff.under;
}

// Points on faces that all look one way.
typedef struct {
    RaycastBounds bounds;
    int axis;
    bool looks_up_axis;
} RaycastLitFaces;

// A row of points from the eye, on surfaces with these unit normals.
typedef struct {
    const RaycastVec3 *points, *normals;
    const SimdLaneBits *lanes;
    RaycastSlots slots;
    // Light also wraps round an object, or its own lantern would leave it black.
    bool is_object;
    bool has_towards;             // Only textures need it.
    RaycastSlots started;         // Their sheds hold other lanes' light, which is kept.
    const RaycastLitFaces *faces; // May be NULL. It spares looking into most shadow maps.
} RaycastLitPoints;

// What carried lights shed on a vector of points.
typedef struct {
    Floats light[3];
    Floats towards[3]; // The sum of the directions to the lights, each times how much arrives.
} RaycastShed;

SIMD_INLINE void raycast_clear_shed(RaycastShed *shed, bool has_towards) {
    SIMD_UNROLL
    for (int index = 0; index < 3; index++) shed->light[index] = floats(0);
    if (!has_towards) return;
    SIMD_UNROLL
    for (int index = 0; index < 3; index++) shed->towards[index] = floats(0);
}

// Brighter than is true at a low angle, as a lantern is held close to the ground. The cosine and
// the result are both times `scale`.
SIMD_INLINE Floats raycast_carried_facing_times(Floats scale, Floats cosine, bool is_object) {
    const float wrap = 0.35f;
    const Floats facing = floats_min(5.0f * cosine, 0.3f * scale + 0.7f * cosine);
    return is_object ? wrap * scale + (1 - wrap) * facing : facing;
}
SIMD_INLINE Floats raycast_carried_facing(Floats cosine, bool is_object) {
    return raycast_carried_facing_times(floats(1), cosine, is_object);
}

// Turns the light on flat faces into the light on their texels, and sets the texels' `of_carried`.
// All lights count as one from their mean direction, so many cost no more than one.
#define raycast_carried_bump SIMD_NAME(raycast_carried_bump)
void raycast_carried_bump(const RaycastVec3 *views, RaycastSlots slots, bool is_object,
                          RaycastTexels *texels, RaycastShed *sheds);

// A set of lights has a bit for each.
static inline uint64_t raycast_all_carried(const RaycastCarriedLights *lights) {
    return lights->count ? UINT64_MAX >> (RAYCAST_MAX_LIGHTS - lights->count) : 0;
}

// Those that reach to within `margin` of a box. The least margin allows for rounding.
#define RAYCAST_NEAR_ROUNDING 0.01f
#define raycast_carried_near SIMD_NAME(raycast_carried_near)
uint64_t raycast_carried_near(const RaycastCarriedLights *lights, uint64_t among,
                              const RaycastBounds *bounds, float margin);

// It does not read the normals.
SIMD_INLINE RaycastBounds raycast_bound_lit_points(const RaycastLitPoints *on) {
    RaycastSpread spread;
    raycast_spread_start(&spread);
    RAYCAST_EACH_SLOT (slot, on->slots)
        raycast_spread_add(&spread, on->points[slot].of, on->lanes[slot]);
    return raycast_spread_bounds(&spread);
}

// Those that are in front of some of the faces.
#define raycast_carried_before SIMD_NAME(raycast_carried_before)
uint64_t raycast_carried_before(const RaycastCarriedLights *lights, uint64_t among,
                                const RaycastLitFaces *faces);

// Gives the slots that a light of `near` may reach, and fills in the sheds of the row.
#define raycast_carried_shed SIMD_NAME(raycast_carried_shed)
RaycastSlots raycast_carried_shed(const RaycastCarriedLights *lights, uint64_t near,
                                  const RaycastLitPoints *on, RaycastShed *sheds);
#endif
