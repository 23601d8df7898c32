// Samples textures by the rules in core/cells/texture.h, and lights what they give.
#ifndef RAYCAST_SHADE_TEXELS_H
#define RAYCAST_SHADE_TEXELS_H
#include "raycast/shade/sky.h"
#include "render/look.h"

enum { RAYCAST_FACE_BITS = 3, RAYCAST_FACE_MASK = (1 << RAYCAST_FACE_BITS) - 1 };

// Places on faces.
typedef struct {
    unsigned lanes;
    bool needs_cover;
    Ints face;           // The material, over the number of the face.
    Floats across, down; // From 0 to less than 1.
    Floats pixels;       // Across a cell.
} RaycastTexelQuery;

// In a lane with no texture, all is 0 but `normal`, which is the face's own.
typedef struct {
    Ints is_textured;
    Ints roots; // As in an albedo.
    Floats gloss;
    Floats normal[3];          // Of unit length. From the sampler, along right, up and out.
    Floats of_sun, of_carried; // The shares of those lights that highlights mirror to the eye.
    Floats flat[3];            // The face's normal, where a carried light falls.
    Floats cover;              // Only if it was asked for.
    Floats emission[3];
    bool emits; // If not, `emission` means nothing.
} RaycastTexels;

// Gives the slots in which any lane has a texture, and fills in the texels of those, but for
// their highlights and `flat`.
#define raycast_sample_textures SIMD_NAME(raycast_sample_textures)
RaycastSlots raycast_sample_textures(const CorePalette *palette, const RaycastTexelQuery *queries,
                                     RaycastSlots slots, RaycastTexels *texels);

// The pixels across a cell, given how many there would be if its face were square on. A slanted
// face is squeezed one way only. Filtering for all of that would blur floors, and for none of it
// they would shimmer.
SIMD_INLINE Floats raycast_slant_squeeze(Floats cosine) {
    Floats root = floats_sqrt(floats_abs(cosine) + 1e-6f);
    return root * floats_sqrt(root);
}

// The width to filter for, in cells, of a pixel that is one cell away. The nearest texel flickers
// unless it is somewhat wider than a pixel.
static inline float raycast_filter_width(float pixel_size, int samples) {
    return 1.3f * pixel_size / (float)samples;
}

SIMD_INLINE Ints raycast_textured_albedo(Ints albedo, Ints lanes, const RaycastTexels *texels) {
    return ints_select(lanes, (albedo & ~RENDER_ALL_ROOTS) | texels->roots, albedo);
}

// The cosine at which light meets the texels, given that at which it meets their faces. A bump
// cannot catch light that its face turns away from, so it fades out just before.
SIMD_INLINE Floats raycast_bumped_facing(const RaycastTexels *texels, const Floats to_light[3],
                                         Floats facing) {
    Floats bumped = floats_max(raycast_dot(texels->normal, to_light), floats(0));
    return floats_min(bumped, floats_max(6.0f * facing, facing));
}

// A highlight takes two steps. First, 1 less the cosine of the angle between the texels' normal and
// the one that would mirror the light to the eye.
SIMD_INLINE Floats raycast_off_mirror(const RaycastTexels *texels, const Floats view[3],
                                      const Floats to_light[3]) {
    const Floats half[3] = {to_light[0] - view[0], to_light[1] - view[1], to_light[2] - view[2]};
    return 1.0f - raycast_dot(texels->normal, half) / floats_sqrt(raycast_dot(half, half) + 1e-9f);
}
// Then the share of the light that they mirror. More gloss makes it tighter and brighter.
SIMD_INLINE Floats raycast_highlight_share(Floats gloss, Floats off_mirror) {
    Floats squared = gloss * gloss;
    return (0.15f * gloss + 1.2f * squared) *
           raycast_decay(floats_abs(off_mirror) * (12.0f + 130.0f * squared));
}

// Sets `of_sun`. `sunlight` is the share that falls on the texels, and `views` are the rays' unit
// directions.
SIMD_INLINE void raycast_find_sun_highlights(const RenderSky *sky, const RaycastVec3 *views,
                                             const Floats *sunlight, RaycastSlots slots,
                                             RaycastTexels *texels) {
    const Floats sun[3] = {floats(sky->sun[0]), floats(sky->sun[1]), floats(sky->sun[2])};
    RaycastSlots glinting = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        texels[slot].of_sun = floats(0);
        glinting |= raycast_slot_if_positive(slot, floats_min(sunlight[slot], texels[slot].gloss));
    }
    RAYCAST_EACH_SLOT (slot, glinting)
        texels[slot].of_sun = raycast_off_mirror(&texels[slot], views[slot].of, sun);
    RAYCAST_EACH_SLOT (slot, glinting)
        texels[slot].of_sun = raycast_highlight_share(texels[slot].gloss, texels[slot].of_sun) *
                              floats_min(3.0f * sunlight[slot], floats(1));
}

// Adds highlights and emission. `carried` is the light of carried lights, or NULL.
SIMD_INLINE void raycast_add_sheen(const RenderSky *sky, const RaycastTexels *texels,
                                   const Floats albedo[3], const Floats *carried, Floats color[3]) {
    Floats mirrored[3];
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        mirrored[channel] = texels->of_sun * sky->sunlight[channel];
    if (carried) {
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            mirrored[channel] += texels->of_carried * carried[channel];
    }
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        color[channel] += (0.4f + 0.6f * albedo[channel]) * mirrored[channel];
    if (texels->emits) raycast_add_three(color, texels->emission);
}
#endif
