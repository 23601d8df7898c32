// Colour indices anywhere in the world: a plain octree whose leaves are dense blocks.
// It is written once, then finished, then read from any number of threads.
#ifndef SVO_VOX_VOLUME_H
#define SVO_VOX_VOLUME_H
#include "core/source.h"
#include "svo/vox/materials.h"

typedef struct SvoVoxCube {
    struct SvoVoxCube *children[8]; // Bit 0 of the index is x, bit 1 is z, and bit 2 is y.
    CoreBox box;                    // Exactly around the solid cells.
    uint8_t fill;                   // The colour of the whole box, or 0 if it varies or has air.
    uint8_t color;                  // Of the cube as one coarse cell.
    uint8_t cells[];                // In a leaf only, laid out as a CoreBlock.
} SvoVoxCube;

// Starts as {0}.
typedef struct {
    SvoVoxCube *root; // The whole world; NULL while it is empty.
    size_t block_count;
    uint64_t cells_of_color[SVO_VOX_COLORS]; // Set on finishing. Air is not counted.
} SvoVoxVolume;

// The cells of the leaf that holds `cell`, which is added if it is new. The caller must leave at
// least one of them solid. NULL when out of memory.
uint8_t *svo_vox_volume_touch(SvoVoxVolume *volume, CoreCell cell);
void svo_vox_volume_finish(SvoVoxVolume *volume);
void svo_vox_volume_free(SvoVoxVolume *volume);

// The cube of side 2^level that holds `cell`, or NULL if it is all air. level >= 4.
const SvoVoxCube *svo_vox_volume_find(const SvoVoxVolume *volume, CoreCell cell, int level);

// As CoreSourceType's `block`, in colour indices.
void svo_vox_volume_block(const SvoVoxVolume *volume, CoreCell origin, int detail,
                          uint8_t cells[CORE_BLOCK_CELLS]);
#endif
