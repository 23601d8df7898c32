// Turns a chunk into the words that the GPU draws it from: its mesh, sorted into parts so that any
// of them can be drawn alone, with the light that does not depend on the sun.
#ifndef TRIANGLE_STORE_PACK_H
#define TRIANGLE_STORE_PACK_H
#include "mesh/greedy.h"
#include "mesh/shapes.h"
#include "mesh/smooth.h"
#include "raycast/light/surround.h"
#include "render/look.h"
#include "svo/tree/soundings.h"
#include "triangle/cull/layout.h"

// Each has all that the one before has.
typedef enum {
    TRIANGLE_UNLIT,
    TRIANGLE_SLOPES,  // For each quad, lamplight, and its slope and mean colour from afar.
    TRIANGLE_CORNERS, // For each face, the daylight at its corners.
    TRIANGLE_LIGHTS,
} TriangleLight;

typedef struct {
    MeshChunkAddress address;
    unsigned closed_sides;
    SvoMask parts[TRIANGLE_LIGHTS]; // Those with at least this light. So the first has them all.
} TriangleOrder;

// shaders/quad.vert and shaders/facet.vert describe the words.
enum { TRIANGLE_QUAD_WORDS = 4, TRIANGLE_FACET_WORDS = 8 };

// A part's quads are sorted by layer and face. Facets all count as face 0. Its panels come
// after those: the opaque ones that lie square, by face; the other opaque ones; and the clear.
enum {
    TRIANGLE_FIRST_PANEL_GROUP = MESH_LAYERS * MESH_FACES,
    TRIANGLE_SLOPE_GROUP = TRIANGLE_FIRST_PANEL_GROUP + MESH_FACES,
    TRIANGLE_CLEAR_PANEL_GROUP,
    TRIANGLE_GROUPS,
};
static inline int triangle_group(MeshLayer layer, int face) {
    return (int)layer * MESH_FACES + face;
}

// A part's words are its quads or facets, their light, its panels and theirs. They may be moved as
// they are.
typedef struct {
    uint32_t first_word, word_count;
    uint32_t panel_word;                  // From its own first.
    uint32_t starts[TRIANGLE_GROUPS + 1]; // How many come before each group.
} TrianglePart;

// Starts as {0}, and keeps its memory from one chunk to the next.
typedef struct {
    uint32_t *words;
    size_t count;
    int capacity;
    TrianglePart parts[MESH_PARTS];
    uint64_t clear_materials; // Each has the bit that the packer's `clear_bits` names.
    uint64_t bare_materials;  // Those of them that have air beside or under a face.
} TrianglePack;

// Adds words, which are zero, and gives the first. NULL when out of memory.
uint32_t *triangle_pack_grow(TrianglePack *pack, size_t count);
void triangle_pack_facet(uint32_t words[TRIANGLE_FACET_WORDS], const MeshFacet *facet);

// A quad, a facet or a panel, in its place among those of its part.
typedef struct {
    uint32_t index;
    uint8_t cell[3]; // Its lowest, or for a facet one of its own matter beside it.
    uint8_t group;
} TriangleSorted;

// One thread's scratch space.
typedef struct {
    RaycastTracer tracer;
    RaycastSurround surround;
    const RaycastShapes *shapes;
    const RenderLook *looks;
    const uint8_t *clear_bits;    // By material, from 0 to 63.
    const RenderOptions *options; // Only `ambient` and `is_model` count.
    SvoSounded sounded;
    MeshChunk *chunk;
    MeshSmoother *smoother; // NULL for cubes.
    MeshQuads quads;
    MeshFacets facets;
    MeshShapes shaped;
    TriangleSorted *sorted;
    int sorted_capacity;
} TrianglePacker;

// Of a cell of the chunk at hand.
static inline CoreCell triangle_cell_in_world(const TrianglePacker *packer, CoreCell cell) {
    MeshChunkAddress address = packer->chunk->address;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] = address.origin.at[axis] + cell.at[axis] * (1 << address.detail);
    return cell;
}

// False when out of memory. Check whether the reader starved, too.
bool triangle_pack_chunk_portable(TrianglePacker *packer, const TriangleOrder *order,
                                  TrianglePack *pack);
bool triangle_pack_chunk_avx2(TrianglePacker *packer, const TriangleOrder *order,
                              TrianglePack *pack);
#endif
