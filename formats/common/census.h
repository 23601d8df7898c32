// Counts an export's faces or cells on all threads and keeps none, so that one past its limit is
// refused before any of it is made.
#ifndef FORMATS_COMMON_CENSUS_H
#define FORMATS_COMMON_CENSUS_H
#include "formats/common/walk.h"

typedef struct {
    // Never more than the export would count. Runs on many threads at once.
    uint32_t (*least_in)(void *context, const MeshChunk *chunk, int thread);
    void *context;
    bool needs_border;
    uint32_t limit;
    int likely_most_per_cell; // A box too small to pass the limit at this rate is not counted.
} FormatCensus;

// At most the export's own count. The census stops once it is past the limit, or seems unlikely to
// get there, so that it adds little to most exports that succeed.
uint64_t format_take_census(const FormatExport *job, FormatCensus census);
#endif
