// What a level or a Scatter is like, in few enough bytes to be kept for ever.
#ifndef APP_LINEAGE_PORTRAIT_H
#define APP_LINEAGE_PORTRAIT_H
#include <stdbool.h>
#include <stdint.h>

enum { APP_SKETCH_SIZE = 32 };

// Stands for a set of traits by their least hashes, in rising order. Starts as {0}.
typedef struct {
    uint32_t hashes[APP_SKETCH_SIZE];
    int count;
} AppSketch;

void app_sketch_add(AppSketch *sketch, uint64_t trait);
void app_sketch_join(AppSketch *sketch, const AppSketch *other);
// The share of their traits that both have, from 0 to 1. An estimate if there are many.
double app_sketch_likeness(const AppSketch *a, const AppSketch *b);

typedef enum {
    APP_FACET_FORM,    // Of a level's land or a Scatter's things: shapes, numbers and kinds.
    APP_FACET_LOOK,    // Their colours and voxels.
    APP_FACET_NAMES,   // The definitions that they use.
    APP_FACET_SETTING, // A level's spawn point and attributes; a Scatter's chance and maps.
    APP_FACET_HOME,    // The definition that a Scatter is in, and the forms round it.
    APP_FACET_COUNT,
} AppFacet;

typedef struct {
    uint64_t digest; // Of all but the names of definitions. 0 if nothing is known.
    uint64_t names_digest;
    AppSketch facets[APP_FACET_COUNT];
} AppPortrait;

static inline bool app_portraits_equal(const AppPortrait *a, const AppPortrait *b) {
    return a->digest == b->digest && a->names_digest == b->names_digest;
}

// From 0 to 1. A facet that is empty in both does not count.
double app_portrait_likeness(const AppPortrait *a, const AppPortrait *b,
                             const double weights[APP_FACET_COUNT]);

uint64_t app_hash_text(uint64_t hash, const char *text);
#endif
