// One thread's means of tracing beams through a world, by any of the renderer's methods.
#ifndef RAYCAST_TRACE_TRACER_H
#define RAYCAST_TRACE_TRACER_H
#include "raycast/trace/beam.h"
#include "raycast/trace/method.h"
#include "render/options.h"
#include "svo/tree/leaves.h"

typedef struct RaycastCuts RaycastCuts; // See raycast/trace/cut.h.

typedef struct {
    SvoReader *reader;
    RaycastMethod method;
    // Walks start here, not twenty levels higher at the root: the octants round `split`.
    SvoPlace roots[8];
    int32_t root_lows[3][8], root_highs[3][8]; // Their boxes again, side by side.
    CoreCell split;
    RaycastCuts *cuts;      // May be NULL. Forget them whenever the tracer is prepared.
    uint64_t nodes, leaves; // Visits.
} RaycastTracer;

// Until the reader next rests, the tracer serves queries whose limits lie in `reach`.
void raycast_tracer_prepare(RaycastTracer *tracer, CoreBox reach);
// The coarsest `finest` that such a query may ask for.
int raycast_coarsest_detail(CoreBox reach);

// The reference method reads the tree's source, and the others the tree.
CoreMaterialId raycast_tracer_cell(RaycastTracer *tracer, CoreCell cell, int detail);
// As svo_read_leaves.
void raycast_tracer_leaves(RaycastTracer *tracer, CoreCell origin, int detail, int side,
                           SvoCellKind kind, SvoLeaves *leaves);

// Traces the searching rays, and fills in the hits of the beam's blocks. A ray that hit nothing
// within the query's distance is left searching.
#define raycast_trace SIMD_NAME(raycast_trace)
void raycast_trace(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam);

// The first half of raycast_trace: keys alone, of which some may be beyond the query's distance.
#define raycast_find_keys SIMD_NAME(raycast_find_keys)
void raycast_find_keys(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam);

// The walks behind raycast_trace, which find keys and levels of detail.
#define raycast_walk_tile SIMD_NAME(raycast_walk_tile)
void raycast_walk_tile(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam);
#define raycast_walk_parallel SIMD_NAME(raycast_walk_parallel)
void raycast_walk_parallel(RaycastTracer *tracer, const RaycastQuery *query, RaycastBeam *beam);

typedef struct {
    int32_t key;
    int detail;
    int32_t piece; // These are as in a beam.
    bool has_grazed;
} RaycastRayHit;

#define raycast_walk_ray SIMD_NAME(raycast_walk_ray)
RaycastRayHit raycast_walk_ray(RaycastTracer *tracer, const RaycastQuery *query,
                               const RaycastRay *ray);
// The cell that the ray is in once it has made that crossing.
#define raycast_cell_at_key SIMD_NAME(raycast_cell_at_key)
CoreCell raycast_cell_at_key(const RaycastRay *ray, int32_t key);

// Cell by cell through the tree's source, in double precision. Sets `cell` on a hit.
RaycastRayHit raycast_march_reference(RaycastTracer *tracer, const RaycastQuery *query,
                                      const RaycastRay *ray, CoreCell *cell);
#endif
