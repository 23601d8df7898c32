// Finds the cells that a triangle passes through, in whole numbers, so that no mesh leaks.
#ifndef FORMATS_VOXELISE_RASTER_H
#define FORMATS_VOXELISE_RASTER_H
#include "core/math/cell.h"

enum { FORMAT_LATTICE = 256 }; // Steps along a cell's side.

// From 0 to VXK_MAX_MESH_CELLS cells, so that no product overflows.
typedef struct {
    int64_t corners[3][3];
} FormatLatticeTriangle;

// Those cells of a grid of this size whose insides it meets. One that lies on the faces of cells
// takes those behind it, so a mesh of cubes gives just its cubes. Either way, no path from cell to
// cell through their faces crosses it. Stops, giving false, when `visit` does.
bool format_raster_triangle(FormatLatticeTriangle triangle, CoreCell size,
                            bool (*visit)(void *context, CoreCell cell), void *context);
#endif
