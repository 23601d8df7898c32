// Meshes a chunk with marching cubes, whose corners are the centres of cells.
//
// The opaque surface is closed, and meets that of neighbouring chunks of the same level exactly.
// It reaches up to half a cell beyond its chunk, and an empty chunk has none. A clear material's
// surface ends inside the opaque one. Shaped cells count as air, but the opaque surface meets a
// solid one in the middle of the face between them.
#ifndef MESH_SMOOTH_H
#define MESH_SMOOTH_H
#include "core/cells/density.h"
#include "mesh/chunk.h"
#include "mesh/facets.h"

// One thread's tables and caches.
typedef struct MeshSmoother MeshSmoother;

// The density must outlive it. With {0}, surfaces lie half-way between the centres of cells.
MeshSmoother *mesh_smoother_create(CoreDensity density); // NULL when out of memory.
void mesh_smoother_destroy(MeshSmoother *smoother);      // Accepts NULL.

// Replaces the facets with those of the cubes that have a corner in the chunk's `parts`. False when
// out of memory. `closed_sides` is as for the greedy mesher: there the opaque surface runs on for
// half a cell, and ends in a flat wall.
bool mesh_smooth(MeshSmoother *smoother, const MeshChunk *chunk, unsigned closed_sides,
                 MeshFacets *facets);
void mesh_facets_free(MeshFacets *facets);

// How many facets that would make with no side closed. It is much quicker than making them.
uint32_t mesh_count_facets(MeshSmoother *smoother, const MeshChunk *chunk);
#endif
