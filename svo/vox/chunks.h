// Finds the chunks of a .vox file, whose lengths are not always right.
#ifndef SVO_VOX_CHUNKS_H
#define SVO_VOX_CHUNKS_H
#include "svo/vox/cursor.h"

enum { SVO_VOX_ID_BYTES = 4, SVO_VOX_CHUNK_HEADER_BYTES = 12 };

// With its true lengths.
typedef struct {
    size_t offset; // Of its id.
    uint32_t content_bytes, children_bytes;
} SvoVoxChunk;

// Those under MAIN, in the file's order. Starts as {0}; its owner frees `at`.
typedef struct {
    SvoVoxChunk *at;
    size_t count;
    int capacity;
} SvoVoxChunks;

// `file` is at the first chunk. For `is_first_generator`, see SvoVoxOptions.
void svo_vox_list_chunks(SvoVoxCursor file, bool is_first_generator, SvoVoxChunks *chunks);

// `ids` is one or more, with a space between.
bool svo_vox_chunk_is(const uint8_t *file, const SvoVoxChunk *chunk, const char *ids);

static inline SvoVoxCursor svo_vox_chunk_content(const uint8_t *file, const SvoVoxChunk *chunk,
                                                 SvoVoxReport *report) {
    size_t start = chunk->offset + SVO_VOX_CHUNK_HEADER_BYTES;
    return (SvoVoxCursor){file, start, start + chunk->content_bytes, "", report};
}
#endif
