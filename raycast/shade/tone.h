// From linear light to the screen.
#ifndef RAYCAST_SHADE_TONE_H
#define RAYCAST_SHADE_TONE_H
#include "core/simd/simd.h"

// One curve from linear light to the screen: a polynomial in the light's square root. It follows
// sRGB through the middle tones, and levels off gently at white, which is 2.56 times the light of a
// white face in full sun and no sky.
#define RAYCAST_WHITE 2.56f
static const float raycast_tone_terms[4] = {1.04f, 0.3707f, -0.7055f, 0.1948f};

SIMD_INLINE Floats raycast_tone_curve(Floats light) {
    const float *terms = raycast_tone_terms;
    Floats root = floats_sqrt(floats_clamp(light, 0, RAYCAST_WHITE));
    return root * (terms[0] + root * (terms[1] + root * (terms[2] + root * terms[3])));
}

// The same from 0 to 255, but for rounding. Most of it need not wait for the root.
SIMD_INLINE Ints raycast_tone_byte(Floats light) {
    const float *terms = raycast_tone_terms;
    light = floats_clamp(light, 0, RAYCAST_WHITE);
    return ints_round(floats_sqrt(light) * (255 * terms[0] + light * (255 * terms[2])) +
                      light * (255 * terms[1] + light * (255 * terms[3])));
}
#endif
