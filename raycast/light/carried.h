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
    RaycastShadowMap *maps[RAYCAST_MAX_LIGHTS]; // Kept while a light and the world stay still.
} RaycastCarriedLights;

// Picks those that may light something in the whole picture. False when out of memory.
bool raycast_carried_place(RaycastCarriedLights *lights, const CoreCamera *camera,
                           const RaycastOptions *options, const CoreChanges *changes);
void raycast_carried_free(RaycastCarriedLights *lights);

// The share of a light's colour that is left, given the square of the distance over the range.
SIMD_INLINE Floats raycast_carried_falloff(Floats squared) {
    Floats fade = floats_max(1.0f - squared, floats(0));
    return fade * fade / (1.0f + 10.0f * squared);
}

// Points from the eye, on surfaces with these unit normals.
typedef struct {
    const Floats *point, *normal;
    unsigned lanes;
    // Light also wraps round an object, or its own lantern would leave it black.
    bool is_object;
    // Or NULL. Gains the direction to each light, times how much of it arrives.
    Floats *towards;
} RaycastLitPoints;

// Brighter than is true at a low angle, as a lantern is held close to the ground.
SIMD_INLINE Floats raycast_carried_facing(Floats cosine, bool is_object) {
    const float wrap = is_object ? 0.35f : 0;
    return wrap + (1 - wrap) * floats_min(5.0f * cosine, 0.3f + 0.7f * cosine);
}

// Turns the light on flat faces into the light on their texels, and adds the texels' highlights.
// All lights count as one from their mean direction, so many cost no more than one.
#define raycast_carried_bump SIMD_NAME(raycast_carried_bump)
void raycast_carried_bump(const RaycastLitPoints *on, RaycastTexels *texels, Floats light[3]);

// The lights, as a bit each, that reach into the box round these lanes' points.
#define raycast_carried_near SIMD_NAME(raycast_carried_near)
uint64_t raycast_carried_near(const RaycastCarriedLights *lights, const RaycastLanes *lanes,
                              Floats points[RAYCAST_VECTORS][3]);

// Adds what the lights in `near` shed. False if that is nothing.
#define raycast_carried_shed SIMD_NAME(raycast_carried_shed)
bool raycast_carried_shed(const RaycastCarriedLights *lights, uint64_t near,
                          const RaycastLitPoints *on, Floats sum[3]);
#endif
