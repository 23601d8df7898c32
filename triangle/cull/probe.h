// What a few single rays say about a picture before it is drawn. They cover the whole picture and
// read the tree, so the answers do not depend on the region or on how chunks are culled.
#ifndef TRIANGLE_CULL_PROBE_H
#define TRIANGLE_CULL_PROBE_H
#include "raycast/frame/frame.h"
#include "triangle/cull/view.h"

enum { TRIANGLE_MAX_MIRRORS = 2 }; // Each costs another view of the world.

typedef struct {
    TriangleMirror mirrors[TRIANGLE_MAX_MIRRORS]; // The planes that reflect the most.
    int mirror_count;
    bool has_liquid; // Some ray met the top of one.
    double focus;    // The mean distance to what parallel rays meet.
} TriangleProbe;

// `view` is of the whole picture.
void triangle_probe_portable(const RaycastFrame *rays, const TriangleView *view,
                             RaycastTracer *tracer, TriangleProbe *probe);
void triangle_probe_avx2(const RaycastFrame *rays, const TriangleView *view, RaycastTracer *tracer,
                         TriangleProbe *probe);

// The point of a parallel view from which a pixel's ray starts.
RaycastOrigin triangle_ray_start(const TriangleView *view, double x, double y);
#endif
