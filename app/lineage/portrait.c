#include "app/lineage/portrait.h"

#include "core/maths.h"

#include <string.h>
#include <xxhash.h>

static void insert(AppSketch *sketch, uint32_t hash) {
    int at = sketch->count;
    while (at > 0 && sketch->hashes[at - 1] > hash) at--;
    if (at == APP_SKETCH_SIZE || (at > 0 && sketch->hashes[at - 1] == hash)) return;
    if (sketch->count < APP_SKETCH_SIZE) sketch->count++;
    memmove(sketch->hashes + at + 1, sketch->hashes + at,
            (size_t)(sketch->count - 1 - at) * sizeof hash);
    sketch->hashes[at] = hash;
}

void app_sketch_add(AppSketch *sketch, uint64_t trait) {
    insert(sketch, (uint32_t)(core_mix64(trait) >> 32));
}

void app_sketch_join(AppSketch *sketch, const AppSketch *other) {
    for (int i = 0; i < other->count; i++) insert(sketch, other->hashes[i]);
}

// Past the end of a full sketch, nothing is known of its set.
double app_sketch_likeness(const AppSketch *a, const AppSketch *b) {
    int i = 0, j = 0, shared = 0, seen = 0;
    for (; (i < a->count || j < b->count) && i < APP_SKETCH_SIZE && j < APP_SKETCH_SIZE; seen++) {
        bool is_in_a = j == b->count || (i < a->count && a->hashes[i] <= b->hashes[j]);
        bool is_in_b = i == a->count || (j < b->count && b->hashes[j] <= a->hashes[i]);
        shared += is_in_a && is_in_b;
        i += is_in_a;
        j += is_in_b;
    }
    return seen ? (double)shared / seen : 0;
}

double app_portrait_likeness(const AppPortrait *a, const AppPortrait *b,
                             const double weights[APP_FACET_COUNT]) {
    double sum = 0, weight = 0;
    for (int facet = 0; facet < APP_FACET_COUNT; facet++) {
        if (!a->facets[facet].count && !b->facets[facet].count) continue;
        sum += weights[facet] * app_sketch_likeness(&a->facets[facet], &b->facets[facet]);
        weight += weights[facet];
    }
    return weight > 0 ? sum / weight : 0;
}

uint64_t app_hash_text(uint64_t hash, const char *text) {
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}
