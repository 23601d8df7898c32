// A few plain waves would make a lattice. So all but the shortest are noise, and each scale bends
// the next, which hides its tiling.
#include "raycast/tile/ripples.h"

#include "raycast/tile/worker.h"

enum { MAP_PERIODS = 16 }; // In which the ripples of a parallel view repeat.

// Of each swell: the widest pixel that shows it, in cells; its slope along x and z; and how many
// texels the noise before it pushes it aside.
static const struct {
    float widest, slope[2], bend;
} swells[RENDER_SWELLS] = {{6, {0.08f, 0.09f}, 150}, {1.5f, {0.06f, -0.13f}, 50}};

typedef struct {
    Floats x, z;      // In periods.
    Floats footprint; // Of a pixel, in cells.
    RaycastNoisePlace in_noise;
    Floats height; // Of the last noise.
} Place;

// A smooth wave of period 1 between -1 and 1.
SIMD_INLINE Floats wave(Floats phase) {
    Floats within = phase - floats_from_ints(ints_round(phase));
    return within * (8.0f - 16.0f * floats_abs(within));
}

SIMD_INLINE void find_place(const RaycastWorker *worker, size_t vector, Place *place) {
    const int last = (worker->view.is_parallel ? MAP_PERIODS : 1) * RENDER_WAVE_PERIOD - 1;
    const RaycastHits *hits = &worker->view.hits[vector];
    const RaycastSurface *surface = &worker->view_surfaces[vector];
    const Floats steepness = floats_abs(worker->paths.directions[vector].of[1]);
    place->x = (floats_from_ints(hits->cell[0] & last) + surface->u) * (1.0f / RENDER_WAVE_PERIOD);
    place->z = (floats_from_ints(hits->cell[2] & last) + surface->v) * (1.0f / RENDER_WAVE_PERIOD);
    place->footprint = (worker->view.is_parallel ? floats(1) : hits->distance) *
                       worker->frame->pixel_size / floats_sqrt(steepness + 0.002f);
    place->height = floats(0);
}

// Each dies out before it is a few pixels long.
SIMD_INLINE Floats share_shown(Floats footprint, float widest) {
    return floats_max(1.0f - footprint * (1 / widest), floats(0));
}

SIMD_INLINE bool any_shows(Floats finest, float widest) {
    return ints_sign_bits(floats_less(floats(0), share_shown(finest, widest))) != 0;
}

// A map shows many periods alike, so far broader noise bends its first swell too.
static void bend_for_map(const RaycastFrame *frame, RaycastSlots slots, Place *places) {
    const float x = 7.0f * RENDER_NOISE_SIDE / MAP_PERIODS,
                z = 2.0f * RENDER_NOISE_SIDE / MAP_PERIODS;
    RAYCAST_EACH_SLOT (slot, slots) {
        Place *place = &places[slot];
        raycast_place_in_noise(place->x * x + place->z * z, place->z * x - place->x * z,
                               &place->in_noise);
    }
    RAYCAST_EACH_SLOT (slot, slots)
        places[slot].height = raycast_noise_at(frame->sky.noise, &places[slot].in_noise);
}

SIMD_INLINE void add_swell(const RaycastFrame *frame, int index, RaycastSlots slots, Place *places,
                           RaycastRipples *ripples) {
    const float x = render_swell_counts[index][0] * RENDER_NOISE_SIDE,
                z = render_swell_counts[index][1] * RENDER_NOISE_SIDE,
                drift = frame->waves.drifts[index];
    RAYCAST_EACH_SLOT (slot, slots) {
        Place *place = &places[slot];
        const Floats across = place->z * x - place->x * z + swells[index].bend * place->height;
        raycast_place_in_noise(place->x * x + place->z * z + drift, across, &place->in_noise);
    }
    RAYCAST_EACH_SLOT (slot, slots) {
        Place *place = &places[slot];
        place->height = raycast_noise_at(frame->sky.noise, &place->in_noise);
        const Floats shown = place->height * share_shown(place->footprint, swells[index].widest);
        ripples[slot].slope[0] += shown * swells[index].slope[0];
        ripples[slot].slope[1] += shown * swells[index].slope[1];
    }
}

SIMD_INLINE void add_wave(const RaycastFrame *frame, int index, RaycastSlots slots, Floats finest,
                          const Place *places, RaycastRipples *ripples) {
    const float x = render_wave_counts[index][0], z = render_wave_counts[index][1],
                count = sqrtf(x * x + z * z), phase = frame->waves.phases[index],
                widest = RENDER_WAVE_PERIOD / (4 * count);
    if (!any_shows(finest, widest)) return;
    RAYCAST_EACH_SLOT (slot, slots) {
        const Place *place = &places[slot];
        const Floats shown = wave(place->x * x + place->z * z + phase + 4.0f * place->height) *
                             share_shown(place->footprint, widest);
        ripples[slot].slope[0] += shown * (0.018f * x / count);
        ripples[slot].slope[1] += shown * (0.018f * z / count);
    }
}

bool raycast_find_ripples(const RaycastWorker *worker, size_t first, RaycastSlots slots,
                          RaycastRipples *ripples) {
    Place places[RAYCAST_SLOTS];
    Floats finest = floats(INFINITY);
    RAYCAST_EACH_SLOT (slot, slots) {
        find_place(worker, first + slot, &places[slot]);
        finest = floats_min(places[slot].footprint, finest);
        ripples[slot].slope[0] = ripples[slot].slope[1] = floats(0);
    }
    if (!any_shows(finest, swells[0].widest)) return false;
    if (worker->view.is_parallel) bend_for_map(worker->frame, slots, places);
    SIMD_UNROLL
    for (int index = 0; index < RENDER_SWELLS; index++)
        if (any_shows(finest, swells[index].widest))
            add_swell(worker->frame, index, slots, places, ripples);
    SIMD_UNROLL
    for (int index = 0; index < RENDER_WAVES; index++)
        add_wave(worker->frame, index, slots, finest, places, ripples);
    return true;
}
