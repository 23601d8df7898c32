// Merged faces meet in T-junctions, which a slicer takes for holes. So a face is cut wherever the
// corner of another lies on its edge.
#include "formats/meshes/stl.h"

#include "core/base/index.h"
#include "core/base/list.h"
#include "formats/meshes/surface.h"

#include <stdlib.h>

enum { HEADER_BYTES = 80, TRIANGLE_BYTES = 50 };

typedef struct {
    FormatPoint *at;
    int count, capacity;
} Points;

typedef struct {
    const FormatExport *job;
    FormatSurface surface;
    Points corners;  // Of all faces, each once,
    CoreIndex index; // by the cells that they lie in,
    int64_t grain;   // and all on a lattice of so many steps.
    Points outline;
    uint64_t triangle_count;
    CoreOutput *output; // NULL while they are only counted.
} Skin;

static FormatPoint cell_of(FormatPoint point) {
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = (point.at[axis] - (point.at[axis] < 0 ? MESH_STEPS - 1 : 0)) / MESH_STEPS;
    return point;
}

static uint64_t hash_of(FormatPoint cell) {
    return core_mix64((uint64_t)cell.at[0] + ((uint64_t)cell.at[1] << 21) +
                      ((uint64_t)cell.at[2] << 42));
}

static bool are_equal(FormatPoint a, FormatPoint b) { return memcmp(&a, &b, sizeof a) == 0; }

static bool is_corner(const Skin *skin, FormatPoint point) {
    const uint64_t hash = hash_of(cell_of(point));
    CORE_EACH_CANDIDATE (entry, &skin->index, hash)
        if (are_equal(skin->corners.at[entry], point)) return true;
    return false;
}

static int64_t common_divisor(int64_t a, int64_t b) {
    return b ? common_divisor(b, a % b) : llabs(a);
}

// A cross has no thickness, and so cannot be printed.
static bool is_solid(const Skin *skin, const FormatPart *part) {
    return skin->surface.palette->materials[part->coat.material].shape.kind != CORE_SHAPE_CROSS;
}

static bool note_corners(Skin *skin, const FormatPart *part, uint32_t place) {
    for (int corner = 0; corner < part->corner_count; corner++) {
        const FormatPoint point = format_surface_corner(&skin->surface, place, corner);
        if (is_corner(skin, point)) continue;
        if (!CORE_APPEND(skin->corners, point) ||
            !core_index_add(&skin->index, hash_of(cell_of(point)), skin->corners.count - 1))
            return false;
        for (int axis = 0; axis < 3; axis++)
            skin->grain = common_divisor(point.at[axis], skin->grain);
    }
    return true;
}

// The points of the lattice along it are `from` and so many strides.
typedef struct {
    FormatPoint from, stride;
    int64_t steps;
    int axis; // One that it runs along.
} Edge;

static FormatPoint point_at(const Edge *edge, int64_t step) {
    FormatPoint point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = edge->from.at[axis] + edge->stride.at[axis] * step;
    return point;
}

static int64_t step_at(const Edge *edge, FormatPoint point) {
    return (point.at[edge->axis] - edge->from.at[edge->axis]) / edge->stride.at[edge->axis];
}

// Puts the cell's corners that lie within the edge among those after `first`, in their order.
static bool add_cuts(Skin *skin, const Edge *edge, FormatPoint cell, int first) {
    const uint64_t hash = hash_of(cell);
    CORE_EACH_CANDIDATE (entry, &skin->index, hash) {
        const FormatPoint point = skin->corners.at[entry];
        const int64_t step = step_at(edge, point);
        if (step <= 0 || step >= edge->steps || !are_equal(point, point_at(edge, step)) ||
            !are_equal(cell_of(point), cell))
            continue;
        if (!CORE_APPEND(skin->outline, point)) return false;
        FormatPoint *at = &skin->outline.at[skin->outline.count - 1];
        for (; at - 1 > &skin->outline.at[first] && step_at(edge, at[-1]) > step; at--)
            *at = at[-1];
        *at = point;
    }
    return true;
}

// All but its end. It goes by cells, since one odd shape makes the lattice very fine.
static bool trace_edge(Skin *skin, FormatPoint from, FormatPoint to) {
    Edge edge = {.from = from};
    for (int axis = 0; axis < 3; axis++)
        edge.steps = common_divisor((to.at[axis] - from.at[axis]) / skin->grain, edge.steps);
    const int first = skin->outline.count;
    if ((edge.steps || !skin->corners.count) && !CORE_APPEND(skin->outline, from)) return false;
    if (edge.steps <= 1 || !skin->corners.count) return true;
    int64_t way[3];
    for (int axis = 0; axis < 3; axis++) {
        edge.stride.at[axis] = (to.at[axis] - from.at[axis]) / edge.steps;
        way[axis] = edge.stride.at[axis] < 0 ? -1 : 1;
        if (edge.stride.at[axis]) edge.axis = axis;
    }
    // Only edges along an axis are longer than a cell.
    const FormatPoint near = cell_of(point_at(&edge, 1)),
                      far = cell_of(point_at(&edge, edge.steps - 1));
    for (int64_t x = near.at[0]; x != far.at[0] + way[0]; x += way[0])
        for (int64_t y = near.at[1]; y != far.at[1] + way[1]; y += way[1])
            for (int64_t z = near.at[2]; z != far.at[2] + way[2]; z += way[2])
                if (!add_cuts(skin, &edge, (FormatPoint){{x, y, z}}, first)) return false;
    return true;
}

static uint8_t *put_z_up(uint8_t *at, CoreVec3 v) {
    const float numbers[] = {(float)v.x, (float)(0 - v.z), (float)v.y};
    for (int i = 0; i < 3; i++) at = core_put_little(at, core_float_bits(numbers[i]), 4);
    return at;
}

static void add_triangle(Skin *skin, CoreVec3 normal, CoreVec3 a, CoreVec3 b, CoreVec3 c) {
    uint8_t bytes[TRIANGLE_BYTES] = {0};
    skin->triangle_count++;
    if (!skin->output) return;
    put_z_up(put_z_up(put_z_up(put_z_up(bytes, normal), a), b), c);
    core_output_write(skin->output, bytes, sizeof bytes);
}

static CoreVec3 in_cells(FormatPoint point) {
    return core_vec3_scale(core_vec3((double)point.at[0], (double)point.at[1], (double)point.at[2]),
                           1.0 / MESH_STEPS);
}

// As a fan round its first corner, or if its edges are cut, round its middle.
static bool add_face(Skin *skin, const FormatPart *part, uint32_t place) {
    const FormatSurface *surface = &skin->surface;
    const int corners = part->corner_count;
    CoreVec3 hub = {0};
    skin->outline.count = 0;
    for (int corner = 0; corner < corners; corner++) {
        const FormatPoint from = format_surface_corner(surface, place, corner);
        hub = core_vec3_add(hub, core_vec3_scale(in_cells(from), 1.0 / corners));
        if (!trace_edge(skin, from, format_surface_corner(surface, place, (corner + 1) % corners)))
            return false;
    }
    const FormatPoint *outline = skin->outline.at;
    const int count = skin->outline.count, skipped = count == corners;
    const CoreVec3 normal = format_surface_normal(surface, place);
    for (int i = skipped; i < count - skipped; i++)
        add_triangle(skin, normal, skipped ? in_cells(outline[0]) : hub, in_cells(outline[i]),
                     in_cells(outline[(i + 1) % count]));
    return true;
}

static bool visit_faces(Skin *skin, bool (*visit)(Skin *, const FormatPart *, uint32_t place),
                        CoreError *error) {
    const FormatSurface *surface = &skin->surface;
    for (uint32_t i = 0; i < surface->part_count; i++) {
        const FormatPart *part = &surface->parts[i];
        for (uint32_t place = part->first;
             is_solid(skin, part) && place < part->first + part->count; place++) {
            if (!format_surface_proceed(surface, skin->job,
                                        skin->output ? place : place % (1 << 14), error))
                return false;
            if (!visit(skin, part, place)) return core_fail_out_of_memory(error);
        }
    }
    return true;
}

static bool write_skin(Skin *skin, CoreOutput *output, CoreError *error) {
    for (uint32_t i = 0; i < skin->surface.part_count; i++)
        if (!format_surface_check_floats(&skin->surface, &skin->surface.parts[i], "an .stl", error))
            return false;
    // Marching cubes leave no T-junctions, but the shapes among them do.
    const CorePalette *palette = skin->surface.palette;
    const bool needs_cuts = !skin->job->is_smooth || palette->has_shapes || palette->posed.count;
    if ((needs_cuts && !visit_faces(skin, note_corners, error)) ||
        !visit_faces(skin, add_face, error))
        return false;
    if (skin->triangle_count > UINT32_MAX)
        return core_fail(error, "the mesh has too many triangles: choose a smaller box");
    uint8_t header[HEADER_BYTES + 4] = "voxkiln " VOXKILN_VERSION;
    core_put_little(header + HEADER_BYTES, skin->triangle_count, 4);
    core_output_write(output, header, sizeof header);
    skin->output = output;
    return visit_faces(skin, add_face, error);
}

bool format_stl_write(const FormatExport *job, FormatOutputs outputs, FormatExportNotes *notes,
                      CoreError *error) {
    // With glass and water opaque, no face lies inside them.
    CorePalette palette = *job->source.palette;
    palette.materials = calloc(palette.count + 1, sizeof *palette.materials);
    if (!palette.materials) return core_fail_out_of_memory(error);
    for (uint32_t id = 0; id < palette.count; id++) {
        palette.materials[id] = job->source.palette->materials[id];
        if (id == CORE_AIR) continue;
        palette.materials[id].transparency = 0;
        palette.materials[id].liquid = palette.materials[id].cloud = false;
    }
    FormatExport opaque = *job;
    opaque.source.palette = &palette;
    Skin skin = {&opaque, .grain = MESH_STEPS};
    const bool is_written = format_surface_build(&skin.surface, &opaque, notes, error) &&
                            write_skin(&skin, outputs.main, error);
    format_surface_free(&skin.surface);
    free(skin.corners.at);
    free(skin.outline.at);
    core_index_free(&skin.index);
    free(palette.materials);
    return is_written;
}

void format_stl_warn(const CoreHost *host, const char *path, const FormatExportNotes *notes) {
    format_warn_of_origin(host, path, notes, "keep its precision");
}
