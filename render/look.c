#include "render/look.h"

#include "core/cells/optics.h"
#include "core/math/maths.h"

// A Minecraft world has ten thousand materials, and a power is slow.
static double root_of(uint32_t shade, double known[UINT8_MAX + 1]) {
    if (shade && known[shade] == 0) known[shade] = sqrt(core_linear_from_srgb(shade / 255.0));
    return known[shade];
}

static RenderLook untextured_look(const CoreMaterial *material, double known_roots[UINT8_MAX + 1]) {
    RenderLook look = {.transparency = core_plain_transparency(material),
                       .shine = core_plain_shine(material),
                       .is_cloud = material->cloud,
                       .liquid = material->liquid && material->transparency > 0};
    look.albedo = (uint32_t)(look.transparency + look.shine + material->glow > 0) << 31;
    look.albedo |= (uint32_t)(sqrt((double)material->variation) * RENDER_VARIATION_MAX + 0.5)
                   << RENDER_VARIATION_SHIFT;
    double roots[3], brightest = 0.2;
    for (int channel = 0; channel < 3; channel++) {
        roots[channel] = root_of(material->color >> (16 - 8 * channel) & 0xff, known_roots);
        brightest = fmax(brightest, roots[channel]);
        look.albedo |= (uint32_t)(roots[channel] * RENDER_ROOT_MAX + 0.5)
                       << RENDER_ROOT_BITS * channel;
    }
    // A liquid takes most of the colours that it lacks, and a little of all.
    double density = 0.5 * (1 - look.transparency) / sqrt(fmax(look.transparency, 0.01));
    // A screen clips each channel alone, which would turn a bright orange yellow. So a glow levels
    // off with its hue kept, and only pales a little from there.
    double strength = material->glow * brightest * brightest,
           level = 1.5 * strength / (strength + 0.7);
    double paling = 0.16 * strength / (strength + 10);
    for (int channel = 0; channel < 3; channel++) {
        look.emission[channel] =
            (float)(level * roots[channel] * roots[channel] / (brightest * brightest) + paling);
        look.tint[channel] = look.is_cloud ? 1 : (float)(roots[channel] / brightest);
        look.absorption[channel] = (float)(density * (1.2 - look.tint[channel]));
    }
    look.top_albedo = look.albedo;
    return look;
}

static uint32_t mean_roots(const CoreTextures *textures, const CoreTexture *texture,
                           unsigned faces) {
    double mean[3];
    core_texture_mean(textures, texture, faces, mean);
    uint32_t roots = 0;
    for (int channel = 0; channel < 3; channel++)
        roots |= (uint32_t)(sqrt(mean[channel]) * RENDER_ROOT_MAX + 0.5)
                 << RENDER_ROOT_BITS * channel;
    return roots;
}

// Makes it the look of the texture from afar.
static void add_texture(RenderLook *look, const CoreTextures *textures,
                        const CoreTexture *texture) {
    const unsigned top = 1 << CORE_TOP_FACE,
                   sides = (1 << CORE_FACES) - 1 - top - (1 << CORE_BOTTOM_FACE);
    uint32_t rest = render_without_roots(look->albedo);
    for (int face = 0; face < CORE_FACES; face++)
        rest |= (uint32_t)core_tile_emits(textures, texture->faces[face]) << 31;
    look->albedo = rest | mean_roots(textures, texture, sides);
    look->top_albedo = rest | mean_roots(textures, texture, top);
    memset(look->emission, 0, sizeof look->emission);
}

void render_find_looks(const CorePalette *palette, uint32_t first, uint32_t end,
                       RenderLook *looks) {
    double known_roots[UINT8_MAX + 1] = {0};
    for (uint32_t id = first; id < end; id++, looks++) {
        *looks = untextured_look(core_palette_get(palette, (CoreMaterialId)id), known_roots);
        const CoreTexture *texture = core_texture_of(&palette->textures, (CoreMaterialId)id);
        if (texture) add_texture(looks, &palette->textures, texture);
    }
}
