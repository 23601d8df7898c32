// Which chunks make up the world of one picture. It goes by distance from the eye alone, so the
// eye, the sun and mirrors all see one world, and a chunk can tell what its neighbours are.
#ifndef TRIANGLE_CULL_LAYOUT_H
#define TRIANGLE_CULL_LAYOUT_H
#include "mesh/chunk.h"
#include "raycast/trace/query.h"

typedef struct {
    RaycastDetail detail;
    CoreBox limits;
} TriangleLayout;

static inline CoreBox triangle_chunk_cube(MeshChunkAddress address) {
    return core_box_cube(address.origin, address.detail + MESH_CHUNK_LEVEL);
}

// From the eye's cell to the nearest point of a cube of the tree.
double triangle_layout_distance(const TriangleLayout *layout, CoreCell origin, int level);
bool triangle_layout_reaches(const TriangleLayout *layout, CoreCell origin, int level);
// Would the cube be fine enough as one chunk? The largest such cubes are the chunks.
bool triangle_layout_suffices(const TriangleLayout *layout, CoreCell origin, int level);
// A bit for each side beyond which there is no chunk of the same level.
unsigned triangle_layout_closed_sides(const TriangleLayout *layout, MeshChunkAddress address);
#endif
