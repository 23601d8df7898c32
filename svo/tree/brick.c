#include "svo/tree/brick.h"

#include "core/simd/simd.h"

// A leaf's cells, sorted by material.
typedef struct {
    CoreMaterialId materials[SVO_LEAF_CELLS];
    SvoMask cells[SVO_LEAF_CELLS];
    int count;
} Sorted;

// What a parent needs to know of a child.
typedef struct {
    uint64_t slices; // Bit 16 a + i is set if it has a cell at i along axis a of the brick.
    SvoRef ref;
    int volume;              // Of the box round its cells.
    CoreMaterialId material; // Air unless all of its cells are alike.
    bool fills_box, is_opaque;
} Packed;

typedef struct {
    SvoPools *pools;
    SvoSpares *spares;
    const CorePalette *palette;
    const CoreBlock *block;
    bool ran_out;
} Packer;

// Two rows of four cells along x, which lie two apart along z.
typedef CoreMaterialId RowPair __attribute__((vector_size(16)));
typedef uint64_t WordPair __attribute__((vector_size(16)));

static RowPair read_rows(const CoreMaterialId *corner, int y, int z) {
    uint64_t near, far;
    memcpy(&near, corner + core_block_index(0, y, z), sizeof near);
    memcpy(&far, corner + core_block_index(0, y, z + 2), sizeof far);
    return (RowPair)(WordPair){near, far};
}

static SvoMask cells_of_material(const CoreMaterialId *corner, CoreMaterialId material) {
    const RowPair bit_of_x = {1, 2, 4, 8, 1, 2, 4, 8};
    SvoMask cells = 0;
    SIMD_UNROLL
    for (int z = 0; z < 2; z++) {
        RowPair bits = {0};
        SIMD_UNROLL
        for (int y = 0; y < SVO_LEAF_SIDE; y++)
            bits |= (RowPair)(read_rows(corner, y, z) == material) & bit_of_x << 4 * y;
        WordPair slices = (WordPair)bits;
        slices |= slices >> 32;
        slices = (slices | slices >> 16) & 0xffff;
        cells |= (slices[0] | slices[1] << 32) << 16 * z;
    }
    return cells;
}

static void sort_leaf(const CoreBlock *block, CoreCell origin, Sorted *sorted) {
    const CoreMaterialId *corner = &block->cells[core_block_index(origin.x, origin.y, origin.z)];
    sorted->count = 0;
    for (SvoMask rest = UINT64_MAX; rest;) {
        int first = __builtin_ctzll(rest);
        CoreMaterialId material = corner[core_block_index(first & 3, first >> 2 & 3, first >> 4)];
        SvoMask cells = cells_of_material(corner, material);
        rest &= ~cells;
        sorted->materials[sorted->count] = material;
        sorted->cells[sorted->count] = cells;
        sorted->count += material != CORE_AIR;
    }
}

static int first_slice(const Packed *packed, int axis) {
    return __builtin_ctz((uint16_t)(packed->slices >> CORE_BLOCK_SIDE * axis));
}

static int end_slice(const Packed *packed, int axis) {
    return 32 - __builtin_clz((uint16_t)(packed->slices >> CORE_BLOCK_SIDE * axis));
}

static bool is_plain_box(const Packed *packed) {
    return packed->material != CORE_AIR && packed->fills_box;
}

// A leaf before it is known to need a record.
typedef struct {
    Sorted sorted;
    SvoMask occupied, opaque; // The second has only cubes.
    SvoMask shaped, opaque_shapes;
} LeafDraft;

typedef struct {
    LeafDraft leaves[SVO_BRICK_LEAVES];
} BrickDraft;

static int leaf_index(CoreCell origin) { return svo_mask_index_of(origin, SVO_LEAF_LEVEL); }

static void draft_leaves(const Packer *packer, BrickDraft *draft) {
    for (int index = 0; index < SVO_BRICK_LEAVES; index++) {
        LeafDraft *leaf = &draft->leaves[index];
        sort_leaf(packer->block, svo_leaf_origin(core_cell(0, 0, 0), index), &leaf->sorted);
        leaf->occupied = leaf->opaque = leaf->shaped = 0;
        for (int slot = 0; slot < leaf->sorted.count; slot++) {
            leaf->occupied |= leaf->sorted.cells[slot];
            const CoreMaterialId material = leaf->sorted.materials[slot];
            if (core_geometry_of(packer->palette, material))
                leaf->shaped |= leaf->sorted.cells[slot];
            if (core_palette_get(packer->palette, material)->transparency == 0)
                leaf->opaque |= leaf->sorted.cells[slot];
        }
        leaf->opaque_shapes = leaf->opaque & leaf->shaped;
        leaf->opaque &= ~leaf->shaped;
    }
}

// Beyond the brick lies air, for all we know: its neighbour may be drawn at another level.
static void find_faces(const BrickDraft *draft, CoreCell origin, SvoLeaf *record) {
    const LeafDraft *leaf = &draft->leaves[leaf_index(origin)];
    // A ray that has come into one of a leaf's shapes goes through the rest of it cell by cell.
    const SvoMask own = leaf->opaque | leaf->opaque_shapes;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int stride = 1 << 2 * axis;
        bool is_first = origin.at[axis] == 0;
        bool is_last = origin.at[axis] == CORE_BLOCK_SIDE - SVO_LEAF_SIDE;
        SvoMask above = svo_mask_slide(own, is_last ? 0 : leaf[stride].opaque, axis, 1);
        SvoMask below = svo_mask_slide(is_first ? 0 : leaf[-stride].opaque, own, axis, 3);
        record->faces[axis] =
            (uint8_t)svo_mask_face_layers(leaf->occupied & ~above, leaf->occupied & ~below, axis);
    }
}

static SvoRef allocate(Packer *packer, SvoVariant variant) {
    SvoRef ref = svo_pools_allocate(packer->pools, packer->spares, variant);
    packer->ran_out |= ref == SVO_EMPTY;
    return ref;
}

static void describe_leaf(const LeafDraft *leaf, CoreCell origin, Packed *packed) {
    *packed = (Packed){0};
    if (!leaf->occupied) return;
    uint64_t slices = 0;
    SvoMask box = UINT64_MAX;
    int volume = 1;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        unsigned own = svo_mask_slices(leaf->occupied, axis);
        int first = __builtin_ctz(own), end = 32 - __builtin_clz(own);
        slices |= (uint64_t)own << (origin.at[axis] + CORE_BLOCK_SIDE * axis);
        box &= svo_mask_before(axis, end) & ~svo_mask_before(axis, first);
        volume *= end - first;
    }
    *packed = (Packed){.slices = slices,
                       .volume = volume,
                       .material = leaf->sorted.count == 1 ? leaf->sorted.materials[0] : CORE_AIR,
                       .fills_box = leaf->occupied == box && !leaf->shaped,
                       .is_opaque = leaf->opaque == leaf->occupied};
}

static SvoRef store_leaf(Packer *packer, const BrickDraft *draft, CoreCell origin,
                         CoreMaterialId inherited) {
    const LeafDraft *leaf = &draft->leaves[leaf_index(origin)];
    const Sorted *sorted = &leaf->sorted;
    bool inherits = sorted->count == 1 && sorted->materials[0] == inherited;
    SvoRef ref = allocate(packer, inherits ? SVO_LEAF_INHERITING : svo_leaf_variant(sorted->count));
    if (ref == SVO_EMPTY) return ref;
    SvoLeaf *record = svo_pools_record(packer->pools, ref);
    memcpy(record->occupied, &leaf->occupied, sizeof leaf->occupied);
    record->others =
        ((leaf->opaque | leaf->opaque_shapes) != leaf->occupied ? SVO_CLEAR_CELLS : 0) |
        (leaf->shaped ? SVO_SHAPES : 0);
    find_faces(draft, origin, record);
    if (!inherits) svo_leaf_pack(record, sorted->materials, sorted->cells, sorted->count);
    return ref;
}

static void describe_parent(const Packed children[8], Packed *parent) {
    *parent = (Packed){.volume = 1, .fills_box = true, .is_opaque = true};
    int filled = 0;
    for (const Packed *child = children; child < children + 8; child++) {
        if (!child->slices) continue;
        bool alike = !parent->slices || parent->material == child->material;
        parent->material = alike ? child->material : CORE_AIR;
        parent->slices |= child->slices;
        parent->is_opaque &= child->is_opaque;
        filled += child->fills_box ? child->volume : 0;
    }
    if (!parent->slices) return;
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        parent->volume *= end_slice(parent, axis) - first_slice(parent, axis);
    parent->fills_box = filled == parent->volume;
}

// The material that the most leaves would otherwise have to name.
static CoreMaterialId best_to_inherit(const Packed children[8]) {
    CoreMaterialId voters[8], best = CORE_AIR;
    for (int child = 0; child < 8; child++)
        voters[child] = children[child].fills_box ? CORE_AIR : children[child].material;
    int best_votes = 0;
    for (int candidate = 0; candidate < 8; candidate++) {
        CoreMaterialId material = children[candidate].material;
        if (material == CORE_AIR || material == best) continue;
        int votes = 0;
        SIMD_UNROLL
        for (int child = 0; child < 8; child++) votes += voters[child] == material;
        if (votes <= best_votes) continue;
        best = material;
        best_votes = votes;
    }
    return best;
}

static void adopt(SvoBranch *branch, int child, CoreCell origin, const Packed *packed) {
    atomic_init(&branch->children[child], packed->ref);
    branch->present |= (uint8_t)(1U << child);
    branch->filled |= (uint8_t)((packed->fills_box && packed->is_opaque) << child);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        branch->low[axis][child] = (uint8_t)(first_slice(packed, axis) - origin.at[axis]);
        branch->high[axis][child] = (uint8_t)(end_slice(packed, axis) - origin.at[axis]);
    }
}

// The parent gets no reference yet if it is empty or a plain box. `draft` is NULL unless the
// children are leaves.
SIMD_INLINE void pack_children(Packer *packer, const BrickDraft *draft, CoreCell origin,
                               Packed children[8], Packed *parent) {
    describe_parent(children, parent);
    if (!parent->slices || is_plain_box(parent)) return;
    parent->ref = allocate(packer, SVO_BRANCH);
    if (parent->ref == SVO_EMPTY) {
        for (int child = 0; child < 8; child++)
            svo_pools_release(packer->pools, packer->spares, children[child].ref);
        return;
    }
    SvoBranch *branch = svo_pools_record(packer->pools, parent->ref);
    if (draft) branch->material = best_to_inherit(children);
    for (int child = 0; child < 8; child++) {
        Packed *packed = &children[child];
        if (!packed->slices) continue;
        if (is_plain_box(packed))
            packed->ref = svo_ref(SVO_SOLID, packed->material);
        else if (draft)
            packed->ref =
                store_leaf(packer, draft, svo_child_origin(origin, SVO_LEAF_LEVEL + 1, child),
                           branch->material);
        adopt(branch, child, origin, packed);
    }
}

static void pack_brick(Packer *packer, const BrickDraft *draft, Packed *brick) {
    Packed octants[8], leaves[8];
    for (int octant = 0; octant < 8; octant++) {
        CoreCell origin = svo_child_origin(core_cell(0, 0, 0), CORE_BLOCK_LEVEL, octant);
        for (int child = 0; child < 8; child++) {
            CoreCell corner = svo_child_origin(origin, SVO_LEAF_LEVEL + 1, child);
            describe_leaf(&draft->leaves[leaf_index(corner)], corner, &leaves[child]);
        }
        pack_children(packer, draft, origin, leaves, &octants[octant]);
    }
    pack_children(packer, NULL, core_cell(0, 0, 0), octants, brick);
}

static SvoRef store_box(Packer *packer, const Packed *packed, SvoBrickAddress address) {
    SvoRef ref = allocate(packer, SVO_BOX);
    if (ref == SVO_EMPTY) return ref;
    SvoBox *record = svo_pools_record(packer->pools, ref);
    record->material = packed->material;
    for (int axis = 0; axis < 3; axis++) {
        int32_t start = address.origin.at[axis];
        record->box.low.at[axis] = start + (first_slice(packed, axis) << address.detail);
        record->box.high.at[axis] = start + (end_slice(packed, axis) << address.detail);
    }
    return ref;
}

SvoRef svo_brick_pack(SvoPools *pools, SvoSpares *spares, const CorePalette *palette,
                      const CoreBlock *block, SvoBrickAddress address) {
    Packer packer = {.pools = pools, .spares = spares, .palette = palette, .block = block};
    BrickDraft draft;
    draft_leaves(&packer, &draft);
    Packed brick;
    pack_brick(&packer, &draft, &brick);
    if (is_plain_box(&brick)) brick.ref = store_box(&packer, &brick, address);
    if (!packer.ran_out) return brick.ref;
    svo_pools_release(pools, spares, brick.ref);
    return SVO_PENDING;
}
