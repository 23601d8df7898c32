// The colour of the sunlight that comes through glass and cloud. As along the eye's rays, each
// material tints a ray once, however many panes of it lie in the way. A liquid takes nothing.
#ifndef RAYCAST_LIGHT_TINT_H
#define RAYCAST_LIGHT_TINT_H
#include "raycast/trace/lanes.h"
#include "raycast/trace/tracer.h"
#include "render/look.h"

typedef struct {
    Floats through[RAYCAST_VECTORS][3]; // The share of each channel.
    Ints passed[RAYCAST_VECTORS];       // The material that each ray last met.
} RaycastTints;

// For lanes of a parallel beam that meet no opaque cell. They are traced again.
#define raycast_find_tints SIMD_NAME(raycast_find_tints)
void raycast_find_tints(RaycastTracer *tracer, const RaycastQuery *query, const RenderLook *looks,
                        RaycastBeam *beam, const RaycastLanes *lanes, RaycastTints *tints);
#endif
