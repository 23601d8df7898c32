// What the readers of builds share.
#ifndef FORMATS_MINECRAFT_SCHEMATICS_BUILD_H
#define FORMATS_MINECRAFT_SCHEMATICS_BUILD_H
#include "formats/common/cells.h"
#include "formats/minecraft/blocks/blocks.h"

enum {
    FORMAT_MOST_BUILD_BYTES = 256 << 20, // Once inflated.
    FORMAT_MOST_BUILD_CELLS = 1 << 30,   // In its boxes, air too.
    FORMAT_MOST_PALETTE_ENTRIES = 1 << 20,
};

typedef struct {
    const char *name;
    const CoreHost *host;
    FormatBlocks *blocks;
    FormatCells *cells;
    uint64_t volume; // Of its boxes so far.
    bool may_be_old; // Its blocks may have their names from before 1.13.
    CoreError *error;
    CoreMaterialId *row; // Of a block of cells: the last that was written to, or NULL.
    int64_t row_start[3];
} FormatBuild;

// All of these name the file in their errors.
bool format_build_fail(const FormatBuild *build, const char *format, ...) CORE_PRINTF(2, 3);

// Counts a box against the limit. Its sides are not negative.
bool format_build_add_box(FormatBuild *build, const int64_t size[3], size_t *volume);
// From `Width`, `Height` and `Length`.
bool format_build_read_size(FormatBuild *build, FormatNbt compound, int64_t size[3],
                            size_t *volume);
// From a list of states. Freed with free(), and NULL on failure.
CoreMaterialId *format_build_read_palette(FormatBuild *build, FormatNbt list, const char *name);

bool format_build_start_row(FormatBuild *build, int64_t x, int64_t y, int64_t z);

// Air leaves what is there. Cells that follow one another along X are quickest.
static inline bool format_build_put(FormatBuild *build, int64_t x, int64_t y, int64_t z,
                                    CoreMaterialId id) {
    if (id == CORE_AIR) return true;
    const int64_t *at = build->row_start;
    if (!(build->row && (uint64_t)(x - at[0]) < CORE_BLOCK_SIDE && y == at[1] && z == at[2]) &&
        !format_build_start_row(build, x, y, z))
        return false;
    build->row[x - at[0]] = id;
    return true;
}
#endif
