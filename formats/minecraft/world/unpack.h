// Undoes each compression that a chunk may have, within a limit.
#ifndef FORMATS_MINECRAFT_WORLD_UNPACK_H
#define FORMATS_MINECRAFT_WORLD_UNPACK_H
#include "formats/common/inflate.h"

// Region files hold these numbers.
enum {
    FORMAT_CHUNK_GZIP = 1,
    FORMAT_CHUNK_ZLIB,
    FORMAT_CHUNK_PLAIN,
    FORMAT_CHUNK_LZ4,
    FORMAT_CHUNK_IS_OUTSIDE = 128, // Added to those: its bytes are in a .mcc file.
};

// A usual chunk holds a tenth of a megabyte, and one full of written books some tens. So that small
// bombs cost little, it may hold more than the least limit only in proportion to its stored size.
enum {
    FORMAT_CHUNK_LEAST_LIMIT = 4 << 20,
    FORMAT_CHUNK_MOST_RATIO = 32,
    FORMAT_CHUNK_MOST_BYTES = 64 << 20,
};

// One thread's room. Starts as {0}.
typedef struct {
    FormatInflater inflater;
    uint8_t *room;
    int capacity;
} FormatUnpacker;

// `*plain` lies in the unpacker until its next use, or is `packed`. The error names no file.
bool format_unpack_chunk(FormatUnpacker *unpacker, int compression, CoreBytes packed,
                         CoreBytes *plain, CoreError *error);
void format_unpacker_free(FormatUnpacker *unpacker); // Leaves it as {0}.
#endif
