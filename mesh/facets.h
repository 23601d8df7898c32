// The triangles that the smooth mesher makes.
#ifndef MESH_FACETS_H
#define MESH_FACETS_H
#include "core/cells/material.h"

enum { MESH_STEPS = 256 }; // Positions are whole numbers of steps, this many to a cell.

// A flat triangle of one material. Its normal is (b - a) x (c - a), which is never zero.
typedef struct {
    int16_t corners[3][3]; // In steps from the chunk's origin; anticlockwise from outside.
    CoreMaterialId material;
} MeshFacet;

// Starts as {0}, and keeps its memory from one chunk to the next.
typedef struct {
    MeshFacet *facets;
    uint32_t count;
    int capacity;
    uint32_t opaque_count; // The opaque facets come first.
} MeshFacets;
#endif
