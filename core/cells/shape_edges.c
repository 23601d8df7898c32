// Every crease lies where two of the pieces' planes meet. Each such line is cut at all the other
// planes, and a part of it is a crease if the solid round it is neither nothing, all nor a half.
#include "core/cells/shape_edges.h"

#include <stdlib.h>

enum { MOST_PLANES = 8 * CORE_MOST_OUTLINED_PIECES, PROBES = 16 };

#define TINY 1e-6
#define PROBE_RADIUS (0.1 / CORE_SHAPE_LATTICE)

typedef struct {
    CoreVec3 normal; // Of unit length.
    double offset;
} Plane;

typedef struct {
    Plane at[MOST_PLANES];
    int count;
} Planes;

typedef struct {
    CoreVec3 point, direction;
} Line;

static void list_box(const float low[3], const float high[3], CoreEdges *edges) {
    edges->count = 0;
    for (int corner = 0; corner < 8; corner++)
        for (int along = 0; along < 3; along++) {
            if (corner >> along & 1) continue;
            CoreEdge *edge = &edges->at[edges->count++];
            for (int axis = 0; axis < 3; axis++)
                edge->from.at[axis] = edge->to.at[axis] =
                    corner >> axis & 1 ? high[axis] : low[axis];
            edge->to.at[along] = high[along];
        }
}

static CoreVec3 normal_of(const CorePlane *plane) {
    return core_vec3(plane->normal[0], plane->normal[1], plane->normal[2]);
}

static void add_plane(Planes *planes, CoreVec3 normal, double offset) {
    const Plane plane = {core_vec3_normalize(normal), offset / core_vec3_length(normal)};
    for (int i = 0; i < planes->count; i++) {
        const double cosine = core_vec3_dot(planes->at[i].normal, plane.normal);
        if (fabs(cosine) > 1 - TINY && fabs(planes->at[i].offset - cosine * plane.offset) < TINY)
            return;
    }
    planes->at[planes->count++] = plane;
}

static void add_planes_of(Planes *planes, const CorePiece *piece) {
    for (int axis = 0; axis < 3; axis++) {
        CoreVec3 normal = core_vec3(0, 0, 0);
        normal.at[axis] = 1;
        add_plane(planes, normal, piece->low[axis]);
        add_plane(planes, normal, piece->high[axis]);
    }
    for (int i = 0; i < piece->plane_count; i++)
        add_plane(planes, normal_of(&piece->planes[i]), piece->planes[i].offset);
}

static bool is_in_piece(const CorePiece *piece, CoreVec3 point) {
    for (int axis = 0; axis < 3; axis++)
        if (point.at[axis] < piece->low[axis] || point.at[axis] > piece->high[axis]) return false;
    for (int i = 0; i < piece->plane_count; i++)
        if (core_vec3_dot(normal_of(&piece->planes[i]), point) > piece->planes[i].offset)
            return false;
    return true;
}

static bool is_solid(const CoreGeometry *geometry, CoreVec3 point) {
    for (int i = 0; i < geometry->count; i++)
        if (is_in_piece(&geometry->pieces[i], point)) return true;
    return false;
}

// On a flat face, just one of each two opposite probes is inside.
static bool is_crease(const CoreGeometry *geometry, CoreVec3 point, const CoreVec3 probes[]) {
    int inside = 0, halves = 0;
    for (int i = 0; i < PROBES / 2; i++) {
        const int count = is_solid(geometry, core_vec3_add(point, probes[i])) +
                          is_solid(geometry, core_vec3_subtract(point, probes[i]));
        inside += count;
        halves += count == 1;
    }
    return inside > 0 && inside < PROBES && halves < PROBES / 2;
}

static CoreVec3 point_on(Line line, double time) {
    return core_vec3_add(line.point, core_vec3_scale(line.direction, time));
}

static bool lies_in(Line line, Plane plane) {
    return fabs(core_vec3_dot(line.direction, plane.normal)) < TINY &&
           fabs(core_vec3_dot(line.point, plane.normal) - plane.offset) < TINY;
}

// False if they are parallel, or if an earlier pair has the same line.
static bool meet(const Planes *planes, int first, int second, Line *line) {
    const Plane a = planes->at[first], b = planes->at[second];
    const CoreVec3 along = core_vec3_cross(a.normal, b.normal);
    const double squared = core_vec3_dot(along, along);
    if (squared < TINY) return false;
    const CoreVec3 sum = core_vec3_add(core_vec3_scale(core_vec3_cross(b.normal, along), a.offset),
                                       core_vec3_scale(core_vec3_cross(along, a.normal), b.offset));
    *line = (Line){core_vec3_scale(sum, 1 / squared), core_vec3_normalize(along)};
    for (int i = 0; i < second; i++)
        if (i != first && lies_in(*line, planes->at[i])) return false;
    return true;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// False if there is no room.
static bool add_creases(const CoreGeometry *geometry, const Planes *planes, Line line,
                        CoreVec3 across, CoreEdges *edges) {
    double times[MOST_PLANES];
    size_t count = 0;
    for (const Plane *plane = planes->at; plane < planes->at + planes->count; plane++) {
        const double rate = core_vec3_dot(line.direction, plane->normal);
        if (fabs(rate) >= TINY)
            times[count++] = (plane->offset - core_vec3_dot(line.point, plane->normal)) / rate;
    }
    qsort(times, count, sizeof *times, compare_times);
    CoreVec3 probes[PROBES / 2];
    for (int i = 0; i < PROBES / 2; i++) {
        const double angle = (i + 0.5) * 360 / PROBES;
        probes[i] = core_vec3_add(core_vec3_scale(across, PROBE_RADIUS * core_cos_degrees(angle)),
                                  core_vec3_scale(core_vec3_cross(line.direction, across),
                                                  PROBE_RADIUS * core_sin_degrees(angle)));
    }
    bool goes_on = false;
    for (size_t i = 1; i < count; i++) {
        if (times[i] - times[i - 1] < TINY) continue;
        const bool is_edge =
            is_crease(geometry, point_on(line, (times[i - 1] + times[i]) / 2), probes);
        if (is_edge && !goes_on && edges->count == CORE_MAX_SHAPE_EDGES) return false;
        if (is_edge && !goes_on) edges->at[edges->count++].from = point_on(line, times[i - 1]);
        if (is_edge) edges->at[edges->count - 1].to = point_on(line, times[i]);
        goes_on = is_edge;
    }
    return true;
}

static bool list_creases(const CoreGeometry *geometry, CoreEdges *edges) {
    Planes planes = {0};
    if (geometry->count > CORE_MOST_OUTLINED_PIECES) return false;
    for (int i = 0; i < geometry->count; i++) {
        if (geometry->pieces[i].is_sheet) return false;
        add_planes_of(&planes, &geometry->pieces[i]);
    }
    edges->count = 0;
    for (int first = 0; first < planes.count; first++)
        for (int second = first + 1; second < planes.count; second++) {
            Line line;
            if (meet(&planes, first, second, &line) &&
                !add_creases(geometry, &planes, line, planes.at[first].normal, edges))
                return false;
        }
    return true;
}

void core_shape_edges(const CoreGeometry *geometry, CoreEdges *edges) {
    if (!geometry)
        list_box((float[]){0, 0, 0}, (float[]){1, 1, 1}, edges);
    else if (!list_creases(geometry, edges))
        list_box(geometry->low, geometry->high, edges);
}
