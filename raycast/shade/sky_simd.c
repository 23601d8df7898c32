#include "raycast/shade/sky.h"

#define HALO_START 0.9f   // The cosine of the angle from the sun.
#define FINE_WEIGHT 0.34f // Of the finer noise in a cloud.

SIMD_INLINE void paint_studio(const RenderSky *sky, const Floats direction[3],
                              RaycastColors *color) {
    Floats height = floats_clamp(direction[1] * 0.9f + 0.85f, 0, 1);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        color->of[channel] =
            floats_mix(floats(sky->horizon[channel]), floats(sky->zenith[channel]), height);
}

SIMD_INLINE Floats height_of(const Floats direction[3]) {
    return floats_max(direction[1], floats(0));
}

SIMD_INLINE void paint_air(const RenderSky *sky, Floats up, Floats glow, RaycastColors *color) {
    Floats low = (1.0f - up) * (1.0f - up);
    low = low * low * (0.55f + 0.45f * low * low);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        color->of[channel] = sky->zenith[channel] +
                             low * (sky->horizon[channel] - sky->zenith[channel]) +
                             glow * (0.4f + 0.6f * low) * sky->glow[channel];
}

SIMD_INLINE void add_sun(const RenderSky *sky, const Floats direction[3], RaycastColors *color) {
    Floats towards = raycast_dot_constant(sky->true_sun, direction);
    Floats halo = raycast_fourth_power((towards - HALO_START) * (1 / (1 - HALO_START)));
    Floats disc = floats_clamp((towards - 0.99975f) * 12000.0f, 0, 1);
    Floats amount =
        ((sky->is_airless ? 0.004f : 0.1f) * halo +
         0.45f * raycast_fourth_power(halo * halo) * (sky->is_airless ? halo * 0.2f : floats(1)) +
         9.0f * disc) *
        floats_min(height_of(direction) * 60.0f, floats(1));
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        color->of[channel] += amount * sky->sunlight[channel];
}

typedef struct {
    Floats x, y; // On the sheet.
    RaycastNoisePlace place;
    Floats density, fine;
} Cloud;

SIMD_INLINE void paint_cloud(const RenderSky *sky, const Cloud *cloud, Floats up, Floats glow,
                             RaycastColors *color) {
    Floats density = floats_max(cloud->density, floats(0));
    Floats cover = floats_min(density * 6.0f, floats(1));
    cover = cover * cover * (3.0f - 2.0f * cover) * floats_min(up * 7.0f, floats(0.94f));
    Floats shade = floats_clamp(density * 3.6f - 0.25f - cloud->fine * 0.5f, 0, 1);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats own = sky->cloud_lit[channel] + glow * sky->glow[channel] +
                     shade * (sky->cloud_shade[channel] - sky->cloud_lit[channel]);
        color->of[channel] = floats_mix(color->of[channel], own, cover);
    }
}

// One sheet of cloud, infinitely far away, so that it looks the same from everywhere.
static void add_clouds(const RenderSky *restrict sky, const RaycastVec3 *directions,
                       const Floats *glows, RaycastSlots slots, RaycastColors *colors) {
    const RenderNoiseTexture *noise = sky->noise;
    Cloud clouds[RAYCAST_SLOTS];
    RaycastSlots may_be_cloudy = 0, cloudy = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        const Floats *direction = directions[slot].of;
        Floats scale = 26.0f / (height_of(direction) + 0.12f);
        Floats x = clouds[slot].x = direction[0] * scale, y = clouds[slot].y = direction[2] * scale;
        raycast_place_in_noise(x, y, &clouds[slot].place);
    }
    RAYCAST_EACH_SLOT (slot, slots) {
        Floats broad = clouds[slot].density = raycast_noise_at(noise, &clouds[slot].place) - 0.075f;
        may_be_cloudy |=
            raycast_slot_if(slot, ints_sign_bits(floats_less(floats(-0.5f * FINE_WEIGHT), broad)));
    }
    RAYCAST_EACH_SLOT (slot, may_be_cloudy) {
        Floats x = clouds[slot].x, y = clouds[slot].y;
        raycast_place_in_noise(4.1f * x + 2.3f * y, 4.1f * y - 2.3f * x, &clouds[slot].place);
    }
    RAYCAST_EACH_SLOT (slot, may_be_cloudy) {
        Cloud *cloud = &clouds[slot];
        cloud->fine = raycast_noise_at(noise, &cloud->place);
        cloud->density += FINE_WEIGHT * cloud->fine;
        cloudy |= raycast_slot_if_positive(slot, cloud->density);
    }
    RAYCAST_EACH_SLOT (slot, cloudy)
        paint_cloud(sky, &clouds[slot], height_of(directions[slot].of), glows[slot], &colors[slot]);
}

void raycast_sky_colors(const RenderSky *restrict sky, const RaycastVec3 *directions,
                        RaycastSlots slots, RaycastColors *colors) {
    if (sky->kind == RENDER_PANORAMA) {
        raycast_panorama_colors(sky, directions, slots, colors);
        return;
    }
    // A plain sky is a studio's whose two colours are the same.
    if (sky->is_studio || sky->kind == RENDER_PLAIN_SKY) {
        RAYCAST_EACH_SLOT (slot, slots) paint_studio(sky, directions[slot].of, &colors[slot]);
        return;
    }
    Floats glows[RAYCAST_SLOTS];
    RaycastSlots above = 0, near_sun = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        Floats up = height_of(directions[slot].of);
        Floats towards_sun = raycast_dot_constant(sky->true_sun, directions[slot].of);
        glows[slot] = raycast_fourth_power(towards_sun);
        paint_air(sky, up, glows[slot], &colors[slot]);
        above |= raycast_slot_if_positive(slot, up);
        near_sun |=
            raycast_slot_if(slot, ints_sign_bits(floats_less(floats(HALO_START), towards_sun)));
    }
    if (!above) return;
    RAYCAST_EACH_SLOT (slot, above & near_sun) add_sun(sky, directions[slot].of, &colors[slot]);
    if (sky->stars > 0) raycast_add_night_sky(sky, directions, above, colors);
    // Parallel rays all see one spot of the sky, so ripples would smear a cloud's edge over a sea.
    if (sky->haze_density > 0) add_clouds(sky, directions, glows, above, colors);
}
