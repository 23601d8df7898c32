#include "engine/lineage/portrait.h"

#include "core/math/maths.h"

#include <string.h>
#include <xxhash.h>

static void insert(EngineSketch *sketch, uint32_t hash) {
    int at = sketch->count;
    while (at > 0 && sketch->hashes[at - 1] > hash) at--;
    if (at == ENGINE_SKETCH_SIZE || (at > 0 && sketch->hashes[at - 1] == hash)) return;
    if (sketch->count < ENGINE_SKETCH_SIZE) sketch->count++;
    memmove(sketch->hashes + at + 1, sketch->hashes + at,
            (size_t)(sketch->count - 1 - at) * sizeof hash);
    sketch->hashes[at] = hash;
}

void engine_sketch_add(EngineSketch *sketch, uint64_t trait) {
    insert(sketch, (uint32_t)(core_mix64(trait) >> 32));
}

void engine_sketch_join(EngineSketch *sketch, const EngineSketch *other) {
    for (int i = 0; i < other->count; i++) insert(sketch, other->hashes[i]);
}

// Past the end of a full sketch, nothing is known of its set.
double engine_sketch_likeness(const EngineSketch *a, const EngineSketch *b) {
    int i = 0, j = 0, shared = 0, seen = 0;
    for (; (i < a->count || j < b->count) && i < ENGINE_SKETCH_SIZE && j < ENGINE_SKETCH_SIZE;
         seen++) {
        bool is_in_a = j == b->count || (i < a->count && a->hashes[i] <= b->hashes[j]);
        bool is_in_b = i == a->count || (j < b->count && b->hashes[j] <= a->hashes[i]);
        shared += is_in_a && is_in_b;
        i += is_in_a;
        j += is_in_b;
    }
    return seen ? (double)shared / seen : 0;
}

double engine_portrait_likeness(const EnginePortrait *a, const EnginePortrait *b,
                                const double weights[ENGINE_FACET_COUNT]) {
    double sum = 0, weight = 0;
    for (int facet = 0; facet < ENGINE_FACET_COUNT; facet++) {
        if (!a->facets[facet].count && !b->facets[facet].count) continue;
        sum += weights[facet] * engine_sketch_likeness(&a->facets[facet], &b->facets[facet]);
        weight += weights[facet];
    }
    return weight > 0 ? sum / weight : 0;
}

uint64_t engine_hash_text(uint64_t hash, const char *text) {
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}
