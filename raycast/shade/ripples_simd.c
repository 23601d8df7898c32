#include "raycast/shade/ripples.h"

#include "raycast/worker.h"

enum { PERIOD = 512 }; // Waves repeat over this many cells, which keeps their phases exact.

// Whole waves in a period, from the longest to the shortest.
static const struct {
    float x, z;
} waves[] = {{-7, 4}, {11, 19}, {47, -22}, {-33, 85}, {139, 61}, {-170, 201}, {57, -383}};

typedef struct {
    Floats x, z;      // In periods.
    Floats footprint; // Of a pixel, in cells.
    Floats height;    // Of the last wave.
} Place;

// A smooth wave of period 1 between -1 and 1.
SIMD_INLINE Floats wave(Floats phase) {
    Floats within = phase - floats_from_ints(ints_round(phase));
    return within * (8.0f - 16.0f * floats_abs(within));
}

SIMD_INLINE void find_place(const RaycastWorker *worker, size_t vector, Place *place) {
    const RaycastHits *hits = &worker->view.hits[vector];
    const RaycastSurface *surface = &worker->view_surfaces[vector];
    const Floats steepness = floats_abs(worker->paths.directions[vector].of[1]);
    place->x = (floats_from_ints(hits->cell[0] & (PERIOD - 1)) + surface->u) * (1.0f / PERIOD);
    place->z = (floats_from_ints(hits->cell[2] & (PERIOD - 1)) + surface->v) * (1.0f / PERIOD);
    place->footprint = (worker->view.is_parallel ? floats(1) : hits->distance) *
                       worker->frame->pixel_size / floats_sqrt(steepness + 0.002f);
    place->height = floats(0);
}

void raycast_find_ripples(const RaycastWorker *worker, size_t first, RaycastSlots slots,
                          RaycastRipples *ripples) {
    Place places[RAYCAST_SLOTS];
    Floats finest = floats(INFINITY);
    RAYCAST_EACH_SLOT (slot, slots) {
        find_place(worker, first + slot, &places[slot]);
        finest = floats_min(places[slot].footprint, finest);
        ripples[slot].slope[0] = ripples[slot].slope[1] = floats(0);
    }
    SIMD_UNROLL
    for (size_t index = 0; index < CORE_COUNT(waves); index++) {
        const float x = waves[index].x, z = waves[index].z, count = sqrtf(x * x + z * z);
        // Each wave dies out before it is a few pixels long.
        const float fading = count * 4 / PERIOD;
        if (!ints_sign_bits(floats_less(finest * fading, floats(1)))) return;
        RAYCAST_EACH_SLOT (slot, slots) {
            Place *place = &places[slot];
            // The longer wave before it bends each one, which hides the pattern.
            place->height = wave(place->x * x + place->z * z + 0.3f * place->height);
            Floats shown = place->height * floats_max(1.0f - place->footprint * fading, floats(0));
            ripples[slot].slope[0] += shown * (0.022f * x / count);
            ripples[slot].slope[1] += shown * (0.022f * z / count);
        }
    }
}
