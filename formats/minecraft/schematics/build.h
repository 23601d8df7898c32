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

static inline bool format_build_put(FormatBuild *build, int64_t x, int64_t y, int64_t z,
                                    CoreMaterialId id) {
    return id == CORE_AIR || format_cells_set(build->cells, x, y, z, id, build->error);
}
#endif
