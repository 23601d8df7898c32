// Flat convex polygons, and the planes that cut them. All is in steps: the planes of shapes only
// ever meet at whole ones, so nothing is lost to rounding.
#ifndef MESH_POLYGON_H
#define MESH_POLYGON_H
#include "core/cells/shape.h"
#include "mesh/facets.h"

enum { MESH_MOST_CORNERS = 12, MESH_MOST_PLANES = CORE_FACES + 2 };

// Anticlockwise from in front. It has no corners if nothing is left of it.
typedef struct {
    CoreCell corners[MESH_MOST_CORNERS];
    int count;
} MeshPolygon;

// A piece of a shape, as the planes round it: first the sides of its box, by face.
typedef struct {
    CoreBox box;
    CorePlane planes[MESH_MOST_PLANES];
    int plane_count;
} MeshSolid;

// `cell` is the one that the piece is in.
MeshSolid mesh_solid_of(const CorePiece *piece, CoreCell cell);
// The part of one of its planes that bounds it.
MeshPolygon mesh_solid_face(const MeshSolid *solid, int plane);

// Leaves what is inside the plane, and gives the rest. One that lies in the plane is inside.
MeshPolygon mesh_polygon_split(MeshPolygon *polygon, const CorePlane *plane);
bool mesh_polygon_lies_in(const MeshPolygon *polygon, const CorePlane *plane);
#endif
