// From a tile's rays to its colours.
#ifndef RAYCAST_TILE_PIXELS_H
#define RAYCAST_TILE_PIXELS_H
#include "raycast/shade/texels.h"
#include "raycast/shade/tone.h"
#include "raycast/tile/faces.h"
#include "svo/tree/filter.h"

// With straight alpha. The colour pass leaves linear light here, and no alpha if the sky is its
// background. Other passes leave colours as they are shown: sRGB from 0 to 1.
typedef struct {
    Floats color[3], alpha;
} RaycastPixels;

// What has happened so far along a vector of the eye's rays, in linear light.
typedef struct {
    Floats direction[3]; // Of unit length.
    RaycastColors color;
    RaycastColors through; // The share of what lies ahead that would reach the eye.
    RaycastColors escaped; // The share that shows the background.
    Floats travelled;
    // Once a ray is in a liquid: what each cell of its way takes, the colour of the depths, and the
    // distance at which it is out again.
    Ints in_liquid;
    RaycastColors absorption, depths;
    Floats liquid_end;
    Ints liquid_detail; // The level of detail at which it went in.
} RaycastPath;

// Reflections that are yet to be traced.
typedef struct {
    RaycastColors share;
    Floats direction[3];
    Ints axis, plane;
    Floats stray[2]; // How far ripples move it in the picture, from -1 to 1.
} RaycastGlint;

typedef struct {
    const RaycastLanes *lanes;               // Those in the picture.
    RaycastLanes open;                       // Those of the vectors that have a path in `of`.
    RaycastVec3 directions[RAYCAST_VECTORS]; // Of unit length.
    RaycastPath of[RAYCAST_VECTORS];
    RaycastGlint glints[RAYCAST_VECTORS];
    // The transparent material that each ray last met, and that its reflection did.
    Ints passed[RAYCAST_VECTORS], passed_in_mirror[RAYCAST_VECTORS];
    Ints mirrors[RAYCAST_VECTORS]; // Equal for the reflections that can be traced together.
} RaycastPaths;

// Each of these traces the worker's view beam, of which `lanes` are in the picture, fills in the
// worker's pixels, and says how many of the rays met a cell.
#define raycast_shade_color SIMD_NAME(raycast_shade_color)
int raycast_shade_color(RaycastWorker *worker, const RaycastLanes *lanes);
#define raycast_shade_pass SIMD_NAME(raycast_shade_pass)
int raycast_shade_pass(RaycastWorker *worker, const RaycastLanes *lanes);

// The transparent, shiny and glowing surfaces of a row. The arrays go by slot.
typedef struct {
    size_t first; // Vector.
    RaycastSlots slots, textured;
    const SimdLaneBits *lanes;
    const RaycastColors *matte; // Their light as if they were matte.
    const RaycastTexels *texels;
} RaycastFinishes;

// Lights them, and adds to `reflecting` and `passing` the lanes that go on.
#define raycast_shade_finishes SIMD_NAME(raycast_shade_finishes)
void raycast_shade_finishes(RaycastWorker *worker, const RaycastFinishes *finishes,
                            RaycastLanes *reflecting, RaycastLanes *passing);

// The looks of a vector of materials.
typedef struct {
    Floats transparency, shine, liquid, emission[3], tint[3], absorption[3];
} RaycastLooks;

// How far a surface is seen edge on, from the cosine of the angle of incidence.
SIMD_INLINE Floats raycast_grazing(Floats cosine) {
    const Floats x = 1.0f - cosine;
    return x * x * (x * x) * x;
}

// The share that glass and water reflect.
SIMD_INLINE Floats raycast_fresnel(Floats grazing) {
    const float square_on = 0.035f;
    return square_on + (0.9f - square_on) * grazing;
}

#define raycast_gather_looks SIMD_NAME(raycast_gather_looks)
void raycast_gather_looks(const RenderLook *table, Ints materials, RaycastLooks *looks);

// Puts a model's ground in front of the background: a painted plane, or only the shadow on it.
#define raycast_shade_floor SIMD_NAME(raycast_shade_floor)
void raycast_shade_floor(RaycastWorker *worker, const RaycastLanes *lanes);

// Puts a painted ground, if there is one, in place of the skies that look down. It has no shadows.
#define raycast_mirror_floor SIMD_NAME(raycast_mirror_floor)
void raycast_mirror_floor(const RaycastFrame *frame, const RaycastVec3 *directions,
                          RaycastSlots slots, RaycastColors *skies);

// Traces the glints of these lanes, which came through the filter, and adds them to their paths.
#define raycast_shade_reflections SIMD_NAME(raycast_shade_reflections)
void raycast_shade_reflections(RaycastWorker *worker, RaycastLanes *lanes, const SvoFilter *filter);
#endif
