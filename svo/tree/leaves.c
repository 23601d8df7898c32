#include "svo/tree/leaves.h"

#include "svo/tree/brick_walk.h"
#include "svo/tree/filter.h"

// Places are in cells of the level of detail, from the cube's origin.
typedef struct {
    const SvoReader *reader;
    const CorePalette *palette;
    int32_t end; // The cube's side.
    SvoCellKind kind;
    SvoLeaves *leaves;
} Walk;

static bool is_only_of_shapes(SvoCellKind kind) {
    return kind == SVO_SCREENING_CELLS || kind == SVO_HALF_FULL_CELLS;
}

bool svo_is_of_kind(const CorePalette *palette, CoreMaterialId id, SvoCellKind kind) {
    const CoreMaterial *material = &palette->materials[id];
    if (kind == SVO_GLOWING_CELLS) return material->glow > 0;
    if (kind == SVO_FILLED_CELLS) return true;
    if (kind == SVO_REFLECTING_CELLS) return material->transparency + material->shine > 0;
    if (material->transparency > 0) return false;
    const CoreGeometry *geometry = core_geometry_of(palette, id);
    if (!geometry) return !is_only_of_shapes(kind);
    if (kind == SVO_HALF_FULL_CELLS && geometry->volume < 0.4f) return false;
    return kind != SVO_OPAQUE_CELLS && core_material_covers(palette, id);
}

static bool is_of_kind(const Walk *walk, CoreMaterialId id) {
    return svo_is_of_kind(walk->palette, id, walk->kind);
}

static inline void note(const Walk *walk, int x, int y, int z, SvoMask cells) {
    const int index = svo_mask_index(x, y, z);
    walk->leaves->of[index] = cells;
    walk->leaves->any |= (uint64_t)(cells != 0) << index;
}

static void fill_box(const Walk *walk, const int32_t low[3], const int32_t high[3]) {
    SvoMask slabs[3][SVO_LEAF_SIDE];
    int first[3], end[3];
    for (int axis = 0; axis < 3; axis++) {
        const int32_t from = core_max(low[axis], 0), to = core_min(high[axis], walk->end);
        if (from >= to) return;
        first[axis] = from >> SVO_LEAF_LEVEL;
        end[axis] = (to + SVO_LEAF_SIDE - 1) >> SVO_LEAF_LEVEL;
        for (int leaf = first[axis]; leaf < end[axis]; leaf++)
            slabs[axis][leaf] =
                svo_mask_before(axis, core_min(to - SVO_LEAF_SIDE * leaf, SVO_LEAF_SIDE)) &
                ~svo_mask_before(axis, core_max(from - SVO_LEAF_SIDE * leaf, 0));
    }
    for (int z = first[2]; z < end[2]; z++)
        for (int y = first[1]; y < end[1]; y++)
            for (int x = first[0]; x < end[0]; x++)
                note(walk, x, y, z, slabs[0][x] & slabs[1][y] & slabs[2][z]);
}

static SvoMask read_leaf(const Walk *walk, SvoRef ref, CoreMaterialId inherited) {
    const SvoLeaf *leaf = svo_reader_record(walk->reader, ref);
    const SvoVariant variant = svo_ref_variant(ref);
    if (walk->kind == SVO_FILLED_CELLS) return svo_leaf_occupied(leaf);
    const bool has_shapes = leaf->others & SVO_SHAPES;
    if (is_only_of_shapes(walk->kind) && !has_shapes) return 0;
    if (walk->kind == SVO_OPAQUE_CELLS || (walk->kind == SVO_BULKY_CELLS && !has_shapes))
        return svo_filter_leaf(&(SvoFilter){.skips_all = true}, walk->palette, leaf, variant,
                               inherited);
    SvoMask cells = 0;
    for (SvoMask rest = svo_leaf_occupied(leaf); rest;) {
        const int first = __builtin_ctzll(rest);
        const SvoMask alike = svo_leaf_cells_like(leaf, variant, first);
        rest &= ~alike;
        if (is_of_kind(walk, svo_leaf_material(leaf, variant, inherited, first))) cells |= alike;
    }
    return cells;
}

static void visit_box(const void *walk, const CoreBox *box, CoreMaterialId material) {
    if (is_of_kind(walk, material)) fill_box(walk, box->low.at, box->high.at);
}

SIMD_INLINE void visit_leaf(const void *walk, SvoRef leaf, CoreCell origin,
                            CoreMaterialId inherited) {
    note(walk, origin.x >> SVO_LEAF_LEVEL, origin.y >> SVO_LEAF_LEVEL, origin.z >> SVO_LEAF_LEVEL,
         read_leaf(walk, leaf, inherited));
}

static void read_brick(const Walk *walk, const SvoPlace *place, int detail,
                       const int32_t corner[3]) {
    if (svo_ref_is_branch(place->ref))
        svo_walk_brick(walk->reader, place->ref, core_cell(corner[0], corner[1], corner[2]),
                       &(CoreBox){.high = core_cell(walk->end, walk->end, walk->end)},
                       (SvoBrickVisitor){visit_box, visit_leaf, walk});
    if (!svo_ref_is_box(place->ref) ||
        !is_of_kind(walk, svo_reader_box_material(walk->reader, place->ref)))
        return;
    const int64_t span = (int64_t)CORE_BLOCK_SIDE << detail, rounding = ((1 << detail) - 1) / 2;
    int32_t ends[2][3];
    for (int axis = 0; axis < 3; axis++)
        for (int end = 0; end < 2; end++) {
            int64_t offset =
                (int64_t)(end ? place->box.high : place->box.low).at[axis] - place->origin.at[axis];
            offset = offset < 0 ? 0 : offset > span ? span : offset;
            ends[end][axis] = corner[axis] + (int32_t)((offset + rounding) >> detail);
        }
    fill_box(walk, ends[0], ends[1]);
}

void svo_read_leaves(SvoReader *reader, CoreCell origin, int detail, int side, SvoCellKind kind,
                     SvoLeaves *leaves) {
    const Walk walk = {reader, reader->tree->source.palette, side * SVO_LEAF_SIDE, kind, leaves};
    *leaves = (SvoLeaves){0};
    int32_t first[3], corner[3];
    for (int axis = 0; axis < 3; axis++)
        first[axis] = -(origin.at[axis] >> detail & (CORE_BLOCK_SIDE - 1));
    const int32_t width = 1 << detail;
    for (corner[2] = first[2]; corner[2] < walk.end; corner[2] += CORE_BLOCK_SIDE)
        for (corner[1] = first[1]; corner[1] < walk.end; corner[1] += CORE_BLOCK_SIDE)
            for (corner[0] = first[0]; corner[0] < walk.end; corner[0] += CORE_BLOCK_SIDE) {
                const CoreCell brick =
                    core_cell(origin.x + corner[0] * width, origin.y + corner[1] * width,
                              origin.z + corner[2] * width);
                if (!core_box_contains(core_box_world(), brick)) continue;
                const SvoPlace place = svo_reader_brick(reader, brick, detail);
                read_brick(&walk, &place, detail, corner);
            }
}

void svo_read_brick(const SvoReader *reader, const SvoPlace *brick, SvoCellKind kind,
                    SvoLeaves *leaves) {
    const Walk walk = {reader, reader->tree->source.palette, CORE_BLOCK_SIDE, kind, leaves};
    *leaves = (SvoLeaves){0};
    read_brick(&walk, brick, brick->level - CORE_BLOCK_LEVEL, (const int32_t[3]){0});
}
