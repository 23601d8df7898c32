// Refuses an export that is far past its limit before any of it is made.
#ifndef TRIANGLE_EXPORT_CENSUS_H
#define TRIANGLE_EXPORT_CENSUS_H
#include "triangle/export/walk.h"

typedef struct {
    uint32_t (*least_in)(const TriangleChunk *chunk); // Never more than the export would count.
    bool needs_border;
    uint32_t limit;
} TriangleCensus;

// False proves nothing: the census gives up once it seems unlikely to reach the limit, so that it
// adds little to an export that succeeds.
bool triangle_is_surely_past_limit(const TriangleExport *job, TriangleCensus census);
#endif
