// Cells anywhere in the world: a plain octree whose leaves are dense blocks.
// It is written once, then finished, then read from any number of threads.
#ifndef FORMATS_COMMON_VOLUME_H
#define FORMATS_COMMON_VOLUME_H
#include "core/cells/source.h"

enum { FORMAT_VOLUME_INDICES = 256 }; // Index 0 is air.

typedef struct FormatCube FormatCube;

// Starts as {0}. A cell is a byte that indexes `material_of`, or in a wide volume a material.
typedef struct {
    FormatCube *root; // The whole world; NULL while it is empty.
    bool is_wide;
    size_t block_count;
    // Until it is finished: the cubes that hold the cell last touched, by level, or NULL.
    FormatCube *path[CORE_WORLD_LEVEL + 1];
    CoreCell path_cell;
    CoreMaterialId material_of[FORMAT_VOLUME_INDICES]; // May be filled in after finishing.
    // Set on finishing.
    uint64_t cell_count;
    bool has_index[FORMAT_VOLUME_INDICES]; // Unless it is wide.
} FormatVolume;

// The cells of the leaf that holds `cell`, laid out as a CoreBlock. A new leaf is all air. NULL
// when out of memory.
void *format_volume_touch(FormatVolume *volume, CoreCell cell);
void format_volume_finish(FormatVolume *volume);
void format_volume_free(FormatVolume *volume); // Leaves it as {0}.

// With exact bounds. A coarse cell is solid if any cell in it is, and is coloured as from above.
CoreSource format_volume_source(const FormatVolume *volume, const CorePalette *palette);

// That rule, for any source. Bit 0 of a child's index is x, bit 1 is z, and bit 2 is y.
CoreMaterialId format_merge_children(const CoreMaterialId children[8]);
#endif
