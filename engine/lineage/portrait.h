// What a level or a Scatter is like, in few enough bytes to be kept for ever.
#ifndef ENGINE_LINEAGE_PORTRAIT_H
#define ENGINE_LINEAGE_PORTRAIT_H
#include <stdbool.h>
#include <stdint.h>

enum { ENGINE_SKETCH_SIZE = 32 };

// Stands for a set of traits by their least hashes, in rising order. Starts as {0}.
typedef struct {
    uint32_t hashes[ENGINE_SKETCH_SIZE];
    int count;
} EngineSketch;

void engine_sketch_add(EngineSketch *sketch, uint64_t trait);
void engine_sketch_join(EngineSketch *sketch, const EngineSketch *other);
// The share of their traits that both have, from 0 to 1. An estimate if there are many.
double engine_sketch_likeness(const EngineSketch *a, const EngineSketch *b);

typedef enum {
    ENGINE_FACET_FORM,    // Of a level's land or a Scatter's things: shapes, numbers and kinds.
    ENGINE_FACET_LOOK,    // Their colours and voxels.
    ENGINE_FACET_NAMES,   // The definitions that they use.
    ENGINE_FACET_SETTING, // A level's spawn point and attributes; a Scatter's chance and maps.
    ENGINE_FACET_HOME,    // The definition that a Scatter is in, and the forms round it.
    ENGINE_FACET_COUNT,
} EngineFacet;

typedef struct {
    uint64_t digest; // Of all but the names of definitions. 0 if nothing is known.
    uint64_t names_digest;
    EngineSketch facets[ENGINE_FACET_COUNT];
} EnginePortrait;

static inline bool engine_portraits_equal(const EnginePortrait *a, const EnginePortrait *b) {
    return a->digest == b->digest && a->names_digest == b->names_digest;
}

// From 0 to 1. A facet that is empty in both does not count.
double engine_portrait_likeness(const EnginePortrait *a, const EnginePortrait *b,
                                const double weights[ENGINE_FACET_COUNT]);

uint64_t engine_hash_text(uint64_t hash, const char *text);
#endif
