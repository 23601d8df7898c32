#include "svo/tree/node.h"

bool svo_branch_set_box(SvoBranch *branch, int child, CoreCell origin, int unit_level,
                        CoreBox box) {
    uint8_t bit = (uint8_t)(1U << child);
    if (core_box_is_empty(box)) {
        branch->present &= (uint8_t)~bit;
        box = (CoreBox){origin, origin};
    } else {
        branch->present |= bit;
    }
    CoreBox rounded = core_box_align(box, unit_level);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int64_t start = origin.at[axis];
        branch->low[axis][child] = (uint8_t)((rounded.low.at[axis] - start) >> unit_level);
        branch->high[axis][child] = (uint8_t)((rounded.high.at[axis] - start) >> unit_level);
    }
    return core_box_equal(box, rounded);
}

CoreBox svo_branch_bounds(const SvoBranch *branch, CoreCell origin, int unit_level) {
    CoreBox bounds = {0};
    for (unsigned rest = branch->present; rest; rest &= rest - 1)
        bounds =
            core_box_join(bounds, svo_branch_box(branch, __builtin_ctz(rest), origin, unit_level));
    return bounds;
}

static int cell_bits(SvoVariant variant) { return core_max(0, (int)variant - SVO_LEAF_0_BITS); }

static size_t plane_offset(int bits, int plane) {
    size_t palette_slots = (size_t)1 << core_max(bits, 1);
    return sizeof(SvoLeaf) + palette_slots * sizeof(CoreMaterialId) +
           (size_t)plane * sizeof(SvoMask);
}

static SvoMask read_plane(const SvoLeaf *leaf, int bits, int plane) {
    SvoMask mask;
    memcpy(&mask, (const uint8_t *)leaf + plane_offset(bits, plane), sizeof mask);
    return mask;
}

size_t svo_record_bytes(SvoVariant variant) {
    switch (variant) {
    case SVO_EMPTY:
    case SVO_PENDING:
    case SVO_SOLID:
        return 0;
    case SVO_BOX:
        return sizeof(SvoBox);
    case SVO_BRANCH:
        return sizeof(SvoBranch);
    case SVO_LAZY:
        return sizeof(SvoLazy);
    case SVO_LAZY_COARSE:
        return sizeof(SvoLazyCoarse);
    case SVO_LEAF_INHERITING:
        return sizeof(SvoLeaf);
    default:
        return plane_offset(cell_bits(variant), cell_bits(variant));
    }
}

const char *svo_variant_name(SvoVariant variant) {
    static const char *const names[SVO_VARIANT_COUNT] = {
        "empty",
        "pending",
        "solid box",
        "exact solid box",
        "branch",
        "lazy branch",
        "lazy branch with coarse cells",
        "leaf, inherited material",
        "leaf, 0 bits",
        "leaf, 1 bit",
        "leaf, 2 bits",
        "leaf, 3 bits",
        "leaf, 4 bits",
        "leaf, 5 bits",
        "leaf, 6 bits",
    };
    return names[variant];
}

SvoVariant svo_leaf_variant(int material_count) {
    int bits = 0;
    while (1 << bits < material_count) bits++;
    return (SvoVariant)(SVO_LEAF_0_BITS + bits);
}

void svo_leaf_pack(SvoLeaf *leaf, const CoreMaterialId *materials, const SvoMask *cells,
                   int count) {
    int bits = cell_bits(svo_leaf_variant(count));
    memcpy(leaf + 1, materials, (size_t)count * sizeof *materials);
    for (int plane = 0; plane < bits; plane++) {
        SvoMask mask = 0;
        for (int slot = 0; slot < count; slot++)
            if (slot >> plane & 1) mask |= cells[slot];
        memcpy((uint8_t *)leaf + plane_offset(bits, plane), &mask, sizeof mask);
    }
}

CoreMaterialId svo_leaf_material(const SvoLeaf *leaf, SvoVariant variant, CoreMaterialId inherited,
                                 int cell_index) {
    if (variant == SVO_LEAF_INHERITING) return inherited;
    int bits = cell_bits(variant);
    size_t slot = 0;
    for (int plane = 0; plane < bits; plane++)
        slot |= (read_plane(leaf, bits, plane) >> cell_index & 1) << plane;
    return ((const CoreMaterialId *)(leaf + 1))[slot];
}

SvoMask svo_leaf_cells_like(const SvoLeaf *leaf, SvoVariant variant, int cell_index) {
    int bits = cell_bits(variant);
    SvoMask alike = svo_leaf_occupied(leaf);
    for (int plane = 0; plane < bits; plane++) {
        SvoMask mask = read_plane(leaf, bits, plane);
        alike &= mask >> cell_index & 1 ? mask : ~mask;
    }
    return alike;
}

int svo_leaf_parts(const SvoLeaf *leaf, SvoVariant variant, CoreMaterialId inherited,
                   SvoLeafPart parts[SVO_LEAF_CELLS]) {
    int count = 0;
    for (SvoMask left = svo_leaf_occupied(leaf); left; left &= ~parts[count++].cells) {
        const int first = __builtin_ctzll(left);
        parts[count] = (SvoLeafPart){svo_leaf_cells_like(leaf, variant, first),
                                     svo_leaf_material(leaf, variant, inherited, first)};
    }
    return count;
}
