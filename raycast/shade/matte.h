// The light that a matte surface gives back.
#ifndef RAYCAST_SHADE_MATTE_H
#define RAYCAST_SHADE_MATTE_H
#include "raycast/shade/texels.h"

// The share of the sun that a face sees, whichever way it looks.
SIMD_INLINE Floats raycast_face_sunlit(const RaycastSurface *surface) {
    Floats share = raycast_bits_as_share(surface->face, RAYCAST_SUNLIT_SHIFT, RAYCAST_ALL_SUNLIT);
    if (!surface->has_own_ray) return share;
    return floats_select(ints_from_lane_bits(surface->has_own_ray),
                         floats_from_ints(ints_load_bytes(surface->own_ray_lit)), share);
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

// From about -1 to 1: one value for a cell, and on a near face a finer one for each eighth of it.
SIMD_INLINE Floats raycast_mottle(const RaycastHits *hits, Ints detail,
                                  const RaycastSurface *surface) {
    Uints x = (Uints)(hits->cell[0] >> detail), y = (Uints)(hits->cell[1] >> detail),
          z = (Uints)(hits->cell[2] >> detail);
    Uints bits = raycast_scramble(raycast_scramble(x ^ y << 21 ^ z << 11));
    Floats mottle = floats_from_ints((Ints)bits) * (1.5f - 0.7f * surface->smoothness);
    if (ints_sign_bits(floats_less(floats(0), surface->grain))) {
        Ints column = ints_truncate(surface->u * 8.0f), row = ints_truncate(surface->v * 8.0f);
        Ints speck = column << 23 | row << 19;
        mottle += floats_from_ints((Ints)raycast_scramble(raycast_scramble(bits ^ (Uints)speck))) *
                  surface->grain * 2.2f;
    }
    return mottle * 0x1p-32f;
}

// 1 in the middle of a face, and 0 at its edges.
SIMD_INLINE Floats raycast_middleness(const RaycastSurface *surface) {
    return 16.0f * surface->u * (1.0f - surface->u) * surface->v * (1.0f - surface->v);
}

// From dull red to orange, and yellow just before it bursts. A cell is hottest in its middle.
SIMD_INLINE void raycast_add_heat_glow(const RaycastSurface *surface, RaycastColors *color) {
    Floats middle = raycast_middleness(surface);
    Floats heat = surface->heat * (1.0f - 0.2f * surface->grain * (1.0f - floats_sqrt(middle)));
    Floats squared = heat * heat, sixth = squared * squared * squared, kept = 1.0f - 0.85f * heat;
    color->of[0] = color->of[0] * kept + 0.25f * heat + 1.05f * squared;
    color->of[1] = color->of[1] * kept + 0.04f * squared + 0.3f * sixth * sixth;
    color->of[2] = color->of[2] * kept + 0.02f * sixth * sixth;
}

// `texels` may be NULL. A lane with no texture comes out the same either way.
SIMD_INLINE RaycastColors raycast_shade_matte(const RaycastSky *sky, const RaycastBeam *beam,
                                              int vector, const RaycastSurface *surface,
                                              const RaycastTexels *texels) {
    Floats sunlight =
        raycast_bits_as_share(surface->cell, RAYCAST_SUNLIGHT_SHIFT, RAYCAST_SUNLIGHT_MAX);
    Floats skylight =
        raycast_bits_as_share(surface->cell, RAYCAST_SKYLIGHT_SHIFT, RAYCAST_SKYLIGHT_MAX);
    Floats bounce = 0.35f * skylight;
    if (ints_sign_bits(floats_less(surface->smoothness, floats(1)))) {
        const Floats sun[3] = {floats(sky->sun[0]), floats(sky->sun[1]), floats(sky->sun[2])};
        Floats side = floats_select(surface->looks_up_axis, floats(1), floats(-1));
        Floats facing = raycast_along_axis(surface->axis, sun) * side;
        Floats up = raycast_if_y(surface->axis, side, floats(0));
        if (texels) {
            facing = raycast_bumped_facing(texels, sun, facing);
            up = texels->normal[1];
        }
        Floats ambient = raycast_face_daylight(surface);
        Floats direct = floats_max(facing, floats(0)) * raycast_face_sunlit(surface) *
                        (0.58f + 0.42f * ambient);
        // Walls differ a little by axis, so that corners show in the shade too.
        Floats wall = raycast_if_z(surface->axis, floats(0.64f), floats(0.72f));
        Floats from_sky = ambient * (wall + 0.28f * up + 0.06f * facing);
        Ints is_slope = floats_less_equal(floats(1), surface->smoothness);
        sunlight =
            floats_select(is_slope, sunlight, floats_mix(direct, sunlight, surface->smoothness));
        skylight =
            floats_select(is_slope, skylight, floats_mix(from_sky, skylight, surface->smoothness));
        bounce =
            floats_select(is_slope, bounce,
                          floats_mix(ambient * (0.6f - 0.4f * up), bounce, surface->smoothness));
    }
    if (surface->under_object)
        sunlight = floats_select(ints_from_lane_bits(surface->under_object), floats(0), sunlight);
    Floats brightness = floats(1);
    if (ints_sign_bits(-(surface->albedo & RAYCAST_VARIATION_MAX << RAYCAST_VARIATION_SHIFT)))
        brightness += raycast_unpack_variation(surface->albedo) *
                      raycast_mottle(&beam->hits[vector], beam->detail[vector] & 31, surface);
    RaycastColors color;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats light = sunlight * sky->sunlight[channel] + skylight * sky->skylight[channel] +
                       bounce * sky->bounce[channel];
        if (surface->has_local) light += surface->local[channel];
        color.of[channel] = raycast_unpack_albedo(surface->albedo, channel) * brightness * light;
    }
    if (texels) raycast_add_sheen(sky, texels, surface->albedo, sunlight, &color);
    if (surface->has_heat) raycast_add_heat_glow(surface, &color);
    return color;
}
#endif
