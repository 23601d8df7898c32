// The way back, from a material to the state of a block.
#ifndef FORMATS_MINECRAFT_BLOCKS_NAMING_H
#define FORMATS_MINECRAFT_BLOCKS_NAMING_H
#include "core/cells/material.h"

typedef struct FormatBlockNamer FormatBlockNamer;

FormatBlockNamer *format_block_namer_create(CoreError *error); // NULL on failure.
void format_block_namer_destroy(FormatBlockNamer *namer);      // Accepts NULL.

typedef struct {
    char text[256];  // As "minecraft:oak_stairs[facing=east,half=top]".
    bool is_nearest; // The material is no block, so this is the one most like it.
    bool is_cubed;   // And none has its shape.
} FormatNamedBlock;

// `id` is not air. A fence has the joins of its id.
void format_name_block(const FormatBlockNamer *namer, const CorePalette *palette, CoreMaterialId id,
                       FormatNamedBlock *named);
#endif
