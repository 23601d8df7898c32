// What a face gets from all round, and how it looks from afar. None of it depends on the sun, so
// the triangle renderers bake it into their meshes.
#ifndef RAYCAST_LIGHT_AMBIENT_H
#define RAYCAST_LIGHT_AMBIENT_H
#include "raycast/light/faces.h"
#include "raycast/light/surround.h"
#include "raycast/trace/piece.h"
#include "render/daylight.h"
#include "render/look.h"

// The cell whose light falls on a face. A shape has room in its own, if the one in front has none.
SIMD_INLINE CoreCell raycast_lighting_cell(SvoReader *reader, const RaycastFace *face) {
    const CoreCell front = raycast_front_cell(face);
    return face->shape && svo_is_blocked(reader, front, 0) ? face->cell : front;
}

// The cube on whose face the shape's own may be taken to lie: its own cell, or the one behind.
static inline CoreCell raycast_cube_for_shape(const CorePalette *palette, const RaycastFace *face,
                                              CoreCell lighting) {
    const CoreGeometry *geometry = core_geometry_of(palette, face->shape);
    const float reach = face->side > 0 ? geometry->high[face->axis] : 1 - geometry->low[face->axis];
    CoreCell cube = face->cell;
    if (reach <= 0.5f || core_cell_equal(lighting, cube)) cube.at[face->axis] -= face->side;
    return cube;
}

// The square root of the daylight at each corner of a full-detail face: 1 on an open plain.
SIMD_INLINE void raycast_corner_daylight(RaycastSurround *surround, const RenderOptions *options,
                                         const RaycastFace *face, float roots[4]) {
    float openness[4], sky[4] = {1, 1, 1, 1};
    SvoReader *reader = surround->tracer->reader;
    const CoreCell lighting = raycast_lighting_cell(reader, face);
    const CoreCell cube = face->shape
                              ? raycast_cube_for_shape(reader->tree->source.palette, face, lighting)
                              : face->cell;
    raycast_corner_openness(surround, cube, face->axis, face->side, !face->shape, openness);
    if (!options->scene.is_model) svo_sky_at_corners(reader, lighting, face->axis, sky);
    for (int corner = 0; corner < 4; corner++)
        roots[corner] = sqrtf((0.1f + 0.9f * openness[corner]) *
                              render_daylight_share(&options->scene, sky[corner]));
}

SIMD_INLINE CoreCell raycast_cell_beside(const RaycastFace *face, CoreCell steps) {
    CoreCell cell = face->cell;
    for (int axis = 0; axis < 3; axis++) cell.at[axis] += steps.at[axis] * (1 << face->detail);
    return cell;
}

// Where two levels of detail meet, the cell in front of a face may be opaque at the face's own.
SIMD_INLINE float raycast_coarse_sky_light(SvoReader *reader, const RaycastFace *face,
                                           const RaycastSlope *slope) {
    const CoreCell front = raycast_front_cell(face);
    const float sky = svo_coarse_sky_light(reader, front, face->detail);
    if (sky == 1 || !svo_is_blocked(reader, front, face->detail)) return sky;
    return fmaxf(sky, svo_coarse_sky_light(reader, raycast_cell_beside(face, slope->clear_cell),
                                           face->detail));
}

// The share of daylight that roofs leave to a face.
SIMD_INLINE float raycast_daylight_under_roofs(SvoReader *reader, const RenderOptions *options,
                                               const RaycastFace *face, const RaycastSlope *slope) {
    if (options->scene.is_model) return 1;
    return render_daylight_share(
        &options->scene, face->detail ? raycast_coarse_sky_light(reader, face, slope)
                                      : svo_sky_light(reader, raycast_lighting_cell(reader, face)));
}

// The lamplight at each corner of a face. A distant one has the same all over.
SIMD_INLINE void raycast_corner_lamps(SvoReader *reader, const RaycastFace *face,
                                      SvoLampLight corners[4]) {
    if (face->density != RAYCAST_DISTANT_CELL) {
        svo_lamps_at_corners(reader, raycast_lighting_cell(reader, face), face->axis, corners);
        return;
    }
    corners[0] = corners[1] = corners[2] = corners[3] =
        face->detail
            ? svo_coarse_lamp_light(reader, face->cell, face->detail, face->axis, face->side)
            : svo_lamp_light(reader, raycast_lighting_cell(reader, face));
}

// A transparent cell counts as level and open. So does a shape with no bulk.
SIMD_INLINE RaycastSlope raycast_slope_of_face(RaycastSurround *surround, const RaycastFace *face,
                                               const RenderLook *look) {
    const CorePalette *palette = surround->tracer->reader->tree->source.palette;
    if (look->transparency == 0 && (!face->shape || core_material_covers(palette, face->shape)))
        return raycast_slope_at(surround, face->cell, face->detail, face->axis, face->side);
    RaycastSlope level = {.moment = {0, -1, 0}, .normal = {0, 1, 0}, .openness = 1};
    level.clear_cell.at[face->axis] = face->side;
    return level;
}

// For render_slope_albedo.
static inline float raycast_share_of_tops(const RaycastSlope *slope) {
    return slope->normal[1] > 0 ? slope->normal[1] * slope->normal[1] : 0;
}

enum { RAYCAST_SUM_BITS = 2 * RENDER_ROOT_BITS };

// A distant cell takes the mean colour of the surface round it. Alone, a cell of soil on a green
// hill would be a speck that flickers as the eye moves. Starts as {0}.
typedef struct {
    uint64_t roots; // Three sums, RAYCAST_SUM_BITS apart.
    uint32_t weight;
} RaycastAlbedoSum;

// What lies lower than the cell counts for less, so that a forest keeps its tone: from the side,
// the ground between its trees is hidden.
SIMD_INLINE void raycast_sum_albedo(RaycastAlbedoSum *sum, uint32_t albedo, bool is_lower) {
    uint32_t weight = is_lower ? 1 : 3;
    uint64_t apart = 0;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        apart |= (uint64_t)(albedo >> RENDER_ROOT_BITS * channel & RENDER_ROOT_MAX)
                 << RAYCAST_SUM_BITS * channel;
    sum->roots += weight * apart;
    sum->weight += weight;
}

SIMD_INLINE uint32_t raycast_summed_root(const RaycastAlbedoSum *sum, int channel) {
    return (uint32_t)(sum->roots >> RAYCAST_SUM_BITS * channel) & ((1U << RAYCAST_SUM_BITS) - 1);
}
#endif
