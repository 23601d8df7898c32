#include "mesh/polygon.h"

#include <assert.h>

_Static_assert(MESH_STEPS % (2 * CORE_SHAPE_LATTICE) == 0, "two slopes may cross half-way");

static double height_over(const CorePlane *plane, CoreCell point) {
    double height = -plane->offset;
    for (int axis = 0; axis < 3; axis++) height += (double)plane->normal[axis] * point.at[axis];
    return height;
}

MeshSolid mesh_solid_of(const CorePiece *piece, CoreCell cell) {
    MeshSolid solid = {.plane_count = CORE_FACES + piece->plane_count};
    for (int axis = 0; axis < 3; axis++) {
        const float low = (piece->low[axis] + (float)cell.at[axis]) * MESH_STEPS,
                    high = (piece->high[axis] + (float)cell.at[axis]) * MESH_STEPS;
        CorePlane *sides = &solid.planes[2 * (size_t)axis];
        solid.box.low.at[axis] = (int32_t)low;
        solid.box.high.at[axis] = (int32_t)high;
        sides[0].normal[axis] = -1;
        sides[0].offset = -low;
        sides[1].normal[axis] = 1;
        sides[1].offset = high;
    }
    for (int i = 0; i < piece->plane_count; i++) {
        CorePlane *plane = &solid.planes[CORE_FACES + i];
        *plane = piece->planes[i];
        plane->offset = (float)(2 * plane->offset + height_over(plane, cell)) * MESH_STEPS;
    }
    return solid;
}

MeshPolygon mesh_solid_face(const MeshSolid *solid, int plane) {
    const CorePlane *own = &solid->planes[plane];
    const int face = core_plane_face(own), axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
    MeshPolygon polygon = {.count = 4};
    for (int i = 0; i < 4; i++) {
        CoreCell *corner = &polygon.corners[face & 1 ? i : 3 - i];
        corner->at[u] = (i == 1 || i == 2 ? solid->box.high : solid->box.low).at[u];
        corner->at[v] = (i >= 2 ? solid->box.high : solid->box.low).at[v];
        corner->at[axis] = (int32_t)lround(-height_over(own, *corner) / own->normal[axis]);
    }
    for (int other = 0; other < solid->plane_count; other++)
        if (other != plane) mesh_polygon_split(&polygon, &solid->planes[other]);
    return polygon;
}

static void add_corner(MeshPolygon *polygon, CoreCell corner) {
    assert(polygon->count < MESH_MOST_CORNERS);
    polygon->corners[polygon->count++] = corner;
}

static CoreCell between(CoreCell from, CoreCell to, double share) {
    for (int axis = 0; axis < 3; axis++)
        from.at[axis] += (int32_t)lround((to.at[axis] - from.at[axis]) * share);
    return from;
}

MeshPolygon mesh_polygon_split(MeshPolygon *polygon, const CorePlane *plane) {
    MeshPolygon inside = {.count = 0}, outside = {.count = 0};
    bool has_inside = false, has_outside = false;
    for (int i = 0; i < polygon->count; i++) {
        const CoreCell here = polygon->corners[i],
                       next = polygon->corners[(i + 1) % polygon->count];
        const double height = height_over(plane, here), next_height = height_over(plane, next);
        has_inside |= height < 0;
        has_outside |= height > 0;
        if (height <= 0) add_corner(&inside, here);
        if (height >= 0) add_corner(&outside, here);
        if (height * next_height >= 0) continue;
        const CoreCell crossing = between(here, next, height / (height - next_height));
        add_corner(&inside, crossing);
        add_corner(&outside, crossing);
    }
    if (!has_outside) outside.count = 0;
    if (has_outside && !has_inside) inside.count = 0;
    *polygon = inside;
    return outside;
}

bool mesh_polygon_lies_in(const MeshPolygon *polygon, const CorePlane *plane) {
    for (int i = 0; i < polygon->count; i++)
        if (height_over(plane, polygon->corners[i]) != 0) return false;
    return true;
}
