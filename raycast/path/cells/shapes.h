// Rays against shaped cells. A walk takes each for a cube, and stops there. The rays that meet none
// of its pieces then go on from the next cell, so their paths are still chains of cells.
//
// A ray in a clear piece has the id of that voxel's cube as its medium.
#ifndef RAYCAST_PATH_CELLS_SHAPES_H
#define RAYCAST_PATH_CELLS_SHAPES_H
#include "raycast/path/cells/rays.h"

// A surface is 0 on a cube. On a piece, it has these over the face whose tile shows.
enum { PATH_FACE_MASK = 7, PATH_ON_PIECE = 8, PATH_ON_LISTED_PIECE = 16, PATH_ON_SHEET = 32 };

typedef struct {
    PathInts surface;
    PathFloats normal[3], tile[2]; // See CoreShapeHit.
    // The rays that go on:
    PathRays rays;
    PathHits starts, hits;
    PathInts numbers;
} PathShapeHits;

// As the walk, but for the pieces of shaped cells. The query must find cells.
void path_trace_shapes(PathTrace *walk, PathTracer *tracer, const PathRays *rays, int count,
                       PathQuery query, PathHits *hits, PathShapeHits *shapes);

// Is it a box, or a sheared one, with no holes? Only such a piece is listed as a lamp.
bool path_piece_is_boxy(const CoreVariant *variant, const CorePiece *piece);

// A face of such a piece, from its cell's corner.
typedef struct {
    float corner[3], edges[2][3], normal[3], area;
} PathFacet;

PathFacet path_piece_facet(const CorePiece *piece, int face);
#endif
