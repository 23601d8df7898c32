// Takes a chunk from its files, which the game may be writing meanwhile.
#ifndef FORMATS_MINECRAFT_WORLD_LOADER_H
#define FORMATS_MINECRAFT_WORLD_LOADER_H
#include "formats/minecraft/world/decode.h"
#include "formats/minecraft/world/regions.h"
#include "formats/minecraft/world/unpack.h"

// One thread's. Starts as {0} but for the first three.
typedef struct {
    const FormatRegions *regions;
    FormatBlocks *blocks;
    const CorePalette *palette;
    FormatDecoder *decoder;
    FormatUnpacker unpacker;
    uint8_t *sectors;
    int capacity;
} FormatLoader;

// {0} if it is gone, or damaged, which is noted.
FormatDecoded format_load_chunk(FormatLoader *loader, const FormatRegion *region, CoreCell chunk);
// Names the chunk and its file.
void format_note_chunk(const FormatRegions *regions, const FormatRegion *region, CoreCell chunk,
                       const char *cause);
void format_loader_free(FormatLoader *loader);
#endif
