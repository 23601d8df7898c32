// Colour indices anywhere in the world: a plain octree whose leaves are dense blocks.
// It is written once, then finished, then read from any number of threads.
#ifndef FORMATS_VOX_READ_VOLUME_H
#define FORMATS_VOX_READ_VOLUME_H
#include "core/cells/source.h"
#include "formats/vox/read/materials.h"

typedef struct FormatVoxCube {
    struct FormatVoxCube *children[8]; // Bit 0 of the index is x, bit 1 is z, and bit 2 is y.
    CoreBox box;                       // Exactly around the solid cells.
    uint8_t fill;                      // The colour of the whole box, or 0 if it varies or has air.
    uint8_t color;                     // Of the cube as one coarse cell.
    uint8_t cells[];                   // In a leaf only, laid out as a CoreBlock.
} FormatVoxCube;

// Starts as {0}.
typedef struct {
    FormatVoxCube *root; // The whole world; NULL while it is empty.
    size_t block_count;
    uint64_t cells_of_color[FORMAT_VOX_COLORS]; // Set on finishing. Air is not counted.
} FormatVoxVolume;

// The cells of the leaf that holds `cell`, which is added if it is new. The caller must leave at
// least one of them solid. NULL when out of memory.
uint8_t *format_vox_volume_touch(FormatVoxVolume *volume, CoreCell cell);
void format_vox_volume_finish(FormatVoxVolume *volume);
void format_vox_volume_free(FormatVoxVolume *volume);

// The cube of side 2^level that holds `cell`, or NULL if it is all air. level >= 4.
const FormatVoxCube *format_vox_volume_find(const FormatVoxVolume *volume, CoreCell cell,
                                            int level);

// As CoreSourceType's `block`, in colour indices.
void format_vox_volume_block(const FormatVoxVolume *volume, CoreCell origin, int detail,
                             uint8_t cells[CORE_BLOCK_CELLS]);
#endif
