// Samples textures by the rules in core/texture.h, and lights what they give.
#ifndef RAYCAST_SHADE_TEXELS_H
#define RAYCAST_SHADE_TEXELS_H
#include "raycast/shade/look.h"
#include "raycast/shade/pixels.h"

// Places on faces.
typedef struct {
    Ints material, face;
    Floats across, down; // From 0 to less than 1.
    Floats footprint;    // A pixel's width, in cells.
} RaycastTexelQuery;

// In a lane with no texture, all is 0 but `view` and `normal`, which is the face's own.
typedef struct {
    unsigned lanes;
    Ints roots; // As in an albedo.
    Floats cover, gloss, emission[3];
    Floats normal[3];    // Of unit length. From the sampler, along right, up and out.
    Floats view[3];      // The unit direction of the ray.
    Floats highlight[3]; // Of carried lights.
} RaycastTexels;

// Fills in the fields up to `normal`. False, and only `lanes` is set, if no lane has a texture.
#define raycast_sample_textures SIMD_NAME(raycast_sample_textures)
bool raycast_sample_textures(const CorePalette *palette, const RaycastTexelQuery *query,
                             unsigned lanes, RaycastTexels *texels);

// Samples at a beam's hits on cells, and puts the texels' colours into the surface's albedo.
#define raycast_texture_surface SIMD_NAME(raycast_texture_surface)
bool raycast_texture_surface(const RaycastWorker *worker, const RaycastBeam *beam, int vector,
                             unsigned lanes, RaycastSurface *surface, RaycastTexels *texels);
// Samples at the worker's object hits, given their points.
#define raycast_texture_objects SIMD_NAME(raycast_texture_objects)
bool raycast_texture_objects(const RaycastWorker *worker, int vector, RaycastTexels *texels);

SIMD_INLINE Ints raycast_textured_albedo(Ints albedo, Ints lanes, const RaycastTexels *texels) {
    return ints_select(lanes, (albedo & ~RAYCAST_ALL_ROOTS) | texels->roots, albedo);
}

// The cosine at which light meets the texels, given that at which it meets their faces. A bump
// cannot catch light that its face turns away from, so it fades out just before.
SIMD_INLINE Floats raycast_bumped_facing(const RaycastTexels *texels, const Floats to_light[3],
                                         Floats facing) {
    Floats bumped = floats_min(raycast_dot(texels->normal, to_light), 6.0f * facing);
    return floats_select(ints_from_lane_bits(texels->lanes) & floats_less(floats(0), facing),
                         floats_max(bumped, floats(0)), facing);
}

// The share of a light that the texels mirror to the eye. More gloss makes it tighter and brighter.
SIMD_INLINE Floats raycast_highlight_share(const RaycastTexels *texels, const Floats to_light[3]) {
    const Floats half[3] = {to_light[0] - texels->view[0], to_light[1] - texels->view[1],
                            to_light[2] - texels->view[2]};
    Floats cosine =
        raycast_dot(texels->normal, half) / floats_sqrt(raycast_dot(half, half) + 1e-9f);
    Floats squared = texels->gloss * texels->gloss;
    Floats share = (0.15f * texels->gloss + 1.2f * squared) *
                   raycast_decay(floats_abs(1.0f - cosine) * (12.0f + 130.0f * squared));
    return raycast_where(ints_from_lane_bits(texels->lanes), share);
}

// Adds emission and highlights. `sunlight` is the share that falls on the texels.
SIMD_INLINE void raycast_add_sheen(const RaycastSky *sky, const RaycastTexels *texels, Ints albedo,
                                   Floats sunlight, RaycastColors *color) {
    const Floats sun[3] = {floats(sky->sun[0]), floats(sky->sun[1]), floats(sky->sun[2])};
    Floats of_sun = raycast_highlight_share(texels, sun) * floats_min(3.0f * sunlight, floats(1));
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats tint = 0.4f + 0.6f * raycast_unpack_albedo(albedo, channel);
        color->of[channel] += texels->emission[channel] +
                              tint * (of_sun * sky->sunlight[channel] + texels->highlight[channel]);
    }
}
#endif
