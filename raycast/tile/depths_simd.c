// Notes how far away the things in a tile are, for raycast/frame/part.h.
#include "raycast/tile/worker.h"

// Without the sky, or the lanes that are not in use.
SIMD_INLINE void widen(Floats distance, Ints lanes, Floats *least, Floats *most) {
    lanes &= floats_less(distance, floats(INFINITY));
    *least = floats_min(floats_select(lanes, distance, *least), *least);
    *most = floats_max(floats_select(lanes, distance, *most), *most);
}

static void store_range(RaycastTileDepths *depths, Floats least, Floats most) {
    depths->least = fminf(depths->least, floats_least(least));
    depths->most = fmaxf(depths->most, raycast_greatest(most));
}

void raycast_note_first_depths(RaycastWorker *worker, const RaycastLanes *lanes) {
    Floats least = floats(INFINITY), most = floats(0);
    float distances[RAYCAST_TILE_RAYS];
    RAYCAST_EACH_VECTOR (vector, lanes->blocks) {
        Ints live = ints_from_lane_bits(lanes->of[vector]);
        Floats distance = floats_select(live, worker->view.hits[vector].distance, floats(INFINITY));
        Ints is_held = ints(0);
        if (worker->object_lanes.of[vector]) {
            const RaycastObjectHits *hits = &worker->object_hits[vector];
            distance = floats_min(distance, hits->distance);
            is_held = hits->is_held;
        }
        widen(distance, live, &least, &most);
        floats_store(&distances[vector * SIMD_LANES],
                     floats_select(is_held, floats(RAYCAST_HELD_DEPTH), distance));
    }
    for (int half = 0; half < 2 * RAYCAST_BLOCKS; half++) {
        if (!(lanes->blocks >> half / 2 & 1)) continue;
        Floats8 of_half;
        memcpy(&of_half, &distances[half * RAYCAST_BLOCK_RAYS / 2], sizeof of_half);
        worker->depths->nearest[half] = floats8_least(of_half);
    }
    store_range(worker->depths, least, most);
}

void raycast_note_last_depths(RaycastWorker *worker, const RaycastLanes *lanes) {
    Floats least = floats(INFINITY), most = floats(0);
    RAYCAST_EACH_LIVE_VECTOR (vector, lanes)
        widen(worker->paths.of[vector].travelled, ints_from_lane_bits(lanes->of[vector]), &least,
              &most);
    store_range(worker->depths, least, most);
}
