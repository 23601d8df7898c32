// Notes how far away the things in a tile are, for raycast/part.h.
#include "raycast/frame.h"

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
    RAYCAST_EACH_VECTOR (vector, lanes->blocks) {
        Ints live = ints_from_lane_bits(lanes->of[vector]);
        Floats distance = floats_select(live, worker->view.hits[vector].distance, floats(INFINITY));
        bool is_held = false;
        if (worker->object_lanes.of[vector]) {
            const RaycastObjectHits *hits = &worker->object_hits[vector];
            distance = floats_min(distance, hits->distance);
            is_held = ints_sign_bits(hits->is_held) != 0;
        }
        widen(distance, live, &least, &most);
        worker->depths->nearest[vector] = is_held ? RAYCAST_HELD_DEPTH : floats_least(distance);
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
