// The stars and the moon.
#include "raycast/shade/sky.h"

#define HALO_START 0.95f // The cosine of the angle from the moon.

// The upper half of the sky is a grid, seen from its lowest point. Each square holds one star.
typedef struct {
    Floats x, y; // In the square.
    Ints bits;   // The square's own.
    Floats spot; // 1 in the middle of the star, and 0 outside it.
} Square;

SIMD_INLINE void find_square(const Floats direction[3], Square *square) {
    Floats scale = 64.0f / (1.0f + floats_abs(direction[1]));
    Floats x = direction[0] * scale, y = direction[2] * scale;
    Ints column = ints_floor(x), row = ints_floor(y);
    square->x = x - floats_from_ints(column);
    square->y = y - floats_from_ints(row);
    square->bits = (Ints)((Uints)column ^ (Uints)row << 12);
}

SIMD_INLINE void find_star(Square *square) {
    Uints bits = raycast_scramble(raycast_scramble(raycast_scramble((Uints)square->bits)));
    Floats x = (square->x - 0.2f) - floats_from_ints((Ints)(bits >> 24)) * (0.6f / 255);
    Floats y = (square->y - 0.2f) - floats_from_ints((Ints)bits >> 16 & 255) * (0.6f / 255);
    square->bits = (Ints)bits;
    square->spot = 1.0f - (x * x + y * y) * 90.0f;
}

SIMD_INLINE void add_star(const Square *square, Floats amount, RaycastColors *color) {
    Floats spot = floats_max(square->spot, floats(0));
    Floats rank = raycast_bits_as_share(square->bits, 8, 255);
    Floats faint = raycast_fourth_power(rank * rank);
    amount *= spot * spot * faint * (0.25f + 1.3f * raycast_fourth_power(faint));
    Floats warmth = raycast_bits_as_share(square->bits, 4, 15) - 0.6f;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        color->of[channel] += amount * (1.0f + warmth * (0.7f - 0.7f * (float)channel));
}

static Floats sample_noise(const RenderSky *sky, Floats x, Floats y) {
    RaycastNoisePlace place;
    raycast_place_in_noise(x, y, &place);
    return raycast_noise_at(sky->noise, &place);
}

// Given places on its disc, and the height there of the ball's surface.
static RaycastColors moon_color(const RenderSky *sky, Floats x, Floats y, Floats height) {
    Floats across = x / (1.0f + height), up = y / (1.0f + height);
    Floats broad = sample_noise(sky, 22.0f * across + 40.0f, 22.0f * up + 9.0f);
    Floats fine = sample_noise(sky, 50.0f * across + 30.0f * up, 90.0f * up);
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

// Thick air hides what is low in the sky.
SIMD_INLINE Floats brightness_towards(const RenderSky *sky, const Floats direction[3]) {
    return sky->stars * floats_clamp(direction[1] * (sky->is_airless ? 200.0f : 6.0f), 0, 1);
}

// With its halo. Gives the share of each pixel that it covers.
SIMD_INLINE Floats add_moon(const RenderSky *sky, const Floats direction[3], RaycastColors *color) {
    Floats amount = brightness_towards(sky, direction);
    Floats towards = raycast_dot_constant(sky->moon, direction);
    Floats halo = raycast_fourth_power((towards - HALO_START) * (1 / (1 - HALO_START)));
    halo = sky->is_airless ? floats(0) : 0.012f * halo + 0.05f * raycast_fourth_power(halo);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        color->of[channel] += amount * halo * (0.7f + 0.25f * (float)channel);
    Floats x = raycast_dot_constant(sky->moon_axes[0], direction);
    Floats y = raycast_dot_constant(sky->moon_axes[1], direction);
    Floats inside = 1.0f - (x * x + y * y);
    Ints is_covered = floats_less(floats(HALO_START), towards) & floats_less(floats(0), inside);
    if (!ints_sign_bits(is_covered)) return floats(0);
    Floats cover = raycast_where(is_covered, floats_min(inside * 14.0f, floats(1)));
    RaycastColors moon = moon_color(sky, x, y, floats_sqrt(floats_max(inside, floats(0))));
    for (int channel = 0; channel < 3; channel++)
        color->of[channel] += amount * cover * moon.of[channel];
    return cover;
}

void raycast_add_night_sky(const RenderSky *restrict sky, const RaycastVec3 *directions,
                           RaycastSlots slots, RaycastColors *colors) {
    Square squares[RAYCAST_SLOTS];
    Floats covers[RAYCAST_SLOTS];
    RaycastSlots moonlit = 0, starry = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        find_square(directions[slot].of, &squares[slot]);
        Floats towards = raycast_dot_constant(sky->moon, directions[slot].of);
        moonlit |= raycast_slot_if(slot, ints_sign_bits(floats_less(floats(HALO_START), towards)));
    }
    RAYCAST_EACH_SLOT (slot, slots) {
        find_star(&squares[slot]);
        starry |= raycast_slot_if_positive(slot, squares[slot].spot);
    }
    RAYCAST_EACH_SLOT (slot, moonlit)
        covers[slot] = add_moon(sky, directions[slot].of, &colors[slot]);
    RAYCAST_EACH_SLOT (slot, starry) {
        Floats amount = brightness_towards(sky, directions[slot].of) * sky->stars;
        if (moonlit >> slot & 1) amount *= 1.0f - covers[slot];
        add_star(&squares[slot], amount, &colors[slot]);
    }
}
