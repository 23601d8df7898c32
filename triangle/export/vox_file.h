// The bytes of a MagicaVoxel file. Everything here is in the file's own axes, with Z up.
#ifndef TRIANGLE_EXPORT_VOX_FILE_H
#define TRIANGLE_EXPORT_VOX_FILE_H
#include "core/cell.h"
#include "core/file.h"
#include "triangle/export/quantise.h"

enum { TRIANGLE_TILE_LEVEL = 8 }; // A model is at most 256 cells a side.

typedef struct {
    CoreCell low, size;
    uint8_t (*cells)[4]; // x, y and z from `low`, and a colour index.
    uint32_t count;
    int capacity;
} TriangleVoxTile;

// A model for each tile, of which there is at least one, placed by a scene graph.
void triangle_write_vox(const TriangleVoxTile *tiles, int tile_count,
                        const TriangleVoxPalette *palette, const char *title, CoreOutput *output);
#endif
