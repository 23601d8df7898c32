// A tile's rays against a leaf, one layer of faces after another: see leaf.h.
#include "raycast/trace/few_shapes.h"
#include "raycast/trace/layer_cover.h"
#include "raycast/trace/leaf.h"

// A leaf that covers this many blocks is judged block by block first.
enum { LARGE_BLOCKS = 16 };
enum { LAYERS = 3 * 8 };

// A leaf's layers of faces, as seen from the eye. Layer 8 a + i is layer i of axis a.
typedef struct {
    Floats8 planes[3];
    RaycastSlices slices;
    unsigned visible;
    float start[3]; // Where a coordinate of raycast_look_up is at the eye.
    int32_t error;
    int32_t fixed_point;
} Layers;

SIMD_INLINE void find_layers(const RaycastTileWalk *walk, const RaycastLeaf *leaf, Layers *layers) {
    raycast_slice_leaf(leaf->cells, &layers->slices);
    unsigned visible = 0;
    int32_t cells_away = 0;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int32_t corner = leaf->origin.at[axis] - walk->eye.cell.at[axis];
        Floats8 planes = raycast_plane_distance8((RAYCAST_LAYER_PLANES << leaf->detail) + corner,
                                                 floats8(walk->eye.fraction[axis]));
        layers->planes[axis] = planes;
        // A face that looks up the axis is seen only if its plane is below the eye.
        visible |= (leaf->faces[axis] & (ints8_sign_bits((Ints8)planes) ^ 0xf0)) << 8 * axis;
        cells_away = core_max(cells_away, corner ^ corner >> 31);
    }
    const int32_t error = raycast_error_bound(cells_away >> leaf->detail);
    const float offset = raycast_fixed_point_offset(error, leaf->detail);
    const int far_corner = 3;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        layers->start[axis] = layers->planes[axis][far_corner] + offset;
    layers->visible = visible;
    layers->error = error;
    layers->fixed_point = raycast_fixed_point_halves(leaf->detail);
}

// One layer, ready for many vectors.
typedef struct {
    size_t axis, u_axis, v_axis;
    Floats plane, u_start, v_start;
    Ints fixed_point;
    uint32_t slice;
} Layer;

SIMD_INLINE Layer layer_at(const Layers *layers, unsigned index) {
    const size_t axis = index / 8, u_axis = axis == 0, v_axis = 2 - axis / 2;
    return (Layer){axis,
                   u_axis,
                   v_axis,
                   floats(layers->planes[axis][index % 8]),
                   floats(layers->start[u_axis]),
                   floats(layers->start[v_axis]),
                   ints(layers->fixed_point),
                   layers->slices.of[axis][index % 8]};
}

typedef struct {
    RaycastTrial trial;
    const RaycastRays *rays;
} Attempt;

SIMD_INLINE void start_attempt(const RaycastBeam *beam, size_t vector, Ints entering,
                               Attempt *attempt) {
    raycast_start_trial(vector, entering, &attempt->trial);
    attempt->rays = &beam->rays[vector];
}

SIMD_INLINE void try_layer(const Layer *layer, Attempt *attempt) {
    const RaycastRays *rays = attempt->rays;
    const Floats time = layer->plane * rays->inverse[layer->axis];
    raycast_try_crossing(
        &attempt->trial, layer->axis, time,
        floats_roughly_subtract_product(layer->u_start, time, rays->direction[layer->u_axis]),
        floats_roughly_subtract_product(layer->v_start, time, rays->direction[layer->v_axis]),
        layer->slice, layer->fixed_point);
}

// False if the leaf needs no more: it is empty to these rays, or the eye is in one of its cells.
SIMD_INLINE bool open_leaf(RaycastTileWalk *walk, const RaycastSight *parent,
                           const RaycastNode *node, uint64_t blocks, SvoMask left_out,
                           RaycastLeaf *leaf, Layers *layers) {
    raycast_open_leaf(&walk->descent, node, parent->children.fine->material, leaf);
    raycast_leave_out_shapes(leaf, left_out);
    if (!leaf->cells) return false;
    const CoreCell eye = walk->eye.cell, origin = leaf->origin;
    const uint32_t apart = (uint32_t)((eye.x ^ origin.x) | (eye.y ^ origin.y) | (eye.z ^ origin.z));
    if (apart >> leaf->detail < SVO_LEAF_SIDE &&
        leaf->cells >> svo_mask_index_of(eye, leaf->detail) & 1) {
        const CoreBox own_cell = {.high = {{1, 1, 1}}};
        raycast_tile_visit_box(walk, &own_cell, leaf->detail, blocks);
        return false;
    }
    find_layers(walk, leaf, layers);
    return true;
}

// Starts an attempt for each vector that may enter the box. Listing them first spares a branch on
// each, which would be unpredictable.
SIMD_INLINE Attempt *list_entering(const RaycastBeam *beam, const RaycastEyeBox *box,
                                   uint64_t blocks, bool is_beside_eye, Attempt *end) {
    RAYCAST_EACH_BLOCK (block, blocks) {
        SIMD_UNROLL
        for (size_t part = 0; part < RAYCAST_BLOCK_VECTORS; part++) {
            const size_t vector = RAYCAST_BLOCK_VECTORS * block + part;
            const RaycastSlabs slabs = raycast_eye_slabs(box, &beam->rays[vector], is_beside_eye);
            const Ints entering = raycast_may_enter(&slabs) & beam->rays[vector].key;
            start_attempt(beam, vector, entering, end);
            end += ints_sign_bits(entering) != 0;
        }
    }
    return end;
}

SIMD_INLINE void visit_small_leaf(RaycastTileWalk *walk, const RaycastSight *parent, int index,
                                  const RaycastNode *node, uint64_t blocks, SvoMask left_out) {
    RaycastBeam *beam = walk->beam;
    const RaycastEyeBox box = raycast_box_in_sight(parent, index);
    Attempt attempts[LARGE_BLOCKS * RAYCAST_BLOCK_VECTORS];
    const Attempt *end = box.is_beside_eye ? list_entering(beam, &box, blocks, true, attempts)
                                           : list_entering(beam, &box, blocks, false, attempts);
    RaycastLeaf leaf;
    Layers layers;
    if (end == attempts || !open_leaf(walk, parent, node, blocks, left_out, &leaf, &layers)) return;
    raycast_add_cost(beam, blocks, RAYCAST_LEAF_COST);
    for (unsigned rest = layers.visible; rest; rest &= rest - 1) {
        const Layer layer = layer_at(&layers, (unsigned)__builtin_ctz(rest));
        for (Attempt *attempt = attempts; attempt != end; attempt++) try_layer(&layer, attempt);
    }
    uint64_t finished = 0;
    for (const Attempt *attempt = attempts; attempt != end; attempt++) {
        raycast_end_trial(beam, &leaf, layers.error, &attempt->trial);
        finished |= raycast_bit_if_finished(beam, attempt->trial.vector / RAYCAST_BLOCK_VECTORS);
    }
    walk->unfinished &= ~finished;
}

SIMD_INLINE RaycastLayerCover cover_of(const RaycastTileWalk *walk, const RaycastLeaf *leaf,
                                       const Layers *layers, unsigned index, uint64_t blocks) {
    const int axis = (int)index / 8, layer = (int)index % 8;
    const float per_cell = 1 / (float)(1 << leaf->detail);
    const uint32_t *slices = layers->slices.of[axis];
    const uint32_t in_front = layer % 4 == 3 ? 0 : slices[layer + 1];
    const int origin_layer = 7;
    const RaycastFaceLayer faces = {
        .axis = axis,
        .plane = layers->planes[axis][layer] * per_cell,
        .eye = {-layers->planes[raycast_u_axis(axis)][origin_layer] * per_cell,
                -layers->planes[raycast_v_axis(axis)][origin_layer] * per_cell},
        .solid = slices[layer] >> 4,
        .exposed = (slices[layer] & ~in_front) >> 4,
    };
    return raycast_cover_layer(&walk->slopes, &faces, blocks);
}

// The least key is the hit, whatever the order of the layers. Earlier hits lie before them all.
SIMD_INLINE void hit_whole_blocks(RaycastBeam *beam, const Layer *layer, int detail,
                                  uint64_t blocks) {
    RAYCAST_EACH_VECTOR (vector, blocks) {
        RaycastRays *rays = &beam->rays[vector];
        const Ints before = rays->key;
        rays->key = ints_min_unsigned(
            before, raycast_keys(layer->plane * rays->inverse[layer->axis], (int)layer->axis));
        raycast_note_detail(beam, vector, before, detail);
    }
}

static __attribute__((noinline)) void visit_large_leaf(RaycastTileWalk *walk,
                                                       const RaycastSight *parent,
                                                       const RaycastNode *node, uint64_t blocks,
                                                       SvoMask left_out) {
    RaycastBeam *beam = walk->beam;
    RaycastLeaf leaf;
    Layers layers;
    if (!open_leaf(walk, parent, node, blocks, left_out, &leaf, &layers)) return;
    if (blocks & ~walk->has_slopes) raycast_bound_slopes(walk, blocks);
    RaycastLayerCover covers[LAYERS], all = {0};
    unsigned partly = 0, wholly = 0; // Layers.
    for (unsigned rest = layers.visible; rest; rest &= rest - 1) {
        const unsigned index = (unsigned)__builtin_ctz(rest);
        covers[index] = cover_of(walk, &leaf, &layers, index, blocks);
        all.partly |= covers[index].partly;
        all.wholly |= covers[index].wholly;
        partly |= (unsigned)(covers[index].partly != 0) << index;
        wholly |= (unsigned)(covers[index].wholly != 0) << index;
    }
    raycast_add_cost(beam, all.partly, RAYCAST_LEAF_COST);
    raycast_add_cost(beam, all.wholly & ~all.partly, 1);

    Attempt attempts[RAYCAST_VECTORS];
    RAYCAST_EACH_VECTOR (vector, all.partly)
        start_attempt(beam, (size_t)vector, beam->rays[vector].key, &attempts[vector]);
    for (; partly; partly &= partly - 1) {
        const unsigned index = (unsigned)__builtin_ctz(partly);
        const Layer layer = layer_at(&layers, index);
        RAYCAST_EACH_VECTOR (vector, covers[index].partly) try_layer(&layer, &attempts[vector]);
    }
    RAYCAST_EACH_VECTOR (vector, all.partly)
        raycast_end_trial(beam, &leaf, layers.error, &attempts[vector].trial);
    for (; wholly; wholly &= wholly - 1) {
        const unsigned index = (unsigned)__builtin_ctz(wholly);
        const Layer layer = layer_at(&layers, index);
        hit_whole_blocks(beam, &layer, leaf.detail, covers[index].wholly);
    }
    uint64_t finished = 0;
    RAYCAST_EACH_BLOCK (block, all.partly | all.wholly)
        finished |= raycast_bit_if_finished(beam, block);
    walk->unfinished &= ~finished;
}

SIMD_INLINE void visit_leaf(RaycastTileWalk *walk, const RaycastSight *parent, int index,
                            const RaycastNode *node, uint64_t blocks, SvoMask left_out) {
    if (__builtin_popcountll(blocks) >= LARGE_BLOCKS)
        visit_large_leaf(walk, parent, node, blocks, left_out);
    else
        visit_small_leaf(walk, parent, index, node, blocks, left_out);
}

static void meet_few_shapes(RaycastTileWalk *walk, const RaycastNode *node,
                            const RaycastFewShapes *shapes, uint64_t blocks) {
    Floats8 low[3], high[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = raycast_plane_distance8(shapes->low[axis], floats8(walk->eye.fraction[axis]));
        high[axis] = raycast_plane_distance8(shapes->high[axis], floats8(walk->eye.fraction[axis]));
    }
    RaycastOutlines outlines;
    RaycastCover cover;
    raycast_outline(&walk->projection, low, high, raycast_farthest(walk, node) * 0x1p-18f,
                    shapes->present, &outlines);
    raycast_cover_blocks(&walk->projection, &outlines, &cover);
    walk->unfinished &=
        ~raycast_meet_few_shapes(&walk->descent, shapes, &cover, blocks, walk->beam);
}

static __attribute__((noinline)) void visit_shaped_leaf(RaycastTileWalk *walk,
                                                        const RaycastSight *parent, int index,
                                                        const RaycastNode *node, uint64_t blocks) {
    RaycastFewShapes few;
    if (raycast_list_few_shapes(&walk->descent, node, parent->children.fine->material, &few)) {
        if (few.has_cubes) visit_leaf(walk, parent, index, node, blocks, few.cells);
        meet_few_shapes(walk, node, &few, blocks);
        return;
    }
    RaycastLanes searching;
    searching.blocks = blocks;
    RAYCAST_EACH_VECTOR (vector, blocks)
        searching.of[vector] = (SimdLaneBits)ints_sign_bits(walk->beam->rays[vector].key);
    visit_leaf(walk, parent, index, node, blocks, 0);
    walk->unfinished |= raycast_meet_shapes(&walk->descent, node, parent->children.fine->material,
                                            &searching, walk->beam);
}

void raycast_tile_visit_leaf(RaycastTileWalk *walk, const RaycastSight *parent, int index,
                             uint64_t blocks) {
    RaycastNode node;
    raycast_place_child(&parent->node, parent->children.fine, index, &node);
    __builtin_prefetch(svo_reader_record(walk->descent.tracer->reader, node.ref));
    if (raycast_leaf_has_shapes(&walk->descent, node.ref))
        visit_shaped_leaf(walk, parent, index, &node, blocks);
    else
        visit_leaf(walk, parent, index, &node, blocks, 0);
}
