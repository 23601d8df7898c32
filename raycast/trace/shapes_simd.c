// Each step is a long chain of arithmetic that ends in a branch. So a batch of vectors takes it
// together, and they are listed in place of branching, which lets their chains overlap.
#include "raycast/trace/shapes.h"

#include "raycast/trace/crossings.h"
#include "raycast/trace/in_cell.h"
#include "raycast/trace/piece.h"

enum { BATCH = 192 / SIMD_LANES }; // Their walkers stay in the nearest cache.

SvoMask raycast_filter_shaped_leaf(const RaycastDescent *descent, SvoRef leaf,
                                   CoreMaterialId inherited) {
    const SvoReader *reader = descent->tracer->reader;
    const SvoLeaf *record = svo_reader_record(reader, leaf);
    const SvoFilter *filter = &descent->query->filter;
    const CorePalette *palette = reader->tree->source.palette;
    SvoMask cells = svo_leaf_occupied(record);
    if (!(record->others & SVO_CLEAR_CELLS) || (!filter->skips_all && !filter->skipped))
        return cells;
    SvoLeafPart parts[SVO_LEAF_CELLS];
    for (int i = svo_leaf_parts(record, svo_ref_variant(leaf), inherited, parts); i-- > 0;) {
        const CoreGeometry *geometry = palette->variants[parts[i].material].geometry;
        if (!svo_filter_stops_at(filter, palette, parts[i].material) &&
            !(geometry && geometry->has_own_materials))
            cells &= ~parts[i].cells;
    }
    return cells;
}

// A leaf as one query sees it.
typedef struct {
    const CorePalette *palette;
    const SvoFilter *filter;
    CoreCell origin;
    bool is_far;
    SvoMask cubes, shapes;
    SvoMask fine;  // Of those: see raycast_shape_is_fine.
    SvoMask ahead; // The cells from which a ray may yet come to a cube or a shape.
    SvoLeafPart parts[SVO_LEAF_CELLS]; // Of the shapes.
} Leaf;

// A bit for each axis that some of the rays may go up, and for each that some may go down.
typedef struct {
    unsigned up, down;
} Headings;

static Headings headings_along(const float direction[3]) {
    Headings headings = {0};
    for (int axis = 0; axis < 3; axis++)
        *(signbit(direction[axis]) ? &headings.down : &headings.up) |= 1U << axis;
    return headings;
}

static Headings headings_from(CoreCell eye, CoreCell leaf) {
    Headings headings = {0};
    for (int axis = 0; axis < 3; axis++) {
        headings.up |= (unsigned)(eye.at[axis] < leaf.at[axis] + SVO_LEAF_SIDE) << axis;
        headings.down |= (unsigned)(eye.at[axis] >= leaf.at[axis]) << axis;
    }
    return headings;
}

static SvoMask cells_ahead(SvoMask cells, Headings headings) {
    SIMD_UNROLL
    for (int index = 0; index < 3 * 2; index++) {
        const int axis = index / 2, step = 1 + index % 2;
        const SvoMask below = svo_mask_slide(cells, 0, axis, step),
                      above = svo_mask_slide(0, cells, axis, SVO_LEAF_SIDE - step);
        cells |= (headings.up >> axis & 1 ? below : 0) | (headings.down >> axis & 1 ? above : 0);
    }
    return cells;
}

static void open_leaf(const RaycastDescent *descent, const RaycastNode *node,
                      CoreMaterialId inherited, Headings headings, Leaf *leaf) {
    const SvoReader *reader = descent->tracer->reader;
    const SvoLeaf *record = svo_reader_record(reader, node->ref);
    const CorePalette *palette = leaf->palette = reader->tree->source.palette;
    leaf->filter = &descent->query->filter;
    leaf->origin = node->origin;
    leaf->is_far = descent->query->distance > RAYCAST_FAR_DISTANCE;
    leaf->cubes = leaf->shapes = leaf->fine = 0;
    int part_count = 0;
    const int count = svo_leaf_parts(record, svo_ref_variant(node->ref), inherited, leaf->parts);
    for (int i = 0; i < count; i++) {
        const SvoLeafPart part = leaf->parts[i];
        const CoreGeometry *geometry = palette->variants[part.material].geometry;
        if (!raycast_may_stop_in(record, leaf->filter, palette, part.material)) continue;
        *(geometry ? &leaf->shapes : &leaf->cubes) |= part.cells;
        if (!geometry) continue;
        leaf->parts[part_count++] = part;
        if (raycast_shape_is_fine(palette, part.material)) leaf->fine |= part.cells;
    }
    leaf->ahead = cells_ahead(leaf->cubes | leaf->shapes, headings);
}

// All ones where the mask has the cell. `from_top` is 63 less its index.
SIMD_INLINE Ints has_cell(SvoMask cells, Ints from_top) {
    return (ints_bit_from_top((uint32_t)(cells >> 32), from_top) |
            ints_bit_from_top((uint32_t)cells, from_top ^ 32)) >>
           31;
}

// A vector of rays on their way through the leaf.
typedef struct {
    RaycastInCell visit;
    Ints steps[3]; // Each ray's cell, from its origin's,
    Ints from_top; // and in the leaf, as has_cell takes it.
    Ints shaped;   // The lanes that are in a shape's cell.
    Ints going;    // Those that are still in the leaf, and may yet hit something there.
    const RaycastOrigins *origins;
    unsigned grazed;
    int vector;
} Walker;

typedef struct {
    Walker *at[BATCH];
    size_t count;
} Walkers;

SIMD_INLINE void list_if(Walkers *list, Walker *walker, Ints lanes) {
    list->at[list->count] = walker;
    list->count += ints_sign_bits(lanes) != 0;
}

// Gives the lanes that are in the leaf.
SIMD_INLINE Ints locate(const Leaf *leaf, Walker *walker) {
    Ints own[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        own[axis] = (Ints)((Uints)walker->origins->cell[axis] + (Uints)walker->steps[axis] -
                           (uint32_t)leaf->origin.at[axis]);
    walker->from_top = ~((own[0] & 3) | (own[1] & 3) << 2 | (own[2] & 3) << 4) & 63;
    return ints_equal((own[0] | own[1] | own[2]) & ~3, ints(0));
}

// For lanes whose keys are those at which they enter one of the leaf's cells.
SIMD_INLINE void start(const Leaf *leaf, const RaycastRays *rays, const RaycastOrigins *origins,
                       Ints keys, Ints lanes, Walker *walker) {
    walker->visit.rays = rays;
    walker->visit.enter = keys & lanes;
    walker->visit.pieces = ints(0);
    walker->origins = origins;
    walker->grazed = 0;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        walker->steps[axis] =
            raycast_cell_after(rays, origins->fraction[axis], keys & lanes, axis, leaf->is_far);
    locate(leaf, walker);
    walker->going = walker->shaped = lanes & has_cell(leaf->shapes, walker->from_top);
    walker->visit.keys = keys | walker->shaped;
}

SIMD_INLINE void meet_parts(const Leaf *leaf, Walker *walker) {
    for (unsigned rest = ints_sign_bits(walker->shaped); rest;) {
        const SvoMask cell = (SvoMask)1 << (63 - walker->from_top[__builtin_ctz(rest)]);
        const SvoLeafPart *part = leaf->parts;
        while (!(part->cells & cell)) part++;
        const Ints alike = walker->shaped & has_cell(part->cells, walker->from_top);
        const unsigned lanes = ints_sign_bits(alike);
        walker->grazed |= leaf->fine & cell ? lanes : 0;
        rest &= ~lanes;
        raycast_meet_pieces(leaf->palette, leaf->filter, part->material, alike, &walker->visit);
    }
    walker->going &= walker->visit.keys >> 31;
}

SIMD_INLINE void step(const Leaf *leaf, Walker *walker) {
    RaycastInCell *visit = &walker->visit;
    raycast_leave_cell(visit, walker->steps);
    const Ints going = walker->going & locate(leaf, walker);
    const Ints on_cube = going & has_cell(leaf->cubes, walker->from_top);
    visit->keys = ints_select(on_cube, visit->enter, visit->keys);
    walker->going = going & ~on_cube & has_cell(leaf->ahead, walker->from_top);
    walker->shaped = going & has_cell(leaf->shapes, walker->from_top);
}

// One copy of the loop, for beams and for single rays.
__attribute__((noinline)) static void follow(const Leaf *leaf, Walker *walkers, size_t count) {
    Walkers going, others;
    for (going.count = 0; going.count < count; going.count++)
        going.at[going.count] = &walkers[going.count];
    while (going.count) {
        others.count = 0;
        for (size_t i = 0; i < going.count; i++) {
            raycast_measure_cell(going.at[i]->origins->fraction, going.at[i]->steps,
                                 &going.at[i]->visit);
            list_if(&others, going.at[i], going.at[i]->shaped);
        }
        for (size_t i = 0; i < others.count; i++) meet_parts(leaf, others.at[i]);
        others.count = 0;
        for (size_t i = 0; i < going.count; i++) list_if(&others, going.at[i], going.at[i]->going);
        going.count = 0;
        for (size_t i = 0; i < others.count; i++) {
            step(leaf, others.at[i]);
            list_if(&going, others.at[i], others.at[i]->going);
        }
    }
}

SIMD_INLINE Ints keys_found(const Walker *walker) {
    return ints_select(walker->visit.keys, ints(RAYCAST_NO_HIT), walker->visit.keys);
}

// Gives the blocks in which some ray is searching.
static uint64_t follow_batch(const Leaf *leaf, Walker *walkers, size_t count, RaycastBeam *beam) {
    follow(leaf, walkers, count);
    uint64_t searching = 0;
    for (const Walker *walker = walkers; walker < walkers + count; walker++) {
        const int vector = walker->vector;
        beam->rays[vector].key = keys_found(walker);
        beam->pieces[vector] |= walker->visit.pieces;
        beam->grazed[vector] |= (SimdLaneBits)walker->grazed;
        searching |= (uint64_t)(ints_sign_bits(walker->visit.keys) != 0)
                     << raycast_block_of(vector);
    }
    return searching;
}

uint64_t raycast_meet_shapes(const RaycastDescent *descent, const RaycastNode *node,
                             CoreMaterialId inherited, const RaycastLanes *searched,
                             RaycastBeam *beam) {
    uint8_t stopped[RAYCAST_VECTORS] = {0};
    size_t count = 0;
    RAYCAST_EACH_VECTOR (vector, searched->blocks) {
        stopped[count] = (uint8_t)vector;
        count += (searched->of[vector] & ~ints_sign_bits(beam->rays[vector].key)) != 0;
    }
    if (count == 0) return 0;
    const bool is_parallel = beam->is_parallel;
    Leaf leaf;
    open_leaf(descent, node, inherited,
              is_parallel ? headings_along(beam->pinhole.forward)
                          : headings_from(beam->pinhole.eye.cell, node->origin),
              &leaf);
    if (!leaf.shapes) return 0;
    RaycastRays parallel; // A beam to the sun has no directions in its vectors.
    RaycastOrigins eye;
    if (is_parallel)
        raycast_aim_alike(beam->pinhole.forward, &parallel);
    else
        eye = raycast_beam_origins(beam, 0);
    uint64_t searching = 0;
    for (size_t next = 0; next < count;) {
        Walker walkers[BATCH];
        size_t started = 0;
        for (const size_t end = next + BATCH; next < count && next < end; next++) {
            const int vector = walkers[started].vector = stopped[next];
            const RaycastRays *rays = &beam->rays[vector];
            start(&leaf, is_parallel ? &parallel : rays,
                  is_parallel ? &beam->origins[vector] : &eye, rays->key,
                  ints_from_lane_bits(searched->of[vector]) & ~(rays->key >> 31),
                  &walkers[started]);
            started += ints_sign_bits(walkers[started].shaped) != 0;
        }
        searching |= follow_batch(&leaf, walkers, started, beam);
    }
    return searching;
}

void raycast_ray_meets_shapes(const RaycastDescent *descent, const RaycastNode *node,
                              CoreMaterialId inherited, const RaycastRay *ray, RaycastRayHit *hit) {
    Leaf leaf;
    open_leaf(descent, node, inherited, headings_along(ray->direction), &leaf);
    RaycastRays rays;
    RaycastOrigins origins;
    raycast_aim_alike(ray->direction, &rays);
    for (int axis = 0; axis < 3; axis++) {
        origins.cell[axis] = ints(ray->origin.cell.at[axis]);
        origins.fraction[axis] = floats(ray->origin.fraction[axis]);
    }
    Walker walker;
    start(&leaf, &rays, &origins, ints(hit->key), ints_from_lane_bits(1), &walker);
    if (!ints_sign_bits(walker.shaped)) return;
    follow(&leaf, &walker, 1);
    hit->key = keys_found(&walker)[0];
    hit->piece = walker.visit.pieces[0];
    hit->has_grazed |= walker.grazed & 1;
}
