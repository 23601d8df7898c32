// The chunks that a view may see.
#ifndef TRIANGLE_CULL_SIGHTS_H
#define TRIANGLE_CULL_SIGHTS_H
#include "triangle/cull/layout.h"

typedef struct {
    MeshChunkAddress address;
    SvoMask parts;
    double order; // Less is nearer.
} TriangleSight;

// Starts as {0}.
typedef struct {
    TriangleSight *all;
    size_t count;
    int capacity;
} TriangleSights;

bool triangle_sights_add(TriangleSights *sights, TriangleSight sight); // False when out of memory.
// Sorts them front to back, and joins those of one chunk.
void triangle_sights_settle(TriangleSights *sights);
// Adds the chunks of another list in an order that goes by address alone. Settle it afterwards.
bool triangle_sights_gather(TriangleSights *sights, const TriangleSights *other);
// In a list that was gathered. 0 if it lacks the chunk.
SvoMask triangle_sights_parts(const TriangleSights *sights, MeshChunkAddress address);
void triangle_sights_free(TriangleSights *sights);

CoreBox triangle_part_cube(MeshChunkAddress address, int part);

static inline bool triangle_same_chunk(MeshChunkAddress a, MeshChunkAddress b) {
    return a.detail == b.detail && core_cell_equal(a.origin, b.origin);
}
#endif
