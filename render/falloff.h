// How a carried light fades with distance.
#ifndef RENDER_FALLOFF_H
#define RENDER_FALLOFF_H
#include "core/simd/simd.h"

typedef struct {
    Floats over, under;
} RenderFalloff;

// The share of a light's colour that is left, given the square of the distance over the range.
SIMD_INLINE RenderFalloff render_falloff_parts(Floats squared) {
    Floats fade = floats_max(1.0f - squared, floats(0));
    return (RenderFalloff){fade * fade, 1.0f + 10.0f * squared};
}
SIMD_INLINE Floats render_falloff(Floats squared) {
    const RenderFalloff falloff = render_falloff_parts(squared);
    return falloff.over / falloff.under;
}
#endif
