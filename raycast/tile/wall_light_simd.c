#include "raycast/tile/wall_light.h"

#include "raycast/tile/worker.h"
#include "render/daylight.h"

static const SvoCellLight *light_of(RaycastWorker *worker, CoreCell cell, RaycastCellLights *kept) {
    const uint32_t slot =
        ((uint32_t)cell.x + 11 * (uint32_t)cell.z + 37 * (uint32_t)cell.y) % RAYCAST_KEPT_CELLS;
    SvoCellLight *light = &kept->lights[slot];
    if (kept->known[slot / 64] >> slot % 64 & 1 && core_cell_equal(kept->cells[slot], cell))
        return light;
    kept->known[slot / 64] |= (uint64_t)1 << slot % 64;
    kept->cells[slot] = cell;
    *light = svo_light_of_cell(worker->tracer.reader, cell);
    light->light.sky = render_daylight_share(&worker->frame->options.scene, light->light.sky);
    return light;
}

void raycast_light_walls(RaycastWorker *worker, size_t vector, unsigned lanes,
                         RaycastCellLights *kept, Floats *daylight, Floats lamps[3]) {
    const RaycastOrigin *eye = &worker->frame->eye;
    const Ints live = ints_from_lane_bits(lanes);
    Ints first[3];
    Floats past[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Floats from_centre =
            raycast_where(live, worker->points[vector].of[axis] +
                                    0.5f * worker->object_hits[vector].normal[axis] +
                                    (eye->fraction[axis] - 0.5f));
        first[axis] = ints_round(from_centre - 0.5f);
        past[axis] = from_centre - floats_from_ints(first[axis]);
        first[axis] += eye->cell.at[axis];
    }
    while (lanes) {
        const CoreCell low = raycast_cell_in_lane(first, __builtin_ctz(lanes));
        const Ints alike =
            live &
            ints_equal((first[0] ^ low.x) | (first[1] ^ low.y) | (first[2] ^ low.z), ints(0));
        Floats total = floats(1e-30f), sky = floats(0), sums[3] = {floats(0), floats(0), floats(0)};
        for (int corner = 0; corner < 8; corner++) {
            const SvoCellLight *own = light_of(
                worker, core_cell_add(low, core_cell(corner & 1, corner >> 1 & 1, corner >> 2)),
                kept);
            Floats weight = floats(own->weight);
            SIMD_UNROLL
            for (int axis = 0; axis < 3; axis++)
                weight *= SVO_LEAST_SHARE + (corner >> axis & 1 ? past[axis] : 1.0f - past[axis]);
            total += weight;
            sky += weight * own->light.sky;
            SIMD_UNROLL
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += weight * own->light.lamps[channel];
        }
        *daylight = floats_select(alike, sky / total, *daylight);
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            lamps[channel] = floats_select(alike, sums[channel] / total, lamps[channel]);
        lanes &= ~ints_sign_bits(alike);
    }
}
