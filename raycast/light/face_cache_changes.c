// Finds the cached light that a change to the world may have made wrong.
#include "raycast/light/face_cache.h"
#include "svo/light/light.h"

enum { MOST_BOXES = 4 }; // More changes than this are joined, as each box costs a test an entry.

typedef struct {
    float low[MOST_BOXES][3], high[MOST_BOXES][3]; // From the cache's anchor.
    int count;
    float inverse_suns[2][3]; // As in RaycastShadows.
    float spread;             // How much a box grows for each cell of distance from a face.
} Changed;

static float larger(float a, float b) { return a > b ? a : b; }
static float smaller(float a, float b) { return a < b ? a : b; }

// Given a change's corners from a full-detail cell, whose faces read the light of the cells round
// it.
static bool may_change_still_light(const float low[3], const float high[3]) {
    const float reach = SVO_LIGHT_REACH + 2;
    return low[0] < reach && low[1] < SVO_LIGHT_REACH_UP + 2 && low[2] < reach &&
           high[0] > -reach && high[1] > -reach && high[2] > -reach;
}

static bool may_be_stale(const Changed *changed, const float inverse_sun[3], uint64_t key) {
    const uint64_t offset_mask = (1U << RAYCAST_FACE_KEY_OFFSET_BITS) - 1;
    static const int field_of_axis[3] = {0, 2, 1};
    int detail = raycast_face_key_detail(key);
    float side = (float)(1U << detail), centre[3];
    for (int axis = 0; axis < 3; axis++) {
        int32_t offset =
            (int32_t)(key >> RAYCAST_FACE_KEY_OFFSET_BITS * field_of_axis[axis] & offset_mask);
        centre[axis] = ((float)(offset - RAYCAST_FACE_KEY_OFFSET_ZERO) + 0.5f) * side;
    }
    // Light reads five cells round a face. A change can turn a solid box into a brick of coarse
    // cells, and so reach the whole of that brick.
    float near = side * (detail ? 6 + CORE_BLOCK_SIDE : 6);
    for (int box = 0; box < changed->count; box++) {
        float low[3], high[3], distance = 0;
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = changed->low[box][axis] - centre[axis];
            high[axis] = changed->high[box][axis] - centre[axis];
            distance += larger(larger(low[axis], -high[axis]), 0);
        }
        if (detail == 0 && may_change_still_light(low, high)) return true;
        float margin = near + distance * changed->spread, enter = 0, leave = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            float at_low = (low[axis] - margin) * inverse_sun[axis];
            float at_high = (high[axis] + margin) * inverse_sun[axis];
            enter = larger(smaller(at_low, at_high), enter);
            leave = smaller(larger(at_low, at_high), leave);
        }
        if (enter <= leave) return true;
    }
    return false;
}

static double girth(CoreBox box) {
    return ((double)box.high.x - box.low.x) + ((double)box.high.y - box.low.y) +
           ((double)box.high.z - box.low.z);
}

// Joins the box to the one that it enlarges least, unless that is dear and there is room for it.
static void add_box(CoreBox boxes[MOST_BOXES], int *count, CoreBox box) {
    enum { CHEAP_GROWTH = 32 };
    int best = 0;
    double least = INFINITY;
    for (int index = 0; index < *count; index++) {
        double growth = girth(core_box_join(boxes[index], box)) - girth(boxes[index]);
        if (growth >= least) continue;
        least = growth;
        best = index;
    }
    if (least > CHEAP_GROWTH && *count < MOST_BOXES)
        boxes[(*count)++] = box;
    else
        boxes[best] = core_box_join(boxes[best], box);
}

static Changed gather_changes(const RaycastFaceCache *cache, const CoreChanges *changes) {
    // A sun ray meets bricks of coarse cells no nearer than three times their width.
    Changed changed = {.spread = cache->conditions.has_coarse ? 1.0f / 3 : 0x1p-16f};
    CoreBox boxes[MOST_BOXES];
    for (uint64_t change = cache->changes_seen; change < changes->count; change++)
        add_box(boxes, &changed.count, changes->recent[change % CORE_RECENT_CHANGES]);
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

static void drop_stale(RaycastTableLine *line, const Changed *changed, bool is_ahead) {
    for (int way = 0; way < RAYCAST_TABLE_WAYS; way++) {
        uint64_t key = raycast_line_key(line, way);
        if (key == 0 || !may_be_stale(changed, changed->inverse_suns[is_ahead], key)) continue;
        atomic_store_explicit(&line->check[way], 0, memory_order_relaxed);
        atomic_store_explicit(&line->value[way], 0, memory_order_relaxed);
    }
}

static void sweep(const RaycastFaceTable *table, const Changed *changed, int phases_ahead,
                  int threads) {
    if (!table->lines) return;
    const int lines = 1 << table->line_level, lines_ahead = lines / RAYCAST_PHASES * phases_ahead;
#pragma omp parallel for num_threads(threads)
    for (int line = 0; line < lines; line++)
        drop_stale(&table->lines[line], changed, line < lines_ahead);
}

void raycast_cache_follow(RaycastFaceCache *cache, const CoreChanges *changes, int threads) {
    if (!changes || changes->count == cache->changes_seen) return;
    if (changes->count - cache->changes_seen > CORE_RECENT_CHANGES) {
        raycast_cache_empty(cache);
    } else {
        const Changed changed = gather_changes(cache, changes);
        const int phases_ahead = cache->conditions.shadows.phases_ahead;
        sweep(&cache->light, &changed, phases_ahead, threads);
        sweep(&cache->sunless, &changed, phases_ahead, threads);
        sweep(&cache->lamps, &changed, phases_ahead, threads);
    }
    cache->changes_seen = changes->count;
}
