#include "raycast/shade/look.h"

#include "core/maths.h"

static double linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : core_power((value + 0.055) / 1.055, 2.4);
}

RaycastLook raycast_look_of(const CoreMaterial *material) {
    RaycastLook look = {.transparency = material->transparency,
                        .shine = material->shine,
                        .liquid = material->liquid && material->transparency > 0};
    look.albedo = (uint32_t)(look.transparency + look.shine + material->glow > 0) << 31;
    look.albedo |= (uint32_t)(sqrt((double)material->variation) * RAYCAST_VARIATION_MAX + 0.5)
                   << RAYCAST_VARIATION_SHIFT;
    double roots[3], brightest = 0.2;
    for (int channel = 0; channel < 3; channel++) {
        roots[channel] =
            sqrt(linear_from_srgb((material->color >> (16 - 8 * channel) & 0xff) / 255.0));
        brightest = fmax(brightest, roots[channel]);
        look.albedo |= (uint32_t)(roots[channel] * RAYCAST_ROOT_MAX + 0.5)
                       << RAYCAST_ROOT_BITS * channel;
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
        look.tint[channel] = (float)(roots[channel] / brightest);
        look.absorption[channel] = (float)(density * (1.2 - look.tint[channel]));
    }
    return look;
}
