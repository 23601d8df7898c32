// Finds the cached light that a change to the world may have made wrong.
#include "raycast/light/face_cache.h"
#include "raycast/light/sweep.h"
#include "svo/light/light.h"

static double girth(CoreBox box) {
    return ((double)box.high.x - box.low.x) + ((double)box.high.y - box.low.y) +
           ((double)box.high.z - box.low.z);
}

// Joins the box to the one that it enlarges least, unless that is dear and there is room for it.
static void add_box(CoreBox boxes[RAYCAST_SWEPT_BOXES], int *count, CoreBox box) {
    enum { CHEAP_GROWTH = 32 };
    int best = 0;
    double least = INFINITY;
    for (int index = 0; index < *count; index++) {
        double growth = girth(core_box_join(boxes[index], box)) - girth(boxes[index]);
        if (growth >= least) continue;
        least = growth;
        best = index;
    }
    if (least > CHEAP_GROWTH && *count < RAYCAST_SWEPT_BOXES)
        boxes[(*count)++] = box;
    else
        boxes[best] = core_box_join(boxes[best], box);
}

static RaycastChanged gather_changes(const RaycastFaceCache *cache, const CoreBacklog *backlog) {
    // A sun ray meets bricks of coarse cells no nearer than three times their width.
    RaycastChanged changed = {.spread = cache->conditions.has_coarse ? 1.0f / 3 : 0x1p-16f};
    CoreBox boxes[RAYCAST_SWEPT_BOXES];
    for (int i = 0; i < backlog->count; i++)
        add_box(boxes, &changed.count, core_backlog_box(backlog, i));
    const CoreBox roofed = svo_light_under_high_roofs(cache->tree);
    if (!core_box_is_empty(roofed)) add_box(boxes, &changed.count, roofed);
    const CoreVec3 *suns = cache->conditions.shadows.directions;
    for (int axis = 0; axis < 3; axis++) {
        for (int next = 0; next < 2; next++)
            changed.inverse_suns[next][axis] =
                (float)core_clamp_real(1 / suns[next].at[axis], -1e20, 1e20);
        for (int box = 0; box < changed.count; box++) {
            changed.low[box][axis] =
                (float)((double)boxes[box].low.at[axis] - cache->anchor.at[axis]);
            changed.high[box][axis] =
                (float)((double)boxes[box].high.at[axis] - cache->anchor.at[axis]);
        }
    }
    return changed;
}

static void sweep_tables(RaycastFaceCache *cache, const RaycastChanged *changed,
                         RaycastSweep *sweep, int threads) {
    const RaycastFaceTable *tables[] = {&cache->light, &cache->sunless, &cache->lamps};
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int phase = 0; phase < RENDER_PHASES; phase++)
        for (size_t index = 0; index < CORE_COUNT(tables); index++) {
            const size_t lines = raycast_lines_a_phase(tables[index]);
            if (!tables[index]->lines) continue;
            sweep(&tables[index]->lines[(size_t)phase * lines], lines, changed,
                  phase < cache->conditions.shadows.phases_ahead);
        }
}

void raycast_cache_follow(RaycastFaceCache *cache, const CoreChanges *changes, CoreSimd simd,
                          int threads) {
    const CoreBacklog backlog = core_catch_up(changes, &cache->changes_seen);
    if (backlog.count == 0) return;
    if (backlog.has_lost_track) {
        raycast_cache_empty(cache);
    } else {
        const RaycastChanged changed = gather_changes(cache, &backlog);
        sweep_tables(cache, &changed, CORE_SIMD_PICK_WIDE(simd, raycast_sweep), threads);
    }
}
