#include "mesh/shapes.h"

#include "core/base/list.h"

#include <stdlib.h>

enum { SIDE = MESH_CHUNK_SIDE };

typedef struct {
    const MeshChunk *chunk;
    MeshCubes cubes;
    unsigned closed_sides;
    MeshShapes *shapes;
} Mesher;

static CoreMaterialId id_at(const MeshChunk *chunk, CoreCell cell) {
    return chunk->cells[mesh_cell_index(cell.x, cell.y, cell.z)];
}

static bool is_in_chunk(CoreCell cell) { return (unsigned)(cell.x | cell.y | cell.z) < SIDE; }

static bool is_wanted(const MeshChunk *chunk, CoreCell cell) {
    return is_in_chunk(cell) && chunk->parts >> mesh_part_of(cell) & 1;
}

static bool is_cube(const MeshChunk *chunk, CoreMaterialId id) {
    return id != CORE_AIR && !mesh_is_shape(chunk, id);
}

// What may hide a face of one of the chunk's cells.
static CoreMaterialId hider_of(const Mesher *mesher, CoreCell cell, int face) {
    const MeshChunk *chunk = mesher->chunk;
    const CoreCell next = mesh_cell_across(cell, face);
    const CoreMaterialId id = id_at(chunk, next);
    if (mesher->cubes == MESH_CUBES_SMOOTH && is_cube(chunk, id)) return CORE_AIR;
    const bool is_seam = mesher->closed_sides >> face & 1 && !is_in_chunk(next) &&
                         chunk->palette->materials[id_at(chunk, cell)].transparency == 0;
    return is_seam ? CORE_AIR : id;
}

static bool place(MeshShapes *shapes, CoreCell cell, MeshShellPart part) {
    if (!CORE_RESERVE(shapes->panels.at, shapes->panels.capacity,
                      (size_t)shapes->panels.count + (size_t)part.count))
        return false;
    for (int i = 0; i < part.count; i++)
        shapes->panels.at[shapes->panels.count++] = (MeshPlacedPanel){
            part.panels[i], {(uint16_t)cell.x, (uint16_t)cell.y, (uint16_t)cell.z}};
    return true;
}

bool mesh_shapes_add(MeshShapes *shapes, const CorePalette *palette, CoreMaterialId id,
                     CoreCell cell, const CoreMaterialId beside[MESH_FACES]) {
    for (int part = 0; part <= MESH_WITHIN; part++) {
        MeshShellPart found;
        if (!mesh_shell_part(&shapes->shells, palette, id, part,
                             part == MESH_WITHIN ? CORE_AIR : beside[part], &found) ||
            !place(shapes, cell, found))
            return false;
    }
    return true;
}

static bool add_shape(const Mesher *mesher, CoreCell cell) {
    CoreMaterialId beside[MESH_FACES];
    for (int face = 0; face < MESH_FACES; face++) beside[face] = hider_of(mesher, cell, face);
    return mesh_shapes_add(mesher->shapes, mesher->chunk->palette, id_at(mesher->chunk, cell), cell,
                           beside);
}

static bool leave_out(MeshShapes *shapes, CoreCell cell, int face) {
    if (!shapes->left_out) {
        if (!shapes->rows) shapes->rows = malloc(sizeof *shapes->rows);
        if (!shapes->rows) return false;
        shapes->left_out = memset(shapes->rows, 0, sizeof *shapes->rows);
    }
    shapes->rows->of[mesh_row_index(cell.y, cell.z)][face] |= (uint64_t)1 << cell.x;
    return true;
}

// For the face of a cube that looks at a shape.
static bool cover_cube(const Mesher *mesher, CoreCell cell, int face) {
    MeshShellPart found;
    if (!mesh_shell_part(&mesher->shapes->shells, mesher->chunk->palette,
                         id_at(mesher->chunk, cell), face, hider_of(mesher, cell, face), &found))
        return false;
    if (found.is_whole || (found.count && mesher->cubes == MESH_CUBES_WHOLE)) return true;
    return leave_out(mesher->shapes, cell, face) && place(mesher->shapes, cell, found);
}

static bool visit_shape(void *context, CoreCell cell) {
    const Mesher *mesher = context;
    const MeshChunk *chunk = mesher->chunk;
    if (is_wanted(chunk, cell) && !add_shape(mesher, cell)) return false;
    for (int face = 0; face < MESH_FACES && mesher->cubes != MESH_CUBES_SMOOTH; face++) {
        const CoreCell next = mesh_cell_across(cell, face);
        if (is_wanted(chunk, next) && is_cube(chunk, id_at(chunk, next)) &&
            !cover_cube(mesher, next, face ^ 1))
            return false;
    }
    return true;
}

bool mesh_shapes(const MeshChunk *chunk, MeshCubes cubes, unsigned closed_sides,
                 MeshShapes *shapes) {
    shapes->panels.count = 0;
    shapes->left_out = NULL;
    return mesh_each_shape(chunk, visit_shape, &(Mesher){chunk, cubes, closed_sides, shapes});
}

void mesh_shapes_free(MeshShapes *shapes) {
    free(shapes->panels.at);
    free(shapes->rows);
    mesh_shells_free(&shapes->shells);
    *shapes = (MeshShapes){0};
}
