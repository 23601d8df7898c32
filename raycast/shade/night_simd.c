// The stars and the moon.
#include "raycast/shade/sky.h"

// The upper half of the sky is a grid, seen from its lowest point. Each square holds one star.
static void add_stars(const Floats direction[3], Floats amount, RaycastColors *color) {
    Floats scale = 64.0f / (1.0f + floats_abs(direction[1]));
    Floats x = direction[0] * scale, y = direction[2] * scale;
    Ints column = ints_floor(x), row = ints_floor(y);
    Ints bits = (Ints)raycast_scramble(
        raycast_scramble(raycast_scramble((Uints)column ^ (Uints)row << 12)));
    x -= floats_from_ints(column) + 0.2f + 0.6f * raycast_bits_as_share(bits, 24, 255);
    y -= floats_from_ints(row) + 0.2f + 0.6f * raycast_bits_as_share(bits, 16, 255);
    Floats spot = floats_max(1.0f - (x * x + y * y) * 90.0f, floats(0));
    Floats rank = raycast_bits_as_share(bits, 8, 255), faint = raycast_fourth_power(rank * rank);
    amount *= spot * spot * faint * (0.25f + 1.3f * raycast_fourth_power(faint));
    Floats warmth = raycast_bits_as_share(bits, 4, 15) - 0.6f;
    for (int channel = 0; channel < 3; channel++)
        color->of[channel] += amount * (1.0f + warmth * (0.7f - 0.7f * (float)channel));
}

// Given places on its disc, and the height there of the ball's surface.
static RaycastColors moon_color(const RaycastSky *sky, Floats x, Floats y, Floats height) {
    Floats across = x / (1.0f + height), up = y / (1.0f + height);
    Floats broad = raycast_sample_noise(sky->noise, 22.0f * across + 40.0f, 22.0f * up + 9.0f);
    Floats fine = raycast_sample_noise(sky->noise, 50.0f * across + 30.0f * up, 90.0f * up);
    static const float moon[3] = {1.15f, 1.15f, 1.05f}, sea[3] = {0.02f, 0.11f, 0.42f},
                       land[3] = {0.10f, 0.24f, 0.07f};
    RaycastColors color;
    for (int channel = 0; channel < 3; channel++) {
        Floats ground = floats_mix(floats(sea[channel]), floats(land[channel]),
                                   floats_clamp(broad * 40.0f - 1.0f, 0, 1));
        color.of[channel] =
            sky->is_airless
                ? floats_mix(ground, floats(1), floats_clamp(fine * 5.0f - 0.2f, 0, 1)) *
                      floats_clamp(0.25f + 0.9f * height - 0.75f * x, 0.01f, 1.2f)
                : moon[channel] * (0.75f + 0.25f * height) *
                      floats_clamp(0.75f + 2.6f * broad + 0.5f * fine, 0.35f, 1);
    }
    return color;
}

void raycast_add_night_sky(const RaycastSky *sky, const Floats direction[3], RaycastColors *color) {
    Floats amount =
        sky->stars * floats_clamp(direction[1] * (sky->is_airless ? 200.0f : 6.0f), 0, 1);
    Floats towards = raycast_dot_constant(sky->moon, direction);
    const float halo_start = 0.95f;
    Ints is_near = floats_less(floats(halo_start), towards);
    if (!ints_sign_bits(is_near)) {
        add_stars(direction, amount * sky->stars, color);
        return;
    }
    Floats x = raycast_dot_constant(sky->moon_axes[0], direction);
    Floats y = raycast_dot_constant(sky->moon_axes[1], direction);
    Floats inside = 1.0f - (x * x + y * y);
    Floats cover = raycast_where(is_near, floats_clamp(inside * 14.0f, 0, 1));
    add_stars(direction, amount * sky->stars * (1.0f - cover), color);
    Floats halo = raycast_fourth_power((towards - halo_start) * (1 / (1 - halo_start)));
    halo = sky->is_airless ? floats(0) : 0.012f * halo + 0.05f * raycast_fourth_power(halo);
    RaycastColors moon = moon_color(sky, x, y, floats_sqrt(floats_max(inside, floats(0))));
    for (int channel = 0; channel < 3; channel++)
        color->of[channel] +=
            amount * (cover * moon.of[channel] + halo * (0.7f + 0.25f * (float)channel));
}
