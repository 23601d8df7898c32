#include "triangle/cull/walk.h"

#include "triangle/cull/occluders.h"
#include "triangle/cull/sieve.h"

#define ROUNDING_PIXELS (1.0 / 32) // More than the rasteriser can move an edge.
#define WIDE_CELL_TEXELS 4.0       // Of a shadow map. Wider cells have too many for the sieve.

typedef struct {
    const TriangleSearch *search;
    SvoReader *reader;
    TriangleArea tile;
    TriangleSights *sights;
    TriangleSight chunk; // The one that the walk is in. Above chunks, its detail is -1.
    bool is_full;
} Walk;

// The coarsest cells that may be drawn in a node.
static int detail_within(const Walk *walk, const SvoPlace *place) {
    if (walk->chunk.address.detail >= 0) return walk->chunk.address.detail;
    if (!raycast_has_coarse(&walk->search->layout->detail)) return 0;
    return core_min(place->level - MESH_CHUNK_LEVEL, CORE_MAX_DETAIL);
}

// Of all that may be drawn for the cells in a box. A smooth surface strays up to half a cell from
// the cells' own, and walls at seams farther.
static bool outline_round(const Walk *walk, CoreBox box, int detail, TriangleOutline *outline) {
    const TriangleSearch *search = walk->search;
    TrianglePadding padding = {search->is_smooth ? 1 << detail : 0,
                               search->has_occlusion ? ROUNDING_PIXELS : 1};
    return triangle_outline(search->view, core_box_align(box, detail), padding, walk->tile,
                            outline);
}

static bool shows(const Walk *walk, const SvoPlace *place) {
    TriangleOutline outline;
    return outline_round(walk, place->box, detail_within(walk, place), &outline) &&
           triangle_coverage_any_open(walk->search->coverage, &outline);
}

// A face reflects if it looks the mirror's way from less than a cell off its plane: see lies_on in
// shaders/finish.glsl. A smooth one may be of any cell beside that, and so may a shape's.
static void glimpse_mirror(const Walk *walk, const SvoPlace *brick, TriangleGlimpse *glimpse) {
    const TriangleMirror mirror = glimpse->mirror;
    const int detail = walk->chunk.address.detail, cell = 1 << detail;
    const int32_t ahead = (walk->search->is_smooth ? 2 * cell : cell - 1) +
                          walk->reader->tree->source.palette->has_shapes;
    const int32_t behind = ahead + cell;
    const int64_t plane = (int64_t)mirror.plane - brick->origin.at[mirror.axis];
    const int64_t first = (plane - (mirror.side > 0 ? behind : ahead)) >> detail;
    const int64_t end = (plane + (mirror.side > 0 ? ahead : behind) + cell - 1) >> detail;
    if (first >= CORE_BLOCK_SIDE || end <= 0) return;
    TriangleBrickBits reflecting;
    triangle_read_brick(walk->reader, brick, SVO_REFLECTING_CELLS, &reflecting);
    triangle_cut_brick(&reflecting, mirror.axis, (int)first, (int)end);
    CoreBox box = triangle_box_in_world(triangle_brick_bounds(&reflecting), brick->origin, detail);
    TriangleOutline outline;
    if (!core_box_is_empty(box) && outline_round(walk, box, detail, &outline))
        triangle_coverage_adopt(&glimpse->pixels, walk->search->coverage, &outline);
}

static void close_boxes(const Walk *walk, const SvoPlace *brick, const TriangleBrickBits *opaque) {
    const double cell = 1 << walk->chunk.address.detail;
    const TrianglePadding padding = {walk->search->is_smooth ? -cell / 2 : 0, -ROUNDING_PIXELS};
    TriangleOccluders occluders;
    triangle_find_occluders(brick, opaque, &occluders);
    for (int i = 0; i < occluders.count; i++) {
        TriangleOutline outline;
        if (triangle_outline(walk->search->view, occluders.boxes[i], padding, walk->tile,
                             &outline) &&
            outline.is_ahead)
            triangle_coverage_set(walk->search->coverage, &outline, false);
    }
}

static TriangleSieve sieve_of(const Walk *walk, const SvoPlace *brick,
                              const TriangleBrickBits *cells) {
    const TriangleView *view = walk->search->view;
    return (TriangleSieve){view, cells, triangle_from_eye(view, brick->origin),
                           1 << walk->chunk.address.detail, ROUNDING_PIXELS};
}

// A brick's box is often much larger than its cells. A smooth surface strays too far to tell.
static bool may_be_met(const Walk *walk, const SvoPlace *brick, const TriangleOutline *outline) {
    const TriangleSearch *search = walk->search;
    if (search->is_smooth || svo_ref_is_box(brick->ref)) return true;
    TriangleBrickBits filled;
    triangle_read_brick(walk->reader, brick, SVO_FILLED_CELLS, &filled);
    TriangleSieve sieve = sieve_of(walk, brick, &filled);
    return CORE_SIMD_PICK(search->simd, triangle_sieve_may_meet)(&sieve, outline, search->coverage);
}

static void close_cells(const Walk *walk, const SvoPlace *brick, const TriangleOutline *outline,
                        TriangleBrickBits *opaque) {
    const TriangleSearch *search = walk->search;
    TriangleSieve sieve = sieve_of(walk, brick, opaque);
    // What lies behind such cells, from the sun, is soon closed by boxes.
    if (search->view->is_sun && sieve.cell > WIDE_CELL_TEXELS * search->view->pixel_size) return;
    if (search->is_smooth) {
        triangle_erode_brick(opaque);
        for (int axis = 0; axis < 3; axis++) sieve.corner.at[axis] += sieve.cell / 2;
    }
    CORE_SIMD_PICK(search->simd, triangle_sieve_close)(&sieve, outline, search->coverage);
}

// Boxes close most pixels at little cost, and leave few for the sieve.
static void visit_brick(Walk *walk, const SvoPlace *brick) {
    const SvoMask part = (SvoMask)1 << svo_mask_index_of(brick->origin, brick->level);
    TriangleOutline outline;
    if (!outline_round(walk, brick->box, walk->chunk.address.detail, &outline) ||
        !may_be_met(walk, brick, &outline))
        return;
    walk->chunk.parts |= part;
    for (int i = 0; i < walk->search->glimpse_count; i++)
        glimpse_mirror(walk, brick, &walk->search->glimpses[i]);
    TriangleBrickBits opaque;
    triangle_read_brick(walk->reader, brick, SVO_OPAQUE_CELLS, &opaque);
    close_boxes(walk, brick, &opaque);
    if (!svo_ref_is_box(brick->ref)) close_cells(walk, brick, &outline, &opaque);
}

// The child to start from: see raycast_front_to_back.
static int nearest_child(const TriangleView *view, CoreCell middle) {
    CoreVec3 towards = view->is_parallel ? view->forward : triangle_from_eye(view, middle);
    return (towards.x < 0) | (towards.y < 0) << 1 | (towards.z < 0) << 2;
}

static void visit(Walk *walk, const SvoPlace *place);

// `lazy` is NULL within a solid box, all of whose parts are that box again.
static void visit_child(Walk *walk, const SvoPlace *parent, SvoLazy *lazy, int index) {
    SvoPlace child = {parent->ref, svo_child_origin(parent->origin, parent->level, index),
                      parent->level - 1, parent->box};
    bool is_in_chunk = walk->chunk.address.detail >= 0;
    if (lazy)
        child.box =
            svo_branch_box(&lazy->branch, index, parent->origin, svo_unit_level(parent->level, 0));
    CoreBox cube = core_box_cube(child.origin, child.level);
    child.box = core_box_intersect(child.box, cube);
    if (core_box_is_empty(child.box) ||
        (!is_in_chunk &&
         !triangle_layout_reaches(walk->search->layout, child.origin, child.level)) ||
        !shows(walk, &child))
        return;
    if (lazy) {
        int detail = walk->chunk.address.detail;
        svo_reader_touch(walk->reader, lazy, index);
        child.ref = svo_branch_child(&lazy->branch, index);
        if (svo_ref_variant(child.ref) == SVO_PENDING)
            child.ref = svo_reader_build(walk->reader, lazy, index, child.origin, child.level,
                                         detail > 0 && child.level == detail + CORE_BLOCK_LEVEL);
        if (svo_ref_variant(child.ref) == SVO_BOX)
            child.box = ((const SvoBox *)svo_reader_record(walk->reader, child.ref))->box;
    }
    if (svo_ref_variant(child.ref) != SVO_EMPTY) visit(walk, &child);
}

static void visit_children(Walk *walk, const SvoPlace *place, SvoLazy *lazy) {
    int nearest =
        nearest_child(walk->search->view, svo_child_origin(place->origin, place->level, 7));
    for (int order = 0; order < 8 && !walk->reader->starved && !walk->is_full; order++)
        if (!lazy || lazy->branch.present >> (order ^ nearest) & 1)
            visit_child(walk, place, lazy, order ^ nearest);
}

static void descend(Walk *walk, const SvoPlace *place) {
    int detail = walk->chunk.address.detail;
    SvoLazy *lazy = NULL;
    if (svo_ref_is_lazy(place->ref))
        lazy = detail > 0 && place->level == detail + CORE_BLOCK_LEVEL + 1
                   ? svo_coarse_part(&walk->reader->tree->pools, place->ref)
                   : svo_reader_record(walk->reader, place->ref);
    visit_children(walk, place, lazy);
}

static void visit_chunk(Walk *walk, const SvoPlace *place) {
    const TriangleView *view = walk->search->view;
    CoreVec3 middle = triangle_from_anchor(view, svo_child_origin(place->origin, place->level, 7));
    walk->chunk =
        (TriangleSight){.address = {place->origin, place->level - MESH_CHUNK_LEVEL},
                        .parts = walk->search->has_occlusion ? 0 : MESH_ALL_PARTS,
                        .order = core_vec3_dot(middle, view->is_parallel ? view->forward : middle)};
    if (walk->search->has_occlusion) descend(walk, place);
    if (walk->chunk.parts)
        walk->is_full = walk->sights->count >= walk->search->most_sights ||
                        !triangle_sights_add(walk->sights, walk->chunk);
    walk->chunk.address.detail = -1;
}

static void visit(Walk *walk, const SvoPlace *place) {
    int detail = walk->chunk.address.detail;
    if (detail >= 0 && place->level == detail + CORE_BLOCK_LEVEL)
        visit_brick(walk, place);
    else if (detail < 0 &&
             triangle_layout_suffices(walk->search->layout, place->origin, place->level))
        visit_chunk(walk, place);
    else
        descend(walk, place);
}

bool triangle_walk_tile(const TriangleSearch *search, SvoReader *reader, TriangleArea tile,
                        TriangleSights *sights) {
    Walk walk = {search, reader, tile, sights, .chunk.address.detail = -1};
    SvoPlace root = {.origin = svo_root_origin(), .level = CORE_WORLD_LEVEL};
    if (triangle_coverage_any_open(search->coverage, &(TriangleOutline){.area = tile}))
        visit_children(&walk, &root, &reader->tree->root);
    return !walk.is_full;
}
