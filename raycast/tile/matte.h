// The light that the cells of a row give back, as if they were matte.
#ifndef RAYCAST_TILE_MATTE_H
#define RAYCAST_TILE_MATTE_H
#include "raycast/tile/faces.h"

// The arrays go by slot.
typedef struct {
    RaycastSlots slots; // Those with any of `lanes`, which hit a cell.
    const SimdLaneBits *lanes;
    const RaycastHits *hits;
    const Ints *detail;
    const RaycastVec3 *directions; // Of unit length.
    RaycastSurface *surfaces;
    RaycastSlots textured, carried; // Those in which the next two mean anything.
    RaycastTexels *texels;
    RaycastShed *sheds;
} RaycastRow;

// raycast_carried_shed, by a worker.
#define raycast_shed_carried SIMD_NAME(raycast_shed_carried)
RaycastSlots raycast_shed_carried(RaycastWorker *worker, const RaycastLitPoints *on,
                                  RaycastShed *sheds);
// For a row of the mirror beam: fills in the sheds, and gives what `carried` is to be.
#define raycast_shed_on_mirrored SIMD_NAME(raycast_shed_on_mirrored)
RaycastSlots raycast_shed_on_mirrored(RaycastWorker *worker, const RaycastRow *row);

// Sets `textured` and the texels, and puts their colours into the surfaces' albedo.
#define raycast_texture_row SIMD_NAME(raycast_texture_row)
void raycast_texture_row(const RaycastWorker *worker, RaycastRow *row);

// False if every surface is plain matte. A lane with no texture comes out the same whether or not
// its slot has one.
#define raycast_shade_matte_row SIMD_NAME(raycast_shade_matte_row)
bool raycast_shade_matte_row(const RenderSky *sky, const RaycastRow *row, RaycastColors *colors);

// The share of the sun that a face sees, whichever way it looks.
SIMD_INLINE Floats raycast_face_sunlit(const RaycastSurface *surface) {
    Floats share = raycast_bits_as_share(surface->face, RAYCAST_SUNLIT_SHIFT, RAYCAST_ALL_SUNLIT);
    if (!surface->has_own_ray) return share;
    const Ints lit = ints_load(surface->own_ray_lit);
    Floats own = raycast_reaches_sun(lit);
    if (surface->is_tinted) own *= raycast_sun_strength(lit);
    return floats_select(ints_from_lane_bits(surface->has_own_ray), own, share);
}

SIMD_INLINE Floats raycast_face_daylight(const RaycastSurface *surface) {
    Floats corners[4];
    SIMD_UNROLL
    for (int corner = 0; corner < 4; corner++)
        corners[corner] =
            floats_from_ints(surface->face >> RAYCAST_CORNER_BITS * corner & RAYCAST_CORNER_MAX);
    Floats root = raycast_bilinear(corners, surface->u, surface->v);
    return root * root * (1.0f / (RAYCAST_OPEN_CORNER * RAYCAST_OPEN_CORNER));
}

// 1 in the open, whichever way the surface looks, and 0 deep in a cave.
SIMD_INLINE Floats raycast_openness(const RaycastSurface *surface) {
    const Floats daylight = floats_select(
        floats_less(surface->smoothness, floats(1)), raycast_face_daylight(surface),
        raycast_bits_as_share(surface->cell, RAYCAST_SKYLIGHT_SHIFT, RAYCAST_SKYLIGHT_MAX));
    // Even a steep slope in the open has a third.
    return floats_min(floats_max(daylight, 9.0f * daylight * daylight), floats(1));
}

// Haze is daylight, so there is little between an eye and a cell that are both in a cave. This is
// the share of it. The surface means something only in `lanes`.
SIMD_INLINE Floats raycast_haze_share(const RenderSky *sky, const RaycastSurface *surface,
                                      unsigned lanes) {
    const Floats at_eye = floats(sky->eye_daylight);
    if (sky->eye_daylight == 1 || !lanes) return at_eye;
    return floats_max(raycast_where(ints_from_lane_bits(lanes), raycast_openness(surface)), at_eye);
}

// The lanes on which any sunlight may fall.
SIMD_INLINE unsigned raycast_may_be_sunlit(const RaycastSurface *surface) {
    Ints shares = (Ints)((Uints)surface->face >> RAYCAST_SUNLIT_SHIFT) |
                  (surface->cell & RAYCAST_SUNLIGHT_MAX << RAYCAST_SUNLIGHT_SHIFT);
    return ints_sign_bits(-shares);
}

SIMD_INLINE void raycast_face_normal(const RaycastSurface *surface, Floats normal[3]) {
    Floats side = floats_select(surface->looks_up_axis, floats(1), floats(-1));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = raycast_where(ints_equal(surface->axis, ints(axis)), side);
    if (!surface->on_slope) return;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = floats_select(ints_from_lane_bits(surface->on_slope),
                                     surface->shape.normal[axis], normal[axis]);
}

// 1 in the middle of a face, and 0 at its edges.
SIMD_INLINE Floats raycast_middleness(const RaycastSurface *surface) {
    return 16.0f * surface->u * (1.0f - surface->u) * surface->v * (1.0f - surface->v);
}
#endif
