// The lines that outline a shaped cell.
#ifndef CORE_CELLS_SHAPE_EDGES_H
#define CORE_CELLS_SHAPE_EDGES_H
#include "core/cells/shape.h"

enum { CORE_MAX_SHAPE_EDGES = 256, CORE_MOST_OUTLINED_PIECES = 12 };

typedef struct {
    CoreVec3 from, to; // From the cell's lowest corner.
} CoreEdge;

typedef struct {
    CoreEdge at[CORE_MAX_SHAPE_EDGES];
    int count;
} CoreEdges;

// The creases of the solid that its pieces make together. NULL is a cube. A shape with sheets, or
// with too many pieces for an outline to be read, has the edges of its box.
void core_shape_edges(const CoreGeometry *geometry, CoreEdges *edges);
#endif
