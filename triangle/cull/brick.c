#include "triangle/cull/brick.h"

typedef struct {
    const SvoReader *reader;
    TriangleCellKind kind;
    TriangleBrickBits *bits;
} Reading;

static bool is_wanted(const Reading *reading, CoreMaterialId id) {
    const CoreMaterial *material = &reading->reader->tree->source.palette->materials[id];
    if (reading->kind == TRIANGLE_FILLED_CELLS) return true;
    return reading->kind == TRIANGLE_OPAQUE_CELLS ? material->transparency == 0
                                                  : material->transparency + material->shine > 0;
}

// The cells from `low` up to `high` along an axis, that lie in the leaf at this place.
static inline SvoMask span_in_leaf(int axis, int low, int high, int place) {
    return svo_mask_before(axis, core_clamp(high - SVO_LEAF_SIDE * place, 0, SVO_LEAF_SIDE)) &
           ~svo_mask_before(axis, core_clamp(low - SVO_LEAF_SIDE * place, 0, SVO_LEAF_SIDE));
}

static inline void set_box(TriangleBrickBits *bits, CoreCell low, CoreCell high) {
    for (int z = low.z >> SVO_LEAF_LEVEL; SVO_LEAF_SIDE * z < high.z; z++)
        for (int y = low.y >> SVO_LEAF_LEVEL; SVO_LEAF_SIDE * y < high.y; y++) {
            SvoMask rows = span_in_leaf(2, low.z, high.z, z) & span_in_leaf(1, low.y, high.y, y);
            for (int x = low.x >> SVO_LEAF_LEVEL; SVO_LEAF_SIDE * x < high.x; x++)
                bits->leaves[svo_mask_index(x, y, z)] = rows & span_in_leaf(0, low.x, high.x, x);
        }
}

static SvoMask wanted_in_leaf(const Reading *reading, SvoRef ref, CoreMaterialId inherited) {
    const SvoLeaf *leaf = svo_reader_record(reading->reader, ref);
    SvoMask rest = svo_leaf_occupied(leaf), wanted = 0;
    if (reading->kind == TRIANGLE_FILLED_CELLS ||
        (reading->kind == TRIANGLE_OPAQUE_CELLS && !leaf->has_transparent))
        return rest;
    while (rest) {
        int sample = __builtin_ctzll(rest);
        SvoMask alike = svo_leaf_cells_like(leaf, svo_ref_variant(ref), sample);
        if (is_wanted(reading, svo_leaf_material(leaf, svo_ref_variant(ref), inherited, sample)))
            wanted |= alike;
        rest &= ~alike;
    }
    return wanted;
}

// The origin counts cells from the brick's.
static void read_branch(const Reading *reading, SvoRef ref, int x, int y, int z, int level) {
    const SvoBranch *branch = svo_reader_record(reading->reader, ref);
    for (unsigned rest = branch->present; rest; rest &= rest - 1) {
        int child = __builtin_ctz(rest);
        SvoRef inner = svo_branch_child(branch, child);
        CoreCell origin = svo_child_origin(core_cell(x, y, z), level, child);
        if (svo_ref_is_leaf(inner)) {
            reading->bits->leaves[svo_mask_index_of(origin, SVO_LEAF_LEVEL)] =
                wanted_in_leaf(reading, inner, branch->material);
        } else if (svo_ref_variant(inner) == SVO_BRANCH) {
            read_branch(reading, inner, origin.x, origin.y, origin.z, level - 1);
        } else if (svo_ref_is_box(inner) &&
                   is_wanted(reading, svo_reader_box_material(reading->reader, inner))) {
            const uint8_t(*low)[8] = branch->low, (*high)[8] = branch->high;
            set_box(reading->bits,
                    core_cell(x + low[0][child], y + low[1][child], z + low[2][child]),
                    core_cell(x + high[0][child], y + high[1][child], z + high[2][child]));
        }
    }
}

void triangle_read_brick(const SvoReader *reader, const SvoPlace *brick, TriangleCellKind kind,
                         TriangleBrickBits *bits) {
    const Reading reading = {reader, kind, bits};
    *bits = (TriangleBrickBits){0};
    if (svo_ref_variant(brick->ref) == SVO_BRANCH)
        read_branch(&reading, brick->ref, 0, 0, 0, CORE_BLOCK_LEVEL);
    if (!svo_ref_is_box(brick->ref) ||
        !is_wanted(&reading, svo_reader_box_material(reader, brick->ref)))
        return;
    CoreBox box = core_box_intersect(brick->box, core_box_cube(brick->origin, brick->level));
    if (core_box_is_empty(box)) return;
    const int detail = brick->level - CORE_BLOCK_LEVEL;
    box = core_box_align(box, detail);
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] = (box.low.at[axis] - brick->origin.at[axis]) >> detail;
        box.high.at[axis] = (box.high.at[axis] - brick->origin.at[axis]) >> detail;
    }
    set_box(bits, box.low, box.high);
}

void triangle_cut_brick(TriangleBrickBits *bits, int axis, int first, int end) {
    for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++)
        bits->leaves[leaf] &= span_in_leaf(axis, first, end, leaf >> 2 * axis & 3);
}

void triangle_erode_brick(TriangleBrickBits *bits) {
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++) {
            bool is_last = (leaf >> 2 * axis & 3) == 3;
            SvoMask next = is_last ? 0 : bits->leaves[leaf + (1 << 2 * axis)];
            bits->leaves[leaf] &= svo_mask_slide(bits->leaves[leaf], next, axis, 1);
        }
}

CoreBox triangle_brick_bounds(const TriangleBrickBits *bits) {
    SvoMask by_place[3][4] = {{0}};
    for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++)
        for (int axis = 0; axis < 3; axis++)
            by_place[axis][leaf >> 2 * axis & 3] |= bits->leaves[leaf];
    CoreBox box = {0};
    for (int axis = 0; axis < 3; axis++) {
        unsigned used = 0;
        for (int at = 0; at < CORE_BLOCK_SIDE; at++)
            used |= (unsigned)((by_place[axis][at / 4] & svo_mask_slice(axis, at % 4)) != 0) << at;
        if (!used) break;
        box.low.at[axis] = __builtin_ctz(used);
        box.high.at[axis] = 32 - __builtin_clz(used);
    }
    return box;
}
