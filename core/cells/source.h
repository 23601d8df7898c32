// One interface for anything made of cells, so that each implementation can check the others.
//
// At level of detail k, a cell is an aligned cube of 2^k cells a side; level 0 is full detail.
// Every answer is a pure function of its arguments: never of order, thread or code path.
#ifndef CORE_CELLS_SOURCE_H
#define CORE_CELLS_SOURCE_H
#include "core/cells/changes.h"
#include "core/cells/material.h"
#include "core/math/cell.h"

#include <stddef.h>

enum {
    CORE_BLOCK_LEVEL = 4,
    CORE_BLOCK_SIDE = 1 << CORE_BLOCK_LEVEL,
    CORE_BLOCK_CELLS = CORE_BLOCK_SIDE * CORE_BLOCK_SIDE * CORE_BLOCK_SIDE,
    // Such a cell is 65,536 wide: 32 pixels at the greatest view distance and the default lens.
    CORE_MAX_DETAIL = 16,
};

// Horizontal layers are contiguous, because height maps are evaluated a layer at a time.
typedef struct {
    _Alignas(32) CoreMaterialId cells[CORE_BLOCK_CELLS];
} CoreBlock;

static inline int core_block_index(int x, int y, int z) {
    return x + CORE_BLOCK_SIDE * (z + CORE_BLOCK_SIDE * y);
}
// Of a cell of the world, in the block that holds it.
static inline int core_block_index_of(CoreCell cell) {
    const int last = CORE_BLOCK_SIDE - 1;
    return core_block_index(cell.x & last, cell.y & last, cell.z & last);
}

// What a cube can hold. It may promise less than is true, but never more.
typedef struct {
    CoreBox box;         // Inside the cube. Only air lies outside it; it may be empty.
    CoreMaterialId fill; // If not air, the box is exact and full of this at full detail.
} CoreBound;

// A reader is one thread's scratch space and caches. Many may read one source at once.
typedef struct {
    void *(*open_reader)(const void *self); // NULL when out of memory.
    void (*close_reader)(void *reader);

    // One cell at full detail, computed in the plainest way.
    CoreMaterialId (*cell)(void *reader, CoreCell cell);

    // 16 x 16 x 16 cells of this level of detail. `origin` is a multiple of 16 * 2^detail.
    void (*block)(void *reader, CoreCell origin, int detail, CoreBlock *block);

    // Bounds the cube of side 2^level (4 to 30) at `origin`, a multiple of that side. Unless
    // `fill` is set, the box holds the solid cells of every level of detail from 0 to `coarsest`,
    // which is at most level - 4.
    CoreBound (*bound)(void *reader, CoreCell origin, int level, int coarsest);
} CoreSourceType;

// Holds the glowing cells, but for veins, of a cube as for `bound`. It may be empty.
typedef CoreBox CoreLampFinder(void *reader, CoreCell origin, int level);

// Coarse cells round a sea's bed by more than its shallows are deep, which would change their
// colour. So a source may give the true depth of the sea over a block, at the centre of each column
// x + 16 z: 0 for dry land, and anything past the deepest where it does not know.
enum { CORE_DEEPEST_SOUNDING = 208, CORE_UNSOUNDED = 255 };
typedef struct {
    uint8_t depths[CORE_BLOCK_SIDE * CORE_BLOCK_SIDE];
} CoreSoundings;
typedef void CoreSounder(void *reader, CoreCell origin, int detail, CoreSoundings *soundings);

typedef struct {
    const CoreSourceType *type;
    const void *self;
    const CorePalette *palette;
    CoreBox extent; // Only air lies outside it at full detail. The whole world, if endless.
    const CoreChanges *changes; // NULL if it never changes. It may change only while nobody reads.
    CoreSounder *sound;         // NULL if it has no seas. Changes never alter its answers.
    CoreLampFinder *find_lamps; // If NULL, any cell may be part of a vein:
    bool has_veins;             // glowing cells that are strewn through the rock.
} CoreSource;
#endif
