// Rays against the shaped cells of a leaf.
//
// A walk first takes every shaped cell for a cube. The rays that stop in one then go on from cell
// to cell, until they meet a piece or a true cube, or leave the leaf. A piece's sides have keys as
// lattice planes do, and those that lie in the lattice have the very same, so no ray slips between
// two cells. A hit's key always lies between those of its cell. On a slope, it has the nearest
// axis.
#ifndef RAYCAST_TRACE_SHAPES_H
#define RAYCAST_TRACE_SHAPES_H
#include "raycast/trace/descent.h"
#include "raycast/trace/lanes.h"

// The cells of a leaf with shapes at which a ray may stop.
#define raycast_filter_shaped_leaf SIMD_NAME(raycast_filter_shaped_leaf)
SvoMask raycast_filter_shaped_leaf(const RaycastDescent *descent, SvoRef leaf,
                                   CoreMaterialId inherited);

SIMD_INLINE bool raycast_leaf_has_shapes(const RaycastDescent *descent, SvoRef leaf) {
    const SvoReader *reader = descent->tracer->reader;
    return __builtin_expect(reader->tree->source.palette->has_shapes, 0) &&
           ((const SvoLeaf *)svo_reader_record(reader, leaf))->others & SVO_SHAPES;
}

// `searched` are the lanes that were searching before the leaf was visited. Gives the blocks in
// which some of them are searching again.
#define raycast_meet_shapes SIMD_NAME(raycast_meet_shapes)
uint64_t raycast_meet_shapes(const RaycastDescent *descent, const RaycastNode *node,
                             CoreMaterialId inherited, const RaycastLanes *searched,
                             RaycastBeam *beam);
// The same for one ray, which has a hit.
#define raycast_ray_meets_shapes SIMD_NAME(raycast_ray_meets_shapes)
void raycast_ray_meets_shapes(const RaycastDescent *descent, const RaycastNode *node,
                              CoreMaterialId inherited, const RaycastRay *ray, RaycastRayHit *hit);
#endif
