// Reads a chunk's NBT data. It goes by the tags that are there, since snapshots mix the layouts.
#ifndef FORMATS_MINECRAFT_WORLD_DECODE_H
#define FORMATS_MINECRAFT_WORLD_DECODE_H
#include "formats/minecraft/world/chunk.h"

typedef struct FormatDecoder FormatDecoder; // One thread's.

// All blocks must be in the palette already. NULL when out of memory.
FormatDecoder *format_decoder_create(FormatBlocks *blocks, const CorePalette *palette);
void format_decoder_destroy(FormatDecoder *decoder); // Accepts NULL.

typedef struct {
    FormatChunk *chunk; // Freed with free(). NULL if the game has yet to finish it.
    size_t bytes;
    bool has_place;
    int32_t x, z; // Where it says that it lies, in chunks.
} FormatDecoded;

// The error names neither file nor chunk.
bool format_decode_chunk(FormatDecoder *decoder, CoreBytes nbt, FormatDecoded *decoded,
                         CoreError *error);
#endif
