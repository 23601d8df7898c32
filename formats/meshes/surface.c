#include "formats/meshes/surface.h"

#include "core/base/list.h"
#include "formats/common/census.h"
#include "mesh/greedy.h"

#include <stdlib.h>

enum { LIKELY_MOST_FACES_PER_CELL = 8 }; // A lone cell has 6 quads, or 8 facets.
static const FormatStretch MESHING = {0, 0.7}, WRITING = {0.7, 0.3};

typedef struct {
    MeshSmoother *smoother;
    MeshFacets facets;
    MeshQuads quads;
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

static bool mesh_chunk(void *context, const MeshChunk *chunk, int thread) {
    const Builder *builder = context;
    Mesher *mesher = &builder->meshers[thread];
    if (!builder->job->is_smooth) return mesh_greedy(chunk, (MeshMerging){0}, &mesher->quads);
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

static bool add_chunk(void *context, const MeshChunk *chunk, int thread, CoreError *error) {
    Builder *builder = context;
    const FormatExport *job = builder->job;
    const Mesher *mesher = &builder->meshers[thread];
    FormatSurface *surface = builder->surface;
    uint32_t count = job->is_smooth ? mesher->facets.count : mesher->quads.count;
    if (count == 0) return true;
    if (count > face_limit(job) - surface->face_count) return fail_at_limit(job, error);
    if (!make_room(builder, surface->face_count + count)) return core_fail_out_of_memory(error);
    for (uint32_t i = 0; i < count; i++)
        surface->faces[surface->face_count++] = (FormatFace){
            job->is_smooth ? mesher->facets.facets[i] : facet_of_quad(mesher->quads.quads[i]),
            surface->chunk_count};
    surface->chunks[surface->chunk_count++] = chunk->address.origin;
    return true;
}

// Out of memory, it counts none, and the export itself says so.
static uint32_t count_faces(void *context, const MeshChunk *chunk, int thread) {
    const Builder *builder = context;
    Mesher *mesher = &builder->meshers[thread];
    if (!builder->job->is_smooth)
        return mesh_greedy(chunk, (MeshMerging){0}, &mesher->quads) ? mesher->quads.count : 0;
    return has_smoother(mesher, builder->job) ? mesh_count_facets(mesher->smoother, chunk) : 0;
}

// For a chunk that was read without its border: all but the quads that another chunk may hide.
static uint32_t count_inner_quads(void *context, const MeshChunk *chunk, int thread) {
    const Builder *builder = context;
    uint32_t count = count_faces(context, chunk, thread), inner = 0;
    const MeshQuad *quads = builder->meshers[thread].quads.quads;
    int hidden_planes[MESH_FACES];
    for (int face = 0; face < MESH_FACES; face++) {
        int axis = face / 2, plane = face & 1 ? MESH_CHUNK_SIDE - 1 : 0;
        int32_t beyond = chunk->address.origin.at[axis] + (face & 1 ? plane + 1 : -1);
        CoreBox box = builder->job->box;
        hidden_planes[face] = beyond >= box.low.at[axis] && beyond < box.high.at[axis] ? plane : -1;
    }
    for (uint32_t i = 0; i < count; i++) {
        int face = mesh_quad_face(quads[i]);
        inner += mesh_quad_cell(quads[i]).at[face / 2] != hidden_planes[face];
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
        rough.least_in = count_inner_quads;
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
    }
    free(builder.meshers);
    return is_meshed;
}

// `places` is zeroed room for a number for each material.
static void sort_by_material(FormatSurface *surface, uint32_t *places, uint32_t material_count) {
    for (uint32_t i = 0; i < surface->face_count; i++) places[surface->faces[i].facet.material]++;
    for (uint32_t id = 0, first = 0; id < material_count; id++) {
        FormatPart part = {.material = (CoreMaterialId)id, .first = first, .count = places[id]};
        if (part.count) surface->parts[surface->part_count++] = part;
        places[id] = first;
        first += part.count;
    }
    for (uint32_t i = 0; i < surface->face_count; i++)
        surface->order[places[surface->faces[i].facet.material]++] = i;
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
            for (int corner = 0; corner < 3; corner++)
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

bool format_surface_build(FormatSurface *surface, const FormatExport *job, FormatExportNotes *notes,
                          CoreError *error) {
    *surface = (FormatSurface){.corner_count = job->is_smooth ? 3 : 4};
    *notes = (FormatExportNotes){.is_empty = true};
    if (!mesh_chunks(surface, job, error)) return false;
    if (surface->face_count == 0) return true;
    uint32_t material_count = job->source.palette->count;
    uint32_t *places = calloc(material_count, sizeof *places);
    surface->order = calloc(surface->face_count, sizeof *surface->order);
    surface->parts = calloc(material_count, sizeof *surface->parts);
    bool has_memory = places && surface->order && surface->parts;
    if (has_memory) {
        sort_by_material(surface, places, material_count);
        measure(surface);
    }
    free(places);
    *notes = (FormatExportNotes){.origin = surface->origin, .material_count = surface->part_count};
    return has_memory || core_fail_out_of_memory(error);
}

void format_surface_free(FormatSurface *surface) {
    free(surface->faces);
    free(surface->order);
    free(surface->chunks);
    free(surface->parts);
}

FormatPoint format_surface_corner(const FormatSurface *surface, uint32_t place, int corner) {
    const FormatFace *face = &surface->faces[surface->order[place]];
    const int16_t(*corners)[3] = face->facet.corners;
    FormatPoint point;
    for (int axis = 0; axis < 3; axis++) {
        int64_t cells = (int64_t)surface->chunks[face->chunk].at[axis] - surface->origin.at[axis];
        int steps = corner < 3 ? corners[corner][axis]
                               : corners[0][axis] + corners[2][axis] - corners[1][axis];
        point.at[axis] = cells * MESH_STEPS + steps;
    }
    return point;
}

CoreVec3 format_surface_normal(const FormatSurface *surface, uint32_t place) {
    const MeshFacet *facet = &surface->faces[surface->order[place]].facet;
    CoreVec3 sides[2];
    for (int side = 0; side < 2; side++)
        for (int axis = 0; axis < 3; axis++)
            sides[side].at[axis] = facet->corners[side + 1][axis] - facet->corners[0][axis];
    return core_vec3_normalize(core_vec3_cross(sides[0], sides[1]));
}

bool format_surface_proceed(const FormatSurface *surface, const FormatExport *job, uint32_t place,
                            CoreError *error) {
    return place % (1 << 14) != 0 ||
           format_export_proceed(job, WRITING, (double)place / surface->face_count, error);
}
