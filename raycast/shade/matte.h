// The light that the cells of a row give back, as if they were matte.
#ifndef RAYCAST_SHADE_MATTE_H
#define RAYCAST_SHADE_MATTE_H
#include "raycast/frame.h"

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

// Sets `textured` and the texels, and puts their colours into the surfaces' albedo.
#define raycast_texture_row SIMD_NAME(raycast_texture_row)
void raycast_texture_row(const RaycastWorker *worker, RaycastRow *row);

// False if every surface is plain matte. A lane with no texture comes out the same whether or not
// its slot has one.
#define raycast_shade_matte_row SIMD_NAME(raycast_shade_matte_row)
bool raycast_shade_matte_row(const RaycastSky *sky, const RaycastRow *row, RaycastColors *colors);

// The share of the sun that a face sees, whichever way it looks.
SIMD_INLINE Floats raycast_face_sunlit(const RaycastSurface *surface) {
    Floats share = raycast_bits_as_share(surface->face, RAYCAST_SUNLIT_SHIFT, RAYCAST_ALL_SUNLIT);
    if (!surface->has_own_ray) return share;
    return floats_select(ints_from_lane_bits(surface->has_own_ray),
                         floats_from_ints(ints_load_bytes(surface->own_ray_lit)), share);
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
}

// 1 in the middle of a face, and 0 at its edges.
SIMD_INLINE Floats raycast_middleness(const RaycastSurface *surface) {
    return 16.0f * surface->u * (1.0f - surface->u) * surface->v * (1.0f - surface->v);
}
#endif
