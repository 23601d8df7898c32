// Finds the chunks of a .vox file, whose lengths are not always right.
#ifndef FORMATS_VOX_READ_CHUNKS_H
#define FORMATS_VOX_READ_CHUNKS_H
#include "formats/vox/read/cursor.h"

enum { FORMAT_VOX_ID_BYTES = 4, FORMAT_VOX_CHUNK_HEADER_BYTES = 12 };

// With its true lengths.
typedef struct {
    size_t offset; // Of its id.
    uint32_t content_bytes, children_bytes;
} FormatVoxChunk;

// Those under MAIN, in the file's order. Starts as {0}; its owner frees `at`.
typedef struct {
    FormatVoxChunk *at;
    size_t count;
    int capacity;
} FormatVoxChunks;

// `file` is at the first chunk. For `is_first_generator`, see FormatVoxOptions.
void format_vox_list_chunks(FormatVoxCursor file, bool is_first_generator, FormatVoxChunks *chunks);

// `ids` is one or more, with a space between.
bool format_vox_chunk_is(const uint8_t *file, const FormatVoxChunk *chunk, const char *ids);

static inline FormatVoxCursor format_vox_chunk_content(const uint8_t *file,
                                                       const FormatVoxChunk *chunk,
                                                       FormatVoxReport *report) {
    size_t start = chunk->offset + FORMAT_VOX_CHUNK_HEADER_BYTES;
    return (FormatVoxCursor){file, start, start + chunk->content_bytes, "", report};
}
#endif
