#include "mesh/quads.h"

#include "core/os/memory.h"

#include <stdlib.h>

void mesh_quads_free(MeshQuads *quads) {
    free(quads->quads);
    core_free_aligned(quads->merger);
    *quads = (MeshQuads){0};
}

void mesh_quad_corners(MeshQuad quad, CoreCell corners[4]) {
    int axis = mesh_quad_face(quad) / 2, is_up = mesh_quad_face(quad) & 1;
    CoreCell first = mesh_quad_cell(quad);
    first.at[axis] += is_up;
    for (int corner = 0; corner < 4; corner++) corners[corner] = first;
    int along_u = is_up ? 1 : 3, along_v = is_up ? 3 : 1;
    corners[along_u].at[(axis + 1) % 3] += mesh_quad_width(quad);
    corners[along_v].at[(axis + 2) % 3] += mesh_quad_height(quad);
    corners[2].at[(axis + 1) % 3] += mesh_quad_width(quad);
    corners[2].at[(axis + 2) % 3] += mesh_quad_height(quad);
}
