// Sorts cells into models of the largest size. Everything here is in the file's own axes.
#ifndef FORMATS_VOX_WRITE_TILES_H
#define FORMATS_VOX_WRITE_TILES_H
#include "core/base/error.h"
#include "core/base/index.h"
#include "core/math/cell.h"

enum { FORMAT_TILE_SIDE = 256 };
// voxkiln reads no more occupied blocks than this, and each tile has at least one.
enum { FORMAT_MOST_TILES = 1 << 18 };

typedef struct {
    CoreCell low, size;
    uint8_t (*cells)[4]; // x, y and z from `low`, and a colour index.
    uint32_t count;
    int capacity;
} FormatVoxTile;

// Starts as {0}, on the heap. Set `box` before adding any cell.
typedef struct {
    CoreBox box; // Round the cells. Tiles start at its corner, so what fits one model stays one.
    FormatVoxTile at[FORMAT_MOST_TILES];
    int count;
    FormatVoxTile *last;
    CoreIndex index;
} FormatVoxTiles;

static inline CoreCell format_to_vox_axes(CoreCell cell) {
    return core_cell(cell.x, -cell.z - 1, cell.y);
}

bool format_vox_tiles_add(FormatVoxTiles *tiles, CoreCell cell, uint8_t color, CoreError *error);
void format_vox_tiles_free(FormatVoxTiles *tiles);
#endif
