// Makes the palette's material for a block in some state and biome, once.
#ifndef FORMATS_MINECRAFT_BLOCKS_MATERIALS_H
#define FORMATS_MINECRAFT_BLOCKS_MATERIALS_H
#include "formats/minecraft/blocks/figure.h"
#include "formats/minecraft/blocks/numbers.h"
#include "formats/minecraft/blocks/paints.h"

// A block of the table that has been asked for.
typedef struct {
    FormatLook look;
    const FormatShape *shape;
    int biome_count;      // 1 unless it differs from biome to biome.
    CoreMaterialId cube;  // For the boxes of other blocks.
    CoreMaterialId ids[]; // By state, and then biome. Air until they are made.
} FormatMadeBlock;

// Starts with its first four set.
typedef struct {
    const FormatBlockTable *table;
    FormatPaints *paints;
    CorePalette *palette;
    uint32_t earlier_count; // Of materials that other models had added, and may share.
    CoreArena arena;
    FORMAT_LIST_OF(FormatMadeBlock *) blocks;
    FORMAT_LIST_OF(FormatFigure *) figures; // By shape.
} FormatBlockMaterials;

void format_materials_free(FormatBlockMaterials *materials);

// Once either has succeeded, asking again changes nothing. NULL when out of memory.
FormatMadeBlock *format_materials_block(FormatBlockMaterials *materials, int block);
bool format_materials_id(FormatBlockMaterials *materials, FormatBlockState of, int biome,
                         CoreMaterialId *id, CoreError *error);
#endif
