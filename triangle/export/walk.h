// Reads the chunks of an export's box on all threads, passing over what the source proves empty.
#ifndef TRIANGLE_EXPORT_WALK_H
#define TRIANGLE_EXPORT_WALK_H
#include "triangle/export/export.h"
#include "triangle/mesh/chunk.h"

// A part of the whole export, as fractions of it.
typedef struct {
    double start, length;
} TriangleStretch;

// Reports that `done`, from 0 to 1, of the stretch is. Fails if the export is to stop.
bool triangle_export_proceed(const TriangleExport *job, TriangleStretch stretch, double done,
                             CoreError *error);

int triangle_export_threads(const TriangleExport *job);

// Neither function sees an empty chunk. `thread` is less than triangle_export_threads.
typedef struct {
    bool needs_border; // Otherwise it is left as air.
    // Optional. Runs on many threads at once. False when out of memory.
    bool (*prepare)(void *context, const TriangleChunk *chunk, int thread);
    // Follows on the same thread, for one chunk at a time and always in the same order.
    bool (*gather)(void *context, const TriangleChunk *chunk, int thread, CoreError *error);
    void *context;
} TriangleChunkVisitor;

bool triangle_walk_chunks(const TriangleExport *job, TriangleChunkVisitor visitor,
                          TriangleStretch stretch, CoreError *error);
#endif
