#include "raycast/light/face_cache.h"

#include "core/memory.h"

#include <stdlib.h>

enum {
    LEAST_LINE_LEVEL = 11,
    MOST_LINE_LEVEL = 20, // 64 MB
    ANCHOR_LEVEL = 16,    // So the anchor is a whole cell at every level of detail.
};

// But for the shadows.
static bool conditions_equal(const RaycastLightConditions *a, const RaycastLightConditions *b) {
    return a->ambient == b->ambient && a->distance == b->distance &&
           a->has_coarse == b->has_coarse && a->is_model == b->is_model &&
           a->is_reference == b->is_reference;
}

static bool is_near_anchor(const RaycastFaceCache *cache, CoreCell eye) {
    for (int axis = 0; axis < 3; axis++)
        if (llabs((long long)eye.at[axis] - cache->anchor.at[axis]) > 1 << ANCHOR_LEVEL)
            return false;
    return true;
}

size_t raycast_cache_bytes(const RaycastFaceCache *cache) {
    return cache->lines ? sizeof *cache->lines << cache->line_level : 0;
}

static void follow_shadows(RaycastFaceCache *cache, const RaycastShadows *now) {
    RaycastShadows *before = &cache->conditions.shadows;
    size_t lines = ((size_t)1 << cache->line_level) / RAYCAST_PHASES;
    for (int phase = 0; phase < RAYCAST_PHASES; phase++) {
        CoreVec3 from = before->directions[phase < before->phases_ahead],
                 to = now->directions[phase < now->phases_ahead];
        if (!core_vec3_equal(from, to))
            memset(&cache->lines[(size_t)phase * lines], 0, lines * sizeof *cache->lines);
    }
    *before = *now;
}

// Without memory, it stays as it is.
static void grow(RaycastFaceCache *cache, int line_level) {
    RaycastCacheLine *old = cache->lines, *lines = core_allocate_table(sizeof *lines << line_level);
    if (!lines) return;
    size_t old_count = raycast_cache_bytes(cache) / sizeof *old;
    cache->lines = lines;
    cache->line_level = line_level;
    if (old) memset(lines, 0, raycast_cache_bytes(cache));
    for (size_t line = 0; line < old_count; line++)
        for (int way = 0; way < RAYCAST_CACHE_WAYS; way++) {
            uint64_t value = old[line].value[way],
                     key = raycast_cache_unseal(old[line].check[way] ^ value);
            if (key) raycast_cache_store(cache, key, value);
        }
    free(old);
}

bool raycast_cache_prepare(RaycastFaceCache *cache, const RaycastLightConditions *conditions,
                           CoreCell eye, size_t pixels) {
    // An entry for each pixel, where a picture shows a face for every three or so. Without levels
    // of detail it may show one for each.
    size_t entries = pixels > 3 * cache->faces_seen ? pixels : 3 * cache->faces_seen;
    int line_level = LEAST_LINE_LEVEL;
    while (line_level < MOST_LINE_LEVEL && (size_t)RAYCAST_CACHE_WAYS << line_level < entries)
        line_level++;
    bool is_valid = cache->lines && conditions_equal(conditions, &cache->conditions) &&
                    is_near_anchor(cache, eye);
    if (line_level > cache->line_level) grow(cache, line_level);
    if (!cache->lines) return false;
    if (is_valid) {
        follow_shadows(cache, &conditions->shadows);
        return true;
    }
    memset(cache->lines, 0, raycast_cache_bytes(cache));
    int32_t half = 1 << (ANCHOR_LEVEL - 1);
    cache->anchor =
        core_cell_align(core_cell(eye.x + half, eye.y + half, eye.z + half), ANCHOR_LEVEL);
    cache->conditions = *conditions;
    return true;
}

void raycast_cache_free(RaycastFaceCache *cache) {
    free(cache->lines);
    *cache = (RaycastFaceCache){0};
}

// The oldest entry of the pair of lines makes way.
void raycast_cache_store(RaycastFaceCache *cache, uint64_t key, uint64_t value) {
    RaycastCacheLine *lines = raycast_cache_line(cache, key);
    uint64_t check = raycast_cache_seal(key) ^ value;
    for (int slot = 0; slot < 2 * RAYCAST_CACHE_WAYS && (check | value); slot++) {
        RaycastCacheLine *line = &lines[slot / RAYCAST_CACHE_WAYS];
        int way = slot % RAYCAST_CACHE_WAYS;
        uint64_t older_check = atomic_load_explicit(&line->check[way], memory_order_relaxed);
        uint64_t older_value = atomic_load_explicit(&line->value[way], memory_order_relaxed);
        atomic_store_explicit(&line->check[way], check, memory_order_relaxed);
        atomic_store_explicit(&line->value[way], value, memory_order_relaxed);
        check = older_check;
        value = older_value;
    }
}
