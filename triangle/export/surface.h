// The whole mesh of an export, sorted by material, for the .glb and .obj writers.
#ifndef TRIANGLE_EXPORT_SURFACE_H
#define TRIANGLE_EXPORT_SURFACE_H
#include "triangle/export/walk.h"
#include "triangle/mesh/smooth.h"

// Single precision holds every step of a smooth mesh this many cells from the origin, and no more.
enum { TRIANGLE_NEAR = (1 << 24) / TRIANGLE_STEPS };

typedef struct {
    TriangleFacet facet; // Or three corners of a rectangle.
    uint32_t chunk;
} TriangleFace;

typedef struct {
    int64_t at[3]; // In steps.
} TrianglePoint;

// The faces of one material.
typedef struct {
    CoreMaterialId material;
    uint32_t first, count;   // In the surface's `order`.
    TrianglePoint low, high; // Round their corners, from the surface's origin.
} TrianglePart;

typedef struct {
    int corner_count; // Of every face: 4 for cubes, and 3 if smooth.
    TriangleFace *faces;
    uint32_t *order;
    uint32_t face_count;
    CoreCell *chunks; // Their origins.
    uint32_t chunk_count;
    TrianglePart *parts;
    uint32_t part_count;
    // 0 on each axis along which the mesh is near the world's origin. On others, the mesh's middle.
    CoreCell origin;
} TriangleSurface;

// The surface must be freed even after a failure.
bool triangle_surface_build(TriangleSurface *surface, const TriangleExport *job,
                            TriangleExportNotes *notes, CoreError *error);
void triangle_surface_free(TriangleSurface *surface);

// For the face at this place in `order`. Corners run anticlockwise, and count from the origin.
TrianglePoint triangle_surface_corner(const TriangleSurface *surface, uint32_t place, int corner);
CoreVec3 triangle_surface_normal(const TriangleSurface *surface, uint32_t place);

// Now and then, reports that writing has reached this place. Fails if the export is to stop.
bool triangle_surface_proceed(const TriangleSurface *surface, const TriangleExport *job,
                              uint32_t place, CoreError *error);
#endif
