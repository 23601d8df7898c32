// A mirror on a shape cuts through a layer of cells, at the query's offset from their low side. The
// query's limits leave that layer out, since the walks know only whole cells. So its rays are first
// followed from the mirror through the rest of the layer, cell by cell.
#ifndef RAYCAST_TRACE_MIRROR_LAYER_H
#define RAYCAST_TRACE_MIRROR_LAYER_H
#include "raycast/trace/tracer.h"

// For a pinhole's rays, which are made. Gives those that hit a key, a piece and a cell.
#define raycast_cross_mirror_layer SIMD_NAME(raycast_cross_mirror_layer)
void raycast_cross_mirror_layer(RaycastTracer *tracer, const RaycastQuery *query,
                                RaycastBeam *beam);
#endif
