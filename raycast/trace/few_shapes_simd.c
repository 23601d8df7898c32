#include "raycast/trace/few_shapes.h"

#include "raycast/trace/crossings.h"
#include "raycast/trace/in_cell.h"
#include "raycast/trace/piece.h"
#include "raycast/trace/slab.h"

#include <stdlib.h>

bool raycast_list_few_shapes(const RaycastDescent *descent, const RaycastNode *node,
                             CoreMaterialId inherited, RaycastFewShapes *shapes) {
    const RaycastQuery *query = descent->query;
    if (query->is_mirrored || query->distance > RAYCAST_FAR_DISTANCE) return false;
    const SvoReader *reader = descent->tracer->reader;
    const SvoLeaf *record = svo_reader_record(reader, node->ref);
    const CorePalette *palette = reader->tree->source.palette;
    SvoLeafPart parts[SVO_LEAF_CELLS];
    uint8_t indices[RAYCAST_FEW_SHAPES];
    uint64_t packed = 0; // A byte for each cell's index.
    int count = 0;
    shapes->cells = 0;
    shapes->has_cubes = false;
    for (int i = svo_leaf_parts(record, svo_ref_variant(node->ref), inherited, parts); i-- > 0;) {
        if (!raycast_may_stop_in(record, &query->filter, palette, parts[i].material)) continue;
        if (!palette->variants[parts[i].material].geometry) {
            shapes->has_cubes = true;
            continue;
        }
        if (count + __builtin_popcountll(parts[i].cells) > RAYCAST_FEW_SHAPES) return false;
        shapes->cells |= parts[i].cells;
        for (SvoMask rest = parts[i].cells; rest; rest &= rest - 1) {
            packed |= (uint64_t)__builtin_ctzll(rest) << 8 * count;
            shapes->ids[count++] = parts[i].material;
        }
    }
    shapes->present = (1U << count) - 1;
    memcpy(indices, &packed, sizeof indices);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        shapes->low[axis] = (ints8_load_bytes(indices) >> 2 * axis & 3) +
                            (node->origin.at[axis] - descent->anchor.at[axis]);
        shapes->high[axis] = shapes->low[axis] + 1;
    }
    return true;
}

// Every step of a ray leads to a cell of a higher rank.
static int32_t rank_of(const RaycastFewShapes *shapes, int index, const RaycastBeam *beam) {
    int32_t rank = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t low = shapes->low[axis][index];
        rank += !beam->is_parallel ? abs(low) : signbit(beam->pinhole.forward[axis]) ? -low : low;
    }
    return rank;
}

static int first_of(const RaycastFewShapes *shapes, unsigned some, const RaycastBeam *beam) {
    int first = __builtin_ctz(some);
    while ((some &= some - 1))
        if (rank_of(shapes, __builtin_ctz(some), beam) < rank_of(shapes, first, beam))
            first = __builtin_ctz(some);
    return first;
}

// A cell's planes, from the origins of a vector of rays.
typedef struct {
    Floats low[3], high[3];
} Planes;

SIMD_INLINE Planes planes_of(CoreCell cell, const RaycastOrigins *origins) {
    Planes planes;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const Uints steps = (uint32_t)cell.at[axis] - (Uints)origins->cell[axis];
        planes.low[axis] = raycast_plane_distance((Ints)steps, origins->fraction[axis]);
        planes.high[axis] = raycast_plane_distance((Ints)(steps + 1), origins->fraction[axis]);
    }
    return planes;
}

// Gives the lanes that enter the cell before their hits so far.
SIMD_INLINE Ints enter_cell(const Planes *planes, const RaycastRays *rays, Ints hits,
                            RaycastInCell *visit) {
    const RaycastSlabs slabs = raycast_slabs(planes->low, planes->high, rays->inverse);
    Ints enter = ints(RAYCAST_INSIDE), leave = ints(INT32_MAX);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        enter = ints_max(enter, raycast_keys(slabs.enter[axis], axis));
        leave = ints_min(leave, raycast_keys(slabs.leave[axis], axis));
        visit->corner[axis] = planes->low[axis];
    }
    visit->enter = enter;
    visit->leave = leave;
    visit->keys = ints(-1);
    visit->pieces = ints(0);
    visit->rays = rays;
    return ints_less(enter, ints_min(leave, ints_min_unsigned(hits, ints(INT32_MAX))));
}

// Takes as many of the blocks as fit.
SIMD_INLINE void fill_batch(const RaycastBeam *beam, const RaycastRays *parallel, CoreCell cell,
                            uint64_t *blocks, RaycastCellBatch *batch, int *vectors) {
    Planes planes;
    if (!parallel) {
        const RaycastOrigins eye = raycast_beam_origins(beam, 0);
        planes = planes_of(cell, &eye);
    }
    size_t count = 0;
    uint64_t rest = *blocks, live = 0;
    for (; rest && count + RAYCAST_BLOCK_VECTORS <= RAYCAST_CELL_BATCH; rest &= rest - 1) {
        SIMD_UNROLL
        for (int part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
            const int vector = vectors[count] =
                RAYCAST_BLOCK_VECTORS * __builtin_ctzll(rest) + part;
            if (parallel) planes = planes_of(cell, &beam->origins[vector]);
            const Ints lanes = batch->lanes[count] =
                enter_cell(&planes, parallel ? parallel : &beam->rays[vector],
                           beam->rays[vector].key, &batch->visits[count]);
            live |= (uint64_t)(ints_sign_bits(lanes) != 0) << count++;
        }
    }
    batch->live = live;
    *blocks = rest;
}

static uint64_t meet_cell(const RaycastDescent *descent, CoreCell cell, CoreMaterialId id,
                          const RaycastRays *parallel, uint64_t blocks, RaycastBeam *beam) {
    const CorePalette *palette = descent->tracer->reader->tree->source.palette;
    const unsigned grazes = raycast_shape_is_fine(palette, id) ? ~0U : 0;
    uint64_t finished = 0;
    raycast_add_cost(beam, blocks, 1);
    while (blocks) {
        RaycastCellBatch batch;
        int vectors[RAYCAST_CELL_BATCH] = {0};
        if (parallel)
            fill_batch(beam, parallel, cell, &blocks, &batch, vectors);
        else
            fill_batch(beam, NULL, cell, &blocks, &batch, vectors);
        if (!batch.live) continue;
        raycast_batch_meets_pieces(palette, &descent->query->filter, id, &batch);
        RAYCAST_EACH_PLACE(i, batch.live) {
            const int vector = vectors[i];
            const Ints keys = batch.visits[i].keys; // Their signs say which have missed.
            beam->rays[vector].key = ints_select(keys, beam->rays[vector].key, keys);
            beam->pieces[vector] |= batch.visits[i].pieces;
            beam->grazed[vector] |= (SimdLaneBits)(ints_sign_bits(batch.lanes[i]) & grazes);
            raycast_note_detail(beam, vector, ~keys, 0);
            finished |= raycast_bit_if_finished(beam, (size_t)raycast_block_of(vector));
        }
    }
    return finished;
}

uint64_t raycast_meet_few_shapes(const RaycastDescent *descent, const RaycastFewShapes *shapes,
                                 const RaycastCover *cover, uint64_t blocks, RaycastBeam *beam) {
    RaycastRays parallel;
    if (beam->is_parallel) raycast_aim_alike(beam->pinhole.forward, &parallel);
    uint64_t finished = 0;
    for (unsigned rest = shapes->present & raycast_covering(cover, blocks); rest;) {
        const int index = first_of(shapes, rest, beam);
        rest ^= 1U << index;
        const CoreCell cell =
            core_cell_add(descent->anchor, core_cell(shapes->low[0][index], shapes->low[1][index],
                                                     shapes->low[2][index]));
        finished |=
            meet_cell(descent, cell, shapes->ids[index], beam->is_parallel ? &parallel : NULL,
                      raycast_covered_by(cover, index) & blocks, beam);
    }
    return finished;
}
