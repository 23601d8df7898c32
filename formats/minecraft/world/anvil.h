// Minecraft Java Edition's worlds, whose chunks are read as they are looked at.
#ifndef FORMATS_MINECRAFT_WORLD_ANVIL_H
#define FORMATS_MINECRAFT_WORLD_ANVIL_H
#include "formats/common/model.h"
#include "formats/minecraft/world/place.h"

// A folder is a landscape, and one region a model with a tight box. NULL on failure.
FormatModel *format_anvil_read(const FormatInput *input, CoreError *error);

typedef struct {
    uint64_t loads; // Of chunks from files, counting again those that had been dropped.
    size_t bytes;   // In its caches.
} FormatAnvilUsage;

FormatAnvilUsage format_anvil_usage(const FormatModel *model);
#endif
