// Rays against a leaf that has only a few shaped cells, as in a meadow.
//
// The walk visits the leaf's cubes alone. Then each shaped cell is a box like any other, which most
// blocks of rays pass by, and no ray steps from cell to cell. The hits are those of shapes.h.
#ifndef RAYCAST_TRACE_FEW_SHAPES_H
#define RAYCAST_TRACE_FEW_SHAPES_H
#include "raycast/trace/cover.h"
#include "raycast/trace/descent.h"

enum { RAYCAST_FEW_SHAPES = 8 };

typedef struct {
    Ints8 low[3], high[3]; // Of each cell, from the walk's anchor.
    CoreMaterialId ids[RAYCAST_FEW_SHAPES];
    unsigned present; // A bit for each of those.
    SvoMask cells;    // The same, in the leaf.
    bool has_cubes;
} RaycastFewShapes;

// Lists those at which a ray may stop. False if the leaf is for shapes.h.
#define raycast_list_few_shapes SIMD_NAME(raycast_list_few_shapes)
bool raycast_list_few_shapes(const RaycastDescent *descent, const RaycastNode *node,
                             CoreMaterialId inherited, RaycastFewShapes *shapes);

// Traces those of `blocks` that each cell covers. Gives the blocks that it finishes.
#define raycast_meet_few_shapes SIMD_NAME(raycast_meet_few_shapes)
uint64_t raycast_meet_few_shapes(const RaycastDescent *descent, const RaycastFewShapes *shapes,
                                 const RaycastCover *cover, uint64_t blocks, RaycastBeam *beam);
#endif
