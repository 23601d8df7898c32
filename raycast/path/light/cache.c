#include "raycast/path/light/cache.h"

#include "core/base/list.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEAST_SAMPLES = 6, // With fewer, one bright path would show as a blotch.
    SLOTS_A_PATCH = 4,
    MOST_LESSONS = 1 << 18,
};

void path_cache_free(PathCache *cache) {
    free(cache->lessons.at);
    core_index_free(&cache->index);
    free(cache->slots);
    *cache = (PathCache){0};
}

static PathLesson *find(const PathCache *cache, uint32_t key) {
    if (!cache->lessons.at) return NULL;
    CORE_EACH_CANDIDATE (entry, &cache->index, key >> 1) return &cache->lessons.at[entry];
    return NULL;
}

static float level_of(const PathPatch *patch) {
    return patch->light[0] + patch->light[1] + patch->light[2];
}

bool path_cache_learn(PathCache *cache, const PathPatch *samples, size_t count) {
    for (const PathPatch *sample = samples; sample < samples + count; sample++) {
        if (!sample->key) continue;
        PathLesson *lesson = find(cache, sample->key);
        const float square = level_of(sample) * level_of(sample);
        if (lesson) {
            lesson->squares += square;
            for (int channel = 0; channel < 3; channel++)
                lesson->sum.light[channel] += sample->light[channel];
            lesson->count++;
        } else if (cache->lessons.count < MOST_LESSONS &&
                   !(CORE_APPEND(cache->lessons, ((PathLesson){*sample, square, 1})) &&
                     core_index_add(&cache->index, sample->key >> 1, cache->lessons.count - 1))) {
            return false;
        }
    }
    return true;
}

double path_cache_doubt(const PathCache *cache) {
    double total = 0, variance = 0;
    for (int entry = 0; entry < cache->lessons.count; entry++) {
        const PathLesson *lesson = &cache->lessons.at[entry];
        const double sum = level_of(&lesson->sum);
        total += sum;
        if (lesson->count >= LEAST_SAMPLES)
            variance += fmax(lesson->squares - sum * sum / lesson->count, 0);
    }
    return total > 0 ? sqrt(variance) / total : 0;
}

// Of two patches that want one slot, the one that paths come to more often gets it.
bool path_cache_finish(PathCache *cache) {
    size_t known = 0;
    for (int entry = 0; entry < cache->lessons.count; entry++)
        known += cache->lessons.at[entry].count >= LEAST_SAMPLES;
    if (known == 0) return true;
    int bits = 1;
    while ((size_t)1 << bits < SLOTS_A_PATCH * known) bits++;
    cache->shift = 32 - bits;
    cache->slots = calloc((size_t)1 << bits, sizeof *cache->slots);
    if (!cache->slots) return false;
    for (int entry = 0; entry < cache->lessons.count; entry++) {
        const PathLesson *lesson = &cache->lessons.at[entry];
        PathPatch *slot = &cache->slots[lesson->sum.key >> cache->shift];
        if (lesson->count < LEAST_SAMPLES ||
            (slot->key && find(cache, slot->key)->count >= lesson->count))
            continue;
        slot->key = lesson->sum.key;
        for (int channel = 0; channel < 3; channel++)
            slot->light[channel] = lesson->sum.light[channel] / (float)lesson->count;
    }
    return true;
}
