// Reads the chunks of an export's box on all threads, passing over what the source proves empty.
#ifndef FORMATS_COMMON_WALK_H
#define FORMATS_COMMON_WALK_H
#include "formats/common/export.h"
#include "mesh/chunk.h"

// A part of the whole export, as fractions of it.
typedef struct {
    double start, length;
} FormatStretch;

// Reports that `done`, from 0 to 1, of the stretch is. Fails if the export is to stop.
bool format_export_proceed(const FormatExport *job, FormatStretch stretch, double done,
                           CoreError *error);

int format_export_threads(const FormatExport *job);

// Neither function sees an empty chunk. `thread` is less than format_export_threads.
typedef struct {
    bool needs_border; // Otherwise it is left as air.
    // Optional. Runs on many threads at once. False when out of memory.
    bool (*prepare)(void *context, const MeshChunk *chunk, int thread);
    // Follows on the same thread, for one chunk at a time and always in the same order.
    bool (*gather)(void *context, const MeshChunk *chunk, int thread, CoreError *error);
    void *context;
} FormatChunkVisitor;

bool format_walk_chunks(const FormatExport *job, FormatChunkVisitor visitor, FormatStretch stretch,
                        CoreError *error);
#endif
