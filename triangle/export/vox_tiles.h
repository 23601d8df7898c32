// Sorts cells into models of the largest size. Everything here is in the file's own axes.
#ifndef TRIANGLE_EXPORT_VOX_TILES_H
#define TRIANGLE_EXPORT_VOX_TILES_H
#include "core/cell.h"
#include "core/error.h"

enum { TRIANGLE_TILE_SIDE = 256 };
// voxkiln reads no more occupied blocks than this, and each tile has at least one.
enum { TRIANGLE_MOST_TILES = 1 << 18 };

typedef struct {
    CoreCell low, size;
    uint8_t (*cells)[4]; // x, y and z from `low`, and a colour index.
    uint32_t count;
    int capacity;
} TriangleVoxTile;

// Starts as {0}, on the heap. Set `box` before adding any cell.
typedef struct {
    CoreBox box; // Round the cells. Tiles start at its corner, so what fits one model stays one.
    TriangleVoxTile at[TRIANGLE_MOST_TILES];
    int count;
    TriangleVoxTile *last, *slots[2 * TRIANGLE_MOST_TILES]; // An open hash table.
} TriangleVoxTiles;

static inline CoreCell triangle_to_vox_axes(CoreCell cell) {
    return core_cell(cell.x, -cell.z - 1, cell.y);
}

bool triangle_vox_tiles_add(TriangleVoxTiles *tiles, CoreCell cell, uint8_t color,
                            CoreError *error);
void triangle_vox_tiles_free(TriangleVoxTiles *tiles);
#endif
