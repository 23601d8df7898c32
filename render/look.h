// Materials, in the form that shading reads.
#ifndef RENDER_LOOK_H
#define RENDER_LOOK_H
#include "core/cells/material.h"
#include "core/simd/simd.h"

// An albedo is three square roots of linear light, which need few bits, under the material's
// variation. Its sign says that the material is more than plain matte.
enum {
    RENDER_ROOT_BITS = 9,
    RENDER_ROOT_MAX = (1 << RENDER_ROOT_BITS) - 1,
    RENDER_VARIATION_SHIFT = 3 * RENDER_ROOT_BITS,
    RENDER_VARIATION_MAX = 15,
    RENDER_ALL_ROOTS = (1 << RENDER_VARIATION_SHIFT) - 1,
};

typedef struct {
    uint32_t albedo;     // With a texture, the mean of its four sides,
    uint32_t top_albedo; // and of its top.
    float transparency, shine;
    float emission[3];
    float liquid;        // 1 or 0.
    float tint[3];       // Of light that passes through.
    float absorption[3]; // In a liquid, for each cell that light travels.
    bool is_cloud;       // Its transparency is then only for where its thickness is not known.
} RenderLook;

// Of the materials from `first` to below `end`.
void render_find_looks(const CorePalette *palette, uint32_t first, uint32_t end, RenderLook *looks);

static inline bool render_is_plain_matte(const RenderLook *look) { return !(look->albedo >> 31); }

// An albedo's variation and sign.
static inline uint32_t render_without_roots(uint32_t albedo) {
    return albedo & ~(uint32_t)RENDER_ALL_ROOTS;
}

// Of a far slope that shows this share of tops, from 0 to 1.
static inline uint32_t render_slope_albedo(const RenderLook *look, float tops) {
    if (look->top_albedo == look->albedo) return look->albedo;
    uint32_t albedo = render_without_roots(look->albedo);
    for (int shift = 0; shift < RENDER_VARIATION_SHIFT; shift += RENDER_ROOT_BITS) {
        float side = (float)(look->albedo >> shift & RENDER_ROOT_MAX);
        float top = (float)(look->top_albedo >> shift & RENDER_ROOT_MAX);
        albedo |= (uint32_t)(side + (top - side) * tops + 0.5f) << shift;
    }
    return albedo;
}

// The root stays where it is in the word, and the scale makes up for that exactly.
SIMD_INLINE Floats render_unpack_albedo(Ints albedo, int channel) {
    const int32_t place = 1 << RENDER_ROOT_BITS * channel;
    Floats root = floats_from_ints(albedo & RENDER_ROOT_MAX * place);
    return root * root *
           (1.0f / (RENDER_ROOT_MAX * RENDER_ROOT_MAX) / ((float)place * (float)place));
}

// Stored as its square root too.
SIMD_INLINE Floats render_unpack_variation(Ints albedo) {
    Floats root = floats_from_ints(albedo >> RENDER_VARIATION_SHIFT & RENDER_VARIATION_MAX);
    return root * root * (1.0f / (RENDER_VARIATION_MAX * RENDER_VARIATION_MAX));
}
#endif
