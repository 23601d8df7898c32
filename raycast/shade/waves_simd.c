// A few plain waves would make a lattice. So all but the shortest are noise, and each scale bends
// the next, which hides its tiling.
#include "raycast/shade/waves.h"

// Of each swell: the widest pixel that shows it, in cells; its slope along x and z; and how many
// texels the noise before it pushes it aside.
static const struct {
    float widest, slope[2], bend;
} swells[RENDER_SWELLS] = {{6, {0.08f, 0.09f}, 150}, {1.5f, {0.06f, -0.13f}, 50}};

// A smooth wave of period 1 between -1 and 1.
SIMD_INLINE Floats wave(Floats phase) {
    Floats within = phase - floats_from_ints(ints_round(phase));
    return within * (8.0f - 16.0f * floats_abs(within));
}

// Each dies out before it is a few pixels long.
SIMD_INLINE Floats share_shown(Floats footprint, float widest) {
    return floats_max(1.0f - footprint * (1 / widest), floats(0));
}

SIMD_INLINE bool any_shows(Floats finest, float widest) {
    return ints_sign_bits(floats_less(floats(0), share_shown(finest, widest))) != 0;
}

// A map shows many periods alike, so far broader noise bends its first swell too.
static void bend_for_map(const RaycastSea *sea, RaycastSlots slots, RaycastWavePlace *places) {
    const float x = 7.0f * RENDER_NOISE_SIDE / RAYCAST_MAP_PERIODS,
                z = 2.0f * RENDER_NOISE_SIDE / RAYCAST_MAP_PERIODS;
    RAYCAST_EACH_SLOT (slot, slots) {
        RaycastWavePlace *place = &places[slot];
        raycast_place_in_noise(place->x * x + place->z * z, place->z * x - place->x * z,
                               &place->in_noise);
    }
    RAYCAST_EACH_SLOT (slot, slots)
        places[slot].height = raycast_noise_at(sea->noise, &places[slot].in_noise);
}

SIMD_INLINE void add_swell(const RaycastSea *sea, int index, RaycastSlots slots,
                           RaycastWavePlace *places, RaycastRipples *ripples) {
    const float x = render_swell_counts[index][0] * RENDER_NOISE_SIDE,
                z = render_swell_counts[index][1] * RENDER_NOISE_SIDE,
                drift = sea->waves->drifts[index];
    RAYCAST_EACH_SLOT (slot, slots) {
        RaycastWavePlace *place = &places[slot];
        const Floats across = place->z * x - place->x * z + swells[index].bend * place->height;
        raycast_place_in_noise(place->x * x + place->z * z + drift, across, &place->in_noise);
    }
    RAYCAST_EACH_SLOT (slot, slots) {
        RaycastWavePlace *place = &places[slot];
        place->height = raycast_noise_at(sea->noise, &place->in_noise);
        const Floats shown = place->height * share_shown(place->footprint, swells[index].widest);
        ripples[slot].slope[0] += shown * swells[index].slope[0];
        ripples[slot].slope[1] += shown * swells[index].slope[1];
    }
}

SIMD_INLINE void add_wave(const RaycastSea *sea, int index, RaycastSlots slots, Floats finest,
                          const RaycastWavePlace *places, RaycastRipples *ripples) {
    const float x = render_wave_counts[index][0], z = render_wave_counts[index][1],
                count = sqrtf(x * x + z * z), phase = sea->waves->phases[index],
                widest = RENDER_WAVE_PERIOD / (4 * count);
    if (!any_shows(finest, widest)) return;
    RAYCAST_EACH_SLOT (slot, slots) {
        const RaycastWavePlace *place = &places[slot];
        const Floats shown = wave(place->x * x + place->z * z + phase + 4.0f * place->height) *
                             share_shown(place->footprint, widest);
        ripples[slot].slope[0] += shown * (0.018f * x / count);
        ripples[slot].slope[1] += shown * (0.018f * z / count);
    }
}

bool raycast_slope_waves(const RaycastSea *sea, RaycastWavePlace *places, RaycastSlots slots,
                         RaycastRipples *ripples) {
    Floats finest = floats(INFINITY);
    RAYCAST_EACH_SLOT (slot, slots) {
        finest = floats_min(places[slot].footprint, finest);
        ripples[slot].slope[0] = ripples[slot].slope[1] = floats(0);
    }
    if (!any_shows(finest, swells[0].widest)) return false;
    if (sea->is_map) bend_for_map(sea, slots, places);
    SIMD_UNROLL
    for (int index = 0; index < RENDER_SWELLS; index++)
        if (any_shows(finest, swells[index].widest)) add_swell(sea, index, slots, places, ripples);
    SIMD_UNROLL
    for (int index = 0; index < RENDER_WAVES; index++)
        add_wave(sea, index, slots, finest, places, ripples);
    return true;
}
