// The parts of the parallel walk, which is coarse-to-fine skipping for the sun's rays and those of
// an orthographic picture. A beam walks the tree once, front to back, and a branch only compares
// hexagons.
#ifndef RAYCAST_TRACE_PARALLEL_WALK_H
#define RAYCAST_TRACE_PARALLEL_WALK_H
#include "raycast/trace/hexagons.h"

typedef struct {
    RaycastDescent descent;
    RaycastBeam *beam;
    float direction[3], inverse[3];
    uint64_t unfinished; // Blocks.
    RaycastHexagons hexagons;
} RaycastParallelWalk;

// The vectors of which some searching ray may enter a box.
typedef struct {
    uint32_t vectors[RAYCAST_VECTORS];
    size_t count;
} RaycastEntrants;

// Each of these traces those vectors, and notes the blocks that it finishes.
#define raycast_parallel_visit_solid SIMD_NAME(raycast_parallel_visit_solid)
void raycast_parallel_visit_solid(RaycastParallelWalk *walk, const RaycastChild *child,
                                  const RaycastEntrants *entrants);
#define raycast_parallel_visit_leaf SIMD_NAME(raycast_parallel_visit_leaf)
void raycast_parallel_visit_leaf(RaycastParallelWalk *walk, const RaycastChild *child,
                                 const RaycastEntrants *entrants, SvoMask left_out);
#endif
