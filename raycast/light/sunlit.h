// What rays to the sun found.
#ifndef RAYCAST_LIGHT_SUNLIT_H
#define RAYCAST_LIGHT_SUNLIT_H
#include "raycast/trace/maths.h"

// Starts as 0. The low byte counts the rays that reached the sun. Its top bit says that one of a
// face's passed a fine shape, whose shadow the rest may have missed. The others are the red, green
// and blue that glass and cloud took from them: for several rays, that only says whether any did.
typedef uint32_t RaycastSunlit;
enum { RAYCAST_SUNLIT_BYTE = 255, RAYCAST_SUN_GRAZED = 128 };

static inline int raycast_rays_lit(RaycastSunlit lit) { return lit & (RAYCAST_SUN_GRAZED - 1); }
static inline bool raycast_is_tinted(RaycastSunlit lit) { return lit > RAYCAST_SUNLIT_BYTE; }

// The rest are for a vector of them, of one ray each.

SIMD_INLINE Floats raycast_reaches_sun(Ints lit) {
    return floats_from_ints(lit & RAYCAST_SUNLIT_BYTE);
}

// The share of a channel that the glass left.
SIMD_INLINE Floats raycast_sun_tint(Ints lit, int channel) {
    return floats_from_ints(~lit >> 8 * (channel + 1) & RAYCAST_SUNLIT_BYTE) /
           (float)RAYCAST_SUNLIT_BYTE;
}

// A tint is this strength times a hue. Both are exactly 1 where there is none.
SIMD_INLINE Floats raycast_sun_strength(Ints lit) {
    return floats_max(floats_max(raycast_sun_tint(lit, 0), raycast_sun_tint(lit, 1)),
                      raycast_sun_tint(lit, 2));
}
SIMD_INLINE Floats raycast_sun_hue(Ints lit, int channel) {
    return raycast_sun_tint(lit, channel) / floats_max(raycast_sun_strength(lit), floats(1e-3f));
}
#endif
