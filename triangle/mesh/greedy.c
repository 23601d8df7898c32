#include "triangle/mesh/greedy.h"

#include <stdlib.h>

bool triangle_mesh_greedy(const TriangleChunk *chunk, TriangleMerging merging,
                          TriangleQuads *quads) {
    return CORE_SIMD_PICK(chunk->simd, triangle_mesh_greedy)(chunk, merging, quads);
}

void triangle_quads_free(TriangleQuads *quads) {
    free(quads->quads);
    free(quads->merger);
    *quads = (TriangleQuads){0};
}

void triangle_quad_corners(TriangleQuad quad, CoreCell corners[4]) {
    int axis = triangle_quad_face(quad) / 2, is_up = triangle_quad_face(quad) & 1;
    CoreCell first = triangle_quad_cell(quad);
    first.at[axis] += is_up;
    for (int corner = 0; corner < 4; corner++) corners[corner] = first;
    int along_u = is_up ? 1 : 3, along_v = is_up ? 3 : 1;
    corners[along_u].at[(axis + 1) % 3] += triangle_quad_width(quad);
    corners[along_v].at[(axis + 2) % 3] += triangle_quad_height(quad);
    corners[2].at[(axis + 1) % 3] += triangle_quad_width(quad);
    corners[2].at[(axis + 2) % 3] += triangle_quad_height(quad);
}
