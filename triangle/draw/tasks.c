// The tasks that read the tree for a picture: finding chunks, meshing them, and probing with rays.
#include "core/cells/shape_ray.h"
#include "triangle/cull/outdoors.h"
#include "triangle/draw/frame.h"

#include <stdlib.h>

static int tiles_across(int pixels, int side) { return (pixels + side - 1) / side; }

static bool walk_tile(TriangleFrame *frame, TriangleWorker *worker, const void *context,
                      int index) {
    (void)frame;
    const TriangleSearch *search = context;
    int columns = tiles_across(search->view->width, TRIANGLE_WALK_WIDTH);
    int left = index % columns * TRIANGLE_WALK_WIDTH, top = index / columns * TRIANGLE_WALK_HEIGHT;
    TriangleArea tile = {left, top, core_min(left + TRIANGLE_WALK_WIDTH, search->view->width),
                         core_min(top + TRIANGLE_WALK_HEIGHT, search->view->height)};
    return triangle_walk_tile(search, worker->packer.tracer.reader, tile, &worker->sights);
}

bool triangle_search(TriangleFrame *frame, const TriangleView *view, int glimpse_count,
                     TriangleSights *sights) {
    enum { MOST_SIGHTS = 1 << 18 }; // Meshing so many chunks would take a large part of an hour.
    TriangleRenderer *renderer = frame->renderer;
    TriangleSearch search = {.layout = &frame->layout,
                             .view = view,
                             .coverage = &renderer->coverage,
                             .has_occlusion = !renderer->setup.is_plain,
                             .simd = frame->rays.options.tuning.simd,
                             .glimpses = renderer->lists.glimpses,
                             .glimpse_count = glimpse_count,
                             .is_smooth = renderer->setup.is_smooth,
                             .most_sights = MOST_SIGHTS};
    int tiles = tiles_across(view->width, TRIANGLE_WALK_WIDTH) *
                tiles_across(view->height, TRIANGLE_WALK_HEIGHT);
    bool is_found = triangle_work(frame, walk_tile, &search, tiles);
    for (int thread = 0; thread < frame->stats.threads; thread++) {
        TriangleSights *found = &renderer->workers[thread]->sights;
        if (found->count >= MOST_SIGHTS) {
            frame->stats.over_budget = true;
            is_found = core_fail_as(frame->error, VXK_OVER_BUDGET,
                                    "too many chunks are in view for triangles");
        }
        for (size_t i = 0; i < found->count && is_found; i++)
            is_found =
                triangle_sights_add(sights, found->all[i]) || core_fail_out_of_memory(frame->error);
        found->count = 0;
    }
    triangle_sights_settle(sights);
    return is_found;
}

static bool add_outdoor_parts(TriangleFrame *frame, TriangleWorker *worker, const void *context,
                              int index) {
    (void)frame;
    TriangleSight *sight = &((const TriangleSights *)context)->all[index];
    SvoReader *reader = worker->packer.tracer.reader;
    SvoMask parts = triangle_outdoor_parts(reader, sight->address);
    if (!reader->starved) sight->parts |= parts;
    return true;
}

bool triangle_add_outdoor_parts(TriangleFrame *frame, TriangleSights *sights) {
    return sights->count == 0 ||
           triangle_work(frame, add_outdoor_parts, sights, (int)sights->count);
}

static bool pack_chunk(TriangleFrame *frame, TriangleWorker *worker, const void *context,
                       int index) {
    const TriangleOrder *orders = context;
    worker->packer.looks = frame->renderer->looks;
    worker->packer.clear_bits = frame->renderer->clear_bits;
    worker->packer.options = &frame->rays.options;
    return CORE_SIMD_PICK(frame->rays.options.tuning.simd, triangle_pack_chunk)(
        &worker->packer, &orders[index], &frame->renderer->packs[index]);
}

bool triangle_pack_batch(TriangleFrame *frame, const TriangleOrder *orders, int count) {
    frame->stats.meshes.chunks_meshed += (uint64_t)count;
    for (int i = 0; i < count; i++)
        frame->stats.meshes.parts_meshed +=
            (uint64_t)__builtin_popcountll(orders[i].parts[TRIANGLE_UNLIT]);
    return triangle_work(frame, pack_chunk, orders, count);
}

static bool probe(TriangleFrame *frame, TriangleWorker *worker, const void *context, int index) {
    (void)index;
    RaycastTracer *tracer = &worker->packer.tracer;
    raycast_frame_find_liquid(&frame->rays, tracer);
    const CoreSimd simd = frame->rays.options.tuning.simd;
    CORE_SIMD_PICK(simd, triangle_probe)(&frame->rays, context, tracer, &frame->probe);
    return true;
}

bool triangle_probe(TriangleFrame *frame, const TriangleView *whole) {
    if (!frame->renderer->has_finishes && !whole->is_parallel) return true;
    return triangle_work(frame, probe, whole, 1);
}

typedef struct {
    const TriangleView *view;
    CoreMaterialId *materials;
    int width;
} Starts;

// Air, unless the point is in a piece. As for the raycaster, one in a plane counts as above it.
static CoreMaterialId material_in_shape(const CorePalette *palette, CoreMaterialId id,
                                        CoreVec3 point) {
    const CoreShapeRay ray = {core_vec3_add(point, core_vec3(1e-9, 1e-9, 1e-9)),
                              .face = CORE_NO_FACE};
    CoreShapeHit hit;
    return core_shape_hit(palette, id, &ray, &hit) ? hit.material : CORE_AIR;
}

static bool is_ground(const TriangleFrame *frame, CoreMaterialId id) {
    return id != CORE_AIR && frame->rays.looks[id].transparency == 0 &&
           !core_geometry_of(frame->rays.palette, id);
}

// A smooth surface may cover a point as far out as the centre of the next cell, and a ray from
// under it would see through the ground. Gives `own` if no opaque cell is so near.
static CoreMaterialId ground_round(const TriangleFrame *frame, SvoReader *reader,
                                   RaycastOrigin start, CoreMaterialId own) {
    const int detail = frame->layout.detail.finest;
    for (int corner = 0; corner < 8; corner++) {
        CoreCell cell = start.cell;
        for (int axis = 0; axis < 3; axis++)
            cell.at[axis] +=
                (int32_t)floor(start.fraction[axis] + ((corner >> axis & 1) - 0.5) * (1 << detail));
        const CoreMaterialId id = svo_reader_cell(reader, cell, detail);
        if (is_ground(frame, id)) return id;
    }
    return own;
}

static CoreMaterialId start_of_ray(const TriangleFrame *frame, SvoReader *reader,
                                   const TriangleView *view, int x, int y) {
    const RaycastOrigin start =
        view->is_parallel ? triangle_ray_start(view, x, y) : frame->rays.eye;
    const CoreMaterialId id = svo_reader_cell(reader, start.cell, frame->layout.detail.finest);
    const CoreVec3 point = core_vec3(start.fraction[0], start.fraction[1], start.fraction[2]);
    const CoreMaterialId own = core_geometry_of(frame->rays.palette, id)
                                   ? material_in_shape(frame->rays.palette, id, point)
                                   : id;
    if (frame->rays.eye_liquid && !own) return frame->rays.eye_liquid; // It is beside a shape.
    // Only a parallel view cuts through the ground. An eye must be able to come close to it.
    const bool may_be_covered = view->is_parallel && frame->renderer->setup.is_smooth;
    return may_be_covered && !is_ground(frame, own) ? ground_round(frame, reader, start, own) : own;
}

static bool find_row_of_starts(TriangleFrame *frame, TriangleWorker *worker, const void *context,
                               int y) {
    const Starts *starts = context;
    for (int x = 0; x < starts->width; x++)
        starts->materials[(size_t)y * (size_t)starts->width + (size_t)x] =
            start_of_ray(frame, worker->packer.tracer.reader, starts->view, x, y);
    return true;
}

bool triangle_find_starts(TriangleFrame *frame, const TriangleView *view) {
    int width = view->is_parallel ? view->width : 1, height = view->is_parallel ? view->height : 1;
    Starts starts = {view, calloc((size_t)width * (size_t)height, sizeof(CoreMaterialId)), width};
    if (!starts.materials) return core_fail_out_of_memory(frame->error);
    bool is_found = triangle_work(frame, find_row_of_starts, &starts, height);
    triangle_texture_fill(&frame->renderer->textures.starts, TRIANGLE_MATERIALS, width, height,
                          starts.materials, width);
    free(starts.materials);
    return is_found;
}
