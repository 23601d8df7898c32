// A material's variation has one value for a cell, and on a near face a finer one for each eighth
// of it. Heat colours a cell too.
#ifndef RAYCAST_SHADE_MOTTLING_H
#define RAYCAST_SHADE_MOTTLING_H
#include "raycast/shade/sky.h"

// How much of the finer value shows where a pixel is so many cells wide: none under 14 pixels.
SIMD_INLINE Floats raycast_grain(Floats span) { return floats_max(1.0f - span * 14.0f, floats(0)); }

SIMD_INLINE Uints raycast_cell_bits(const Ints cell[3], Ints detail) {
    Uints x = (Uints)(cell[0] >> detail), y = (Uints)(cell[1] >> detail),
          z = (Uints)(cell[2] >> detail);
    return raycast_scramble(raycast_scramble(x ^ y << 21 ^ z << 11));
}

SIMD_INLINE Floats raycast_speck(Uints cell_bits, Floats u, Floats v, Floats grain) {
    Ints speck = ints_truncate(u * 8.0f) << 23 | ints_truncate(v * 8.0f) << 19;
    return floats_from_ints((Ints)raycast_scramble(raycast_scramble(cell_bits ^ (Uints)speck))) *
           (grain * 2.2f);
}

// The factor for the colour. A smooth slope varies less.
SIMD_INLINE Floats raycast_mottling(Floats variation, Uints cell_bits, Floats speck,
                                    Floats smoothness) {
    Floats of_cell = floats_from_ints((Ints)cell_bits) * (1.5f - 0.7f * smoothness);
    return 1.0f + variation * 0x1p-32f * (of_cell + speck);
}

// What a hot cell keeps of the light that it gives back.
SIMD_INLINE Floats raycast_kept_by_heat(Floats heat) { return 1.0f - 0.85f * heat; }

// From dull red to orange, and yellow just before it bursts.
SIMD_INLINE void raycast_add_heat_glow(Floats heat, RaycastColors *color) {
    Floats squared = heat * heat, sixth = squared * squared * squared;
    Floats kept = raycast_kept_by_heat(heat);
    color->of[0] = color->of[0] * kept + 0.25f * heat + 1.05f * squared;
    color->of[1] = color->of[1] * kept + 0.04f * squared + 0.3f * sixth * sixth;
    color->of[2] = color->of[2] * kept + 0.02f * sixth * sixth;
}
#endif
