#include "formats/meshes/surface.h"

#include "core/base/list.h"
#include "core/cells/joins.h"
#include "formats/common/census.h"
#include "mesh/greedy.h"
#include "mesh/shapes.h"

#include <stdlib.h>

enum { LIKELY_MOST_FACES_PER_CELL = 8 }; // A lone cell has 6 quads, or 8 facets.
static const FormatStretch MESHING = {0, 0.7}, WRITING = {0.7, 0.3};

typedef struct {
    MeshSmoother *smoother;
    MeshFacets facets;
    MeshQuads quads;
    MeshShapes shapes;
} Mesher;

typedef struct {
    const FormatExport *job;
    FormatSurface *surface;
    Mesher *meshers; // By thread.
    int face_capacity, chunk_capacity;
} Builder;

static bool has_smoother(Mesher *mesher, const FormatExport *job) {
    if (!mesher->smoother) mesher->smoother = mesh_smoother_create(job->density);
    return mesher->smoother != NULL;
}

static bool mesh_shaped_cells(const FormatExport *job, const MeshChunk *chunk, Mesher *mesher) {
    return mesh_shapes(chunk, job->is_smooth ? MESH_CUBES_SMOOTH : MESH_CUBES_TRIMMED, 0,
                       &mesher->shapes);
}

static bool mesh_chunk(void *context, const MeshChunk *chunk, int thread) {
    const Builder *builder = context;
    Mesher *mesher = &builder->meshers[thread];
    if (!mesh_shaped_cells(builder->job, chunk, mesher)) return false;
    if (!builder->job->is_smooth)
        return mesh_greedy(chunk, (MeshMerging){.left_out = mesher->shapes.left_out},
                           &mesher->quads);
    return has_smoother(mesher, builder->job) &&
           mesh_smooth(mesher->smoother, chunk, 0, &mesher->facets);
}

static bool make_room(Builder *builder, uint32_t face_count) {
    FormatSurface *surface = builder->surface;
    return CORE_RESERVE(surface->faces, builder->face_capacity, face_count) &&
           CORE_RESERVE(surface->chunks, builder->chunk_capacity, surface->chunk_count + 1);
}

static MeshFacet facet_of_quad(MeshQuad quad) {
    CoreCell corners[4];
    mesh_quad_corners(quad, corners);
    MeshFacet facet = {.material = mesh_quad_material(quad)};
    for (int corner = 0; corner < 3; corner++)
        for (int axis = 0; axis < 3; axis++)
            facet.corners[corner][axis] = (int16_t)(corners[corner].at[axis] * MESH_STEPS);
    return facet;
}

static uint32_t face_limit(const FormatExport *job) {
    return job->limit ? job->limit : FORMAT_MOST_FACES;
}

static bool fail_at_limit(const FormatExport *job, CoreError *error) {
    return core_fail(error, "the mesh has more than %u faces: choose a smaller box",
                     face_limit(job));
}

// One that is no parallelogram takes two triangles.
static bool is_parallelogram(const MeshPanel *panel) {
    const int16_t(*corners)[3] = panel->corners;
    for (int axis = 0; axis < 3; axis++)
        if (corners[0][axis] + corners[2][axis] != corners[1][axis] + corners[3][axis])
            return false;
    return true;
}

static int faces_in(const MeshPanel *panel) {
    return is_parallelogram(panel) ? 1 : panel->corner_count - 2;
}

static uint32_t count_panel_faces(const MeshShapes *shapes) {
    uint32_t count = 0;
    for (int i = 0; i < shapes->panels.count; i++)
        count += (uint32_t)faces_in(&shapes->panels.at[i].panel);
    return count;
}

// Of the chunk that is being added. There are fewer chunks than faces.
static void add_face(FormatSurface *surface, MeshFacet facet, bool is_triangle, bool is_cut_out) {
    surface->faces[surface->face_count++] =
        (FormatFace){facet, surface->chunk_count % (1U << 30), is_triangle, is_cut_out};
}

static void add_panel(FormatSurface *surface, const MeshPlacedPanel *placed) {
    const MeshPanel *panel = &placed->panel;
    for (int half = 0; half < faces_in(panel); half++) {
        MeshFacet facet = {.material = panel->material};
        for (int corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 3; axis++)
                facet.corners[corner][axis] =
                    (int16_t)(placed->cell[axis] * MESH_STEPS +
                              panel->corners[corner ? corner + half : 0][axis]);
        add_face(surface, facet, !is_parallelogram(panel), panel->is_cut_out);
    }
    surface->has_fractions = true;
}

static bool add_chunk(void *context, const MeshChunk *chunk, int thread, CoreError *error) {
    Builder *builder = context;
    const FormatExport *job = builder->job;
    const Mesher *mesher = &builder->meshers[thread];
    FormatSurface *surface = builder->surface;
    const uint32_t of_cubes = job->is_smooth ? mesher->facets.count : mesher->quads.count;
    const uint32_t count = of_cubes + count_panel_faces(&mesher->shapes);
    if (count == 0) return true;
    if (count > face_limit(job) - surface->face_count) return fail_at_limit(job, error);
    if (!make_room(builder, surface->face_count + count)) return core_fail_out_of_memory(error);
    for (uint32_t i = 0; i < of_cubes; i++)
        add_face(surface,
                 job->is_smooth ? mesher->facets.facets[i] : facet_of_quad(mesher->quads.quads[i]),
                 job->is_smooth, false);
    for (int i = 0; i < mesher->shapes.panels.count; i++)
        add_panel(surface, &mesher->shapes.panels.at[i]);
    surface->chunks[surface->chunk_count++] = chunk->address.origin;
    return true;
}

// Out of memory, it counts none, and the export itself says so.
static uint32_t count_faces(void *context, const MeshChunk *chunk, int thread) {
    const Builder *builder = context;
    Mesher *mesher = &builder->meshers[thread];
    if (!builder->job->is_smooth)
        return mesh_chunk(context, chunk, thread)
                   ? mesher->quads.count + count_panel_faces(&mesher->shapes)
                   : 0;
    return has_smoother(mesher, builder->job) && mesh_shaped_cells(builder->job, chunk, mesher)
               ? mesh_count_facets(mesher->smoother, chunk) + count_panel_faces(&mesher->shapes)
               : 0;
}

// For a chunk that was read without its border: all but the faces that another chunk may hide.
static uint32_t count_inner_faces(void *context, const MeshChunk *chunk, int thread) {
    const Builder *builder = context;
    const Mesher *mesher = &builder->meshers[thread];
    if (!mesh_chunk(context, chunk, thread)) return 0;
    int hidden_planes[MESH_FACES];
    for (int face = 0; face < MESH_FACES; face++) {
        int axis = face / 2, plane = face & 1 ? MESH_CHUNK_SIDE - 1 : 0;
        int32_t beyond = chunk->address.origin.at[axis] + (face & 1 ? plane + 1 : -1);
        CoreBox box = builder->job->box;
        hidden_planes[face] = beyond >= box.low.at[axis] && beyond < box.high.at[axis] ? plane : -1;
    }
    uint32_t inner = 0;
    for (uint32_t i = 0; i < mesher->quads.count; i++) {
        const MeshQuad quad = mesher->quads.quads[i];
        const int face = mesh_quad_face(quad);
        inner += mesh_quad_cell(quad).at[face / 2] != hidden_planes[face];
    }
    for (int i = 0; i < mesher->shapes.panels.count; i++) {
        const MeshPlacedPanel *placed = &mesher->shapes.panels.at[i];
        const int part = placed->panel.part;
        if (part == MESH_WITHIN || placed->cell[part / 2] != hidden_planes[part])
            inner += (uint32_t)faces_in(&placed->panel);
    }
    return inner;
}

// A chunk's border takes twice as long to read as the chunk, and decides 1 in 64 of its quads. So
// cubes are first counted without it. Smooth ground may lie wholly between two layers of chunks.
static bool is_surely_past_limit(Builder *builder) {
    const FormatExport *job = builder->job;
    FormatCensus exact = {count_faces, builder, true, face_limit(job), LIKELY_MOST_FACES_PER_CELL};
    if (!job->is_smooth) {
        FormatCensus rough = exact;
        rough.least_in = count_inner_faces;
        rough.needs_border = false;
        uint64_t least = format_take_census(job, rough);
        if (least > rough.limit || least < rough.limit - rough.limit / 32)
            return least > rough.limit;
    }
    return format_take_census(job, exact) > exact.limit;
}

static bool mesh_chunks(FormatSurface *surface, const FormatExport *job, CoreError *error) {
    int threads = format_export_threads(job);
    Builder builder = {job, surface, calloc((size_t)threads, sizeof(Mesher)), 0, 0};
    if (!builder.meshers) return core_fail_out_of_memory(error);
    FormatChunkVisitor visitor = {true, mesh_chunk, add_chunk, &builder};
    bool is_meshed = is_surely_past_limit(&builder)
                         ? fail_at_limit(job, error)
                         : format_walk_chunks(job, visitor, MESHING, error);
    for (int thread = 0; thread < threads; thread++) {
        mesh_smoother_destroy(builder.meshers[thread].smoother);
        mesh_facets_free(&builder.meshers[thread].facets);
        mesh_quads_free(&builder.meshers[thread].quads);
        mesh_shapes_free(&builder.meshers[thread].shapes);
    }
    free(builder.meshers);
    return is_meshed;
}

static const FormatFace *face_at(const FormatSurface *surface, uint32_t place) {
    return &surface->faces[surface->order[place]];
}

static CoreVec3 normal_of(const MeshFacet *facet) {
    CoreVec3 sides[2];
    for (int side = 0; side < 2; side++)
        for (int axis = 0; axis < 3; axis++)
            sides[side].at[axis] = facet->corners[side + 1][axis] - facet->corners[0][axis];
    return core_vec3_normalize(core_vec3_cross(sides[0], sides[1]));
}

static int tile_face_of(const MeshFacet *facet) {
    const CoreVec3 normal = normal_of(facet);
    return core_plane_face(
        &(CorePlane){.normal = {(float)normal.x, (float)normal.y, (float)normal.z}});
}

static FormatPart part_for(const CorePalette *palette, const FormatFace *face) {
    const CoreMaterialId id = face->facet.material;
    FormatPart part = {.coat.material = core_material_base(palette, id),
                       .corner_count = face->is_triangle ? 3 : 4};
    if (face->is_cut_out)
        part.coat.tile = core_texture_of(&palette->textures, id)->faces[tile_face_of(&face->facet)];
    return part;
}

// Parts are in the order of this. But for its lowest bit, it is that of the coat.
static uint64_t key_of(const FormatPart *part) {
    const uint64_t tile = part->coat.tile.side ? part->coat.tile.first + 1 : 0;
    return (uint64_t)part->coat.material << 32 | tile << 1 | (part->corner_count == 3);
}

static bool is_before_key(const void *part, const void *key) {
    return key_of(part) < *(const uint64_t *)key;
}

// Where it is, or belongs.
static size_t find_part(const FormatSurface *surface, const FormatPart *part) {
    const uint64_t key = key_of(part);
    return core_lower_bound(surface->parts, surface->part_count, sizeof *part, &key, is_before_key);
}

// Most faces have no tile, and find their part by their id and whether they are triangles.
typedef struct {
    uint32_t of[CORE_MAX_MATERIALS][2];
} Table;

static uint32_t *entry_for(Table *table, const FormatFace *face) {
    return face->is_cut_out ? NULL : &table->of[face->facet.material][face->is_triangle];
}

static bool list_parts(FormatSurface *surface, Table *is_listed) {
    int capacity = 0;
    for (uint32_t i = 0; i < surface->face_count; i++) {
        uint32_t *entry = entry_for(is_listed, &surface->faces[i]);
        if (entry && *entry) continue;
        if (entry) *entry = true;
        const FormatPart part = part_for(surface->palette, &surface->faces[i]);
        const size_t at = find_part(surface, &part);
        if (at < surface->part_count && key_of(&surface->parts[at]) == key_of(&part)) continue;
        if (!CORE_RESERVE(surface->parts, capacity, surface->part_count + 1)) return false;
        memmove(surface->parts + at + 1, surface->parts + at,
                (surface->part_count++ - at) * sizeof part);
        surface->parts[at] = part;
    }
    return true;
}

// The table remembers each number plus 1.
static FormatPart *part_of(const FormatSurface *surface, Table *numbers, const FormatFace *face) {
    uint32_t *entry = entry_for(numbers, face);
    if (entry && *entry) return &surface->parts[*entry - 1];
    const FormatPart own = part_for(surface->palette, face);
    const size_t at = find_part(surface, &own);
    if (entry) *entry = (uint32_t)at + 1;
    return &surface->parts[at];
}

static void sort_into_parts(FormatSurface *surface, Table *numbers) {
    for (uint32_t i = 0; i < surface->face_count; i++)
        part_of(surface, numbers, &surface->faces[i])->count++;
    for (uint32_t i = 0, first = 0; i < surface->part_count; i++) {
        FormatPart *part = &surface->parts[i];
        part->is_new_coat = i == 0 || key_of(part) >> 1 != key_of(part - 1) >> 1;
        part->first = first;
        first += part->count;
        part->count = 0;
    }
    for (uint32_t i = 0; i < surface->face_count; i++) {
        FormatPart *part = part_of(surface, numbers, &surface->faces[i]);
        surface->order[part->first + part->count++] = i;
    }
}

static bool sort(FormatSurface *surface) {
    Table *tables = calloc(2, sizeof *tables);
    surface->order = calloc(surface->face_count, sizeof *surface->order);
    const bool has_memory = tables && surface->order && list_parts(surface, &tables[0]);
    if (has_memory) sort_into_parts(surface, &tables[1]);
    free(tables);
    return has_memory;
}

static void stretch_to(FormatPart *part, FormatPoint point) {
    for (int axis = 0; axis < 3; axis++) {
        if (point.at[axis] < part->low.at[axis]) part->low.at[axis] = point.at[axis];
        if (point.at[axis] > part->high.at[axis]) part->high.at[axis] = point.at[axis];
    }
}

static void measure(FormatSurface *surface) {
    FormatPart *parts = surface->parts, *end = parts + surface->part_count, whole = {0};
    whole.low = whole.high = format_surface_corner(surface, 0, 0);
    for (FormatPart *part = parts; part < end; part++) {
        part->low = part->high = format_surface_corner(surface, part->first, 0);
        for (uint32_t place = part->first; place < part->first + part->count; place++)
            for (int corner = 0; corner < part->corner_count; corner++)
                stretch_to(part, format_surface_corner(surface, place, corner));
        stretch_to(&whole, part->low);
        stretch_to(&whole, part->high);
    }
    const int64_t near = (int64_t)FORMAT_NEAR * MESH_STEPS;
    for (int axis = 0; axis < 3; axis++) {
        if (whole.low.at[axis] >= -near && whole.high.at[axis] <= near) continue;
        int64_t middle = (whole.low.at[axis] + whole.high.at[axis]) / 2 / MESH_STEPS;
        surface->origin.at[axis] = (int32_t)middle;
        for (FormatPart *part = parts; part < end; part++) {
            part->low.at[axis] -= middle * MESH_STEPS;
            part->high.at[axis] -= middle * MESH_STEPS;
        }
    }
}

static void take_notes(const FormatSurface *surface, FormatExportNotes *notes) {
    *notes = (FormatExportNotes){.origin = surface->origin};
    for (uint32_t i = 0; i < surface->part_count; i++) {
        const FormatPart *part = &surface->parts[i];
        notes->material_count += i == 0 || part->coat.material != part[-1].coat.material;
        notes->has_cut_outs |= part->coat.tile.side > 0;
    }
}

bool format_surface_build(FormatSurface *surface, const FormatExport *job, FormatExportNotes *notes,
                          CoreError *error) {
    *surface = (FormatSurface){job->source.palette, .has_fractions = job->is_smooth};
    *notes = (FormatExportNotes){.is_empty = true};
    FormatExport joined = *job;
    joined.source = core_joined_source(&job->source);
    if (!mesh_chunks(surface, &joined, error)) return false;
    if (surface->face_count == 0) return true;
    if (!sort(surface)) return core_fail_out_of_memory(error);
    measure(surface);
    take_notes(surface, notes);
    return true;
}

void format_surface_free(FormatSurface *surface) {
    free(surface->faces);
    free(surface->order);
    free(surface->chunks);
    free(surface->parts);
}

static int steps_to_corner(const MeshFacet *facet, int corner, int axis) {
    const int16_t(*corners)[3] = facet->corners;
    return corner < 3 ? corners[corner][axis]
                      : corners[0][axis] + corners[2][axis] - corners[1][axis];
}

FormatPoint format_surface_corner(const FormatSurface *surface, uint32_t place, int corner) {
    const FormatFace *face = face_at(surface, place);
    FormatPoint point;
    for (int axis = 0; axis < 3; axis++) {
        int64_t cells = (int64_t)surface->chunks[face->chunk].at[axis] - surface->origin.at[axis];
        point.at[axis] = cells * MESH_STEPS + steps_to_corner(&face->facet, corner, axis);
    }
    return point;
}

CoreVec3 format_surface_normal(const FormatSurface *surface, uint32_t place) {
    return normal_of(&face_at(surface, place)->facet);
}

void format_surface_tile_place(const FormatSurface *surface, uint32_t place, int corner,
                               double tile_place[2]) {
    const MeshFacet *facet = &face_at(surface, place)->facet;
    const CoreVec3 normal = normal_of(facet);
    CoreVec3 point;
    for (int axis = 0; axis < 3; axis++) {
        // Just behind the face's middle is inside its cell.
        double inside = -0.1 * normal.at[axis];
        for (int i = 0; i < 3; i++) inside += facet->corners[i][axis] / 3.0;
        point.at[axis] =
            (double)steps_to_corner(facet, corner, axis) / MESH_STEPS - floor(inside / MESH_STEPS);
    }
    static const CoreGeometry block;
    const CoreGeometry *geometry = core_geometry_of(surface->palette, facet->material);
    core_geometry_tile_place(geometry ? geometry : &block, tile_face_of(facet), point, tile_place);
}

bool format_surface_check_floats(const FormatSurface *surface, const FormatPart *part,
                                 const char *kind_of_file, CoreError *error) {
    // Single precision would round corners that lie farther out.
    const int64_t reach = surface->has_fractions ? FORMAT_NEAR : 1 << 24;
    for (int axis = 0; axis < 3; axis++)
        if (part->low.at[axis] < -reach * MESH_STEPS || part->high.at[axis] > reach * MESH_STEPS)
            return core_fail(error,
                             "%s cannot hold this mesh exactly, as it is over %lld cells "
                             "wide: choose a smaller box, or write an .obj",
                             kind_of_file, 2 * (long long)reach - 1);
    return true;
}

bool format_surface_proceed(const FormatSurface *surface, const FormatExport *job, uint32_t place,
                            CoreError *error) {
    return place % (1 << 14) != 0 ||
           format_export_proceed(job, WRITING, (double)place / surface->face_count, error);
}
