#include "raycast/tile/ripples.h"

#include "raycast/tile/worker.h"

bool raycast_find_ripples(const RaycastWorker *worker, size_t first, RaycastSlots slots,
                          RaycastRipples *ripples) {
    const RaycastFrame *frame = worker->frame;
    const RaycastSea sea = {frame->sky.noise, &frame->waves, worker->view.is_parallel};
    RaycastWavePlace places[RAYCAST_SLOTS];
    RAYCAST_EACH_SLOT (slot, slots) {
        const RaycastHits *hits = &worker->view.hits[first + slot];
        const RaycastSurface *surface = &worker->view_surfaces[first + slot];
        raycast_place_on_waves(&sea, hits->cell, surface->u, surface->v,
                               (sea.is_map ? floats(1) : hits->distance) * frame->pixel_size,
                               worker->paths.directions[first + slot].of[1], &places[slot]);
    }
    return raycast_slope_waves(&sea, places, slots, ripples);
}
