// Meshes the shaped cells of a chunk. The other meshers take those for air, so this goes first, and
// says which faces of cubes the greedy one is to leave out.
#ifndef MESH_SHAPES_H
#define MESH_SHAPES_H
#include "mesh/chunk_layout.h"
#include "mesh/shells.h"

// What is done where a shape lies against a cube.
typedef enum {
    MESH_CUBES_WHOLE,   // The cube's face stays unless all of it is hidden. That is fewest to draw.
    MESH_CUBES_TRIMMED, // What shows of it becomes panels, so that the mesh is closed.
    MESH_CUBES_SMOOTH,  // Neither hides the other, as a smooth surface may draw back.
} MeshCubes;

typedef struct {
    MeshPanel panel;
    uint16_t cell[3]; // Of the chunk, or of an object.
} MeshPlacedPanel;

// Starts as {0}, and keeps its memory from one chunk to the next, all of one palette.
typedef struct {
    struct {
        MeshPlacedPanel *at;
        int count, capacity;
    } panels;                     // Those of one shaped cell come together.
    const MeshFaceRows *left_out; // For MeshMerging. NULL if there are none.
    MeshFaceRows *rows;           // Scratch space.
    MeshShells shells;
} MeshShapes;

// Replaces the panels with those of the chunk's `parts`. A part's, and their order, are the same
// whichever others are meshed with it. `closed_sides` is as for the greedy mesher. False when out
// of memory.
bool mesh_shapes(const MeshChunk *chunk, MeshCubes cubes, unsigned closed_sides,
                 MeshShapes *shapes);
// Adds the panels of one shaped cell, given the cell across each of its faces.
bool mesh_shapes_add(MeshShapes *shapes, const CorePalette *palette, CoreMaterialId id,
                     CoreCell cell, const CoreMaterialId beside[MESH_FACES]);
void mesh_shapes_free(MeshShapes *shapes);
#endif
