#include "raycast/shade/sky.h"

static RaycastColors studio_color(const RaycastSky *sky, const Floats direction[3]) {
    Floats height = floats_clamp(direction[1] * 0.9f + 0.85f, 0, 1);
    RaycastColors color;
    for (int channel = 0; channel < 3; channel++)
        color.of[channel] =
            floats_mix(floats(sky->horizon[channel]), floats(sky->zenith[channel]), height);
    return color;
}

// One sheet of cloud, infinitely far away, so that it looks the same from everywhere.
SIMD_INLINE void add_clouds(const RaycastSky *sky, const Floats direction[3], Floats up,
                            Floats glow, RaycastColors *color) {
    Floats scale = 26.0f / (up + 0.12f);
    Floats x = direction[0] * scale, y = direction[2] * scale;
    Floats broad = raycast_sample_noise(sky->noise, x, y) - 0.075f;
    const float fine_weight = 0.34f;
    if (!ints_sign_bits(floats_less(floats(-0.5f * fine_weight), broad))) return;
    Floats fine = raycast_sample_noise(sky->noise, 4.1f * x + 2.3f * y, 4.1f * y - 2.3f * x);
    Floats density = floats_max(broad + fine_weight * fine, floats(0));
    Floats cover = floats_min(density * 6.0f, floats(1));
    cover = cover * cover * (3.0f - 2.0f * cover) * floats_min(up * 7.0f, floats(0.94f));
    Floats shade = floats_clamp(density * 3.6f - 0.25f - fine * 0.5f, 0, 1);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats cloud = sky->cloud_lit[channel] + glow * sky->glow[channel] +
                       shade * (sky->cloud_shade[channel] - sky->cloud_lit[channel]);
        color->of[channel] = floats_mix(color->of[channel], cloud, cover);
    }
}

RaycastColors raycast_sky_color(const RaycastSky *sky, const Floats direction[3]) {
    if (sky->is_studio) return studio_color(sky, direction);
    Floats up = floats_max(direction[1], floats(0));
    Floats low = (1.0f - up) * (1.0f - up);
    low = low * low * (0.55f + 0.45f * low * low);
    Floats towards_sun = raycast_dot_constant(sky->true_sun, direction);
    Floats glow = raycast_fourth_power(towards_sun);
    RaycastColors color;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        color.of[channel] = sky->zenith[channel] +
                            low * (sky->horizon[channel] - sky->zenith[channel]) +
                            glow * (0.4f + 0.6f * low) * sky->glow[channel];
    const float halo_start = 0.9f;
    if (ints_sign_bits(floats_less(floats(halo_start), towards_sun))) {
        Floats halo = raycast_fourth_power((towards_sun - halo_start) * (1 / (1 - halo_start)));
        Floats disc = floats_clamp((towards_sun - 0.99975f) * 12000.0f, 0, 1);
        Floats amount = ((sky->is_airless ? 0.004f : 0.1f) * halo +
                         0.45f * raycast_fourth_power(halo * halo) *
                             (sky->is_airless ? halo * 0.2f : floats(1)) +
                         9.0f * disc) *
                        floats_min(up * 60.0f, floats(1));
        for (int channel = 0; channel < 3; channel++)
            color.of[channel] += amount * sky->sunlight[channel];
    }
    if (!ints_sign_bits(floats_less(floats(0), up))) return color;
    if (sky->stars > 0) raycast_add_night_sky(sky, direction, &color);
    if (!sky->is_airless) add_clouds(sky, direction, up, glow, &color);
    return color;
}
