// Lights that objects carry. They move, so their light is worked out for each pixel.
#ifndef RAYCAST_LIGHT_CARRIED_H
#define RAYCAST_LIGHT_CARRIED_H
#include "raycast/light/map_store.h"
#include "raycast/shade/texels.h"
#include "render/falloff.h"

enum { RAYCAST_GROUP_LIGHTS = 64 }; // So that a set of them is a word.

typedef struct {
    const RaycastCarriedLight *all;
    int count;
    float from_eye[3][RAYCAST_GROUP_LIGHTS], ranges[RAYCAST_GROUP_LIGHTS]; // Again, side by side.
    float texels[RAYCAST_GROUP_LIGHTS]; // The width of a map's texel, one cell away.
} RaycastLightGroup;

// Starts as {0}, but for the tree of its maps.
typedef struct {
    // Those in view come first, from the nearest. What the rest light shows only in mirrors.
    RaycastCarriedLight *all;
    int count, capacity, count_in_view;
    int count_with_maps; // So many of the first have a map kept for them.
    RaycastLightGroup *groups;
    int group_count, group_capacity, groups_in_view;
    RenderCasters casters;
    RaycastMapStore maps;
} RaycastCarriedLights;

// Picks those that may light something in the whole picture. False when out of memory.
bool raycast_carried_place(RaycastCarriedLights *lights, const CoreCamera *camera,
                           const RenderOptions *options);
// Gives the memory of the maps back to the tree, for good. False if that frees nothing.
bool raycast_carried_give_way(RaycastCarriedLights *lights, int threads);
void raycast_carried_free(RaycastCarriedLights *lights);

// What a thread needs to draw the maps that are not kept.
typedef struct {
    const RaycastCarriedLights *lights;
    RaycastTracer *tracer; // It is prepared for `reach`.
    const CoreBox *reach;
} RaycastLighter;

// A light's whole map, which holds until this thread asks for another.
#define raycast_carried_map SIMD_NAME(raycast_carried_map)
typedef const RaycastShadowMap *RaycastMapFinder(const RaycastLighter *lighter,
                                                 const RaycastCarriedLight *carried);
RaycastMapFinder raycast_carried_map_portable, raycast_carried_map_avx2, raycast_carried_map_avx512;

// The way that some faces all look.
typedef struct {
    int axis;
    bool looks_up_axis;
} RaycastLitFaces;

// A row of points from the eye, on surfaces with these unit normals.
typedef struct {
    const RaycastVec3 *points, *normals;
    const SimdLaneBits *lanes;
    RaycastSlots slots;
    RaycastBounds bounds;
    bool is_mirrored; // So lights out of view may reach them.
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

#define RAYCAST_NEAR_ROUNDING 0.01f

// Does a light in view reach to within `margin` of a box? The least margin allows for rounding.
#define raycast_carried_reach SIMD_NAME(raycast_carried_reach)
bool raycast_carried_reach(const RaycastCarriedLights *lights, const RaycastBounds *bounds,
                           float margin);
// And does that light reach the front of a plane, which is `away` from the eye?
#define raycast_carried_reach_plane SIMD_NAME(raycast_carried_reach_plane)
bool raycast_carried_reach_plane(const RaycastCarriedLights *lights, const RaycastBounds *bounds,
                                 float margin, int axis, float away);

// It does not read the normals.
SIMD_INLINE RaycastBounds raycast_bound_lit_points(const RaycastLitPoints *on) {
    RaycastSpread spread;
    raycast_spread_start(&spread);
    RAYCAST_EACH_SLOT (slot, on->slots)
        raycast_spread_add(&spread, on->points[slot].of, on->lanes[slot]);
    return raycast_spread_bounds(&spread);
}

// Gives the slots that a light may reach, and fills in the sheds of the row if there are any.
#define raycast_carried_shed SIMD_NAME(raycast_carried_shed)
RaycastSlots raycast_carried_shed(const RaycastLighter *lighter, const RaycastLitPoints *on,
                                  RaycastShed *sheds);
#endif
