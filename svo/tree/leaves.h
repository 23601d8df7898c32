// The cells of some kind in a small cube of leaves, read in one walk.
#ifndef SVO_TREE_LEAVES_H
#define SVO_TREE_LEAVES_H
#include "svo/tree/reader.h"

typedef enum {
    SVO_FILLED_CELLS,
    SVO_OPAQUE_CELLS,
    SVO_REFLECTING_CELLS, // Clear or shiny.
    SVO_GLOWING_CELLS,
    SVO_SCREENING_CELLS, // Opaque shapes that fill a side of their cell, as a roof's do.
    SVO_HALF_FULL_CELLS, // Those of them that fill about half of it or more.
    SVO_BULKY_CELLS,     // Screening shapes, and opaque cubes.
} SvoCellKind;

bool svo_is_of_kind(const CorePalette *palette, CoreMaterialId id,
                    SvoCellKind kind); // Not for air.

// Leaves are numbered as a leaf's cells are.
typedef struct {
    SvoMask of[SVO_BRICK_LEAVES];
    uint64_t any; // A bit for each leaf that has some of the cells.
} SvoLeaves;

// The cube is up to four leaves a side, from `origin`, which is a multiple of their span. Solid
// boxes count as in svo_reader_opaque_cells.
void svo_read_leaves(SvoReader *reader, CoreCell origin, int detail, int side, SvoCellKind kind,
                     SvoLeaves *leaves);

// The same for all of one brick: a branch, a solid box or an empty node, at its own cube's level.
void svo_read_brick(const SvoReader *reader, const SvoPlace *brick, SvoCellKind kind,
                    SvoLeaves *leaves);
#endif
