// The records of the octree. A node has a few optional parts; each combination is a variant with
// its own pool and record size, so a node pays only for what it has.
//
// Lazy branches reach from the root down to bricks of 16 x 16 x 16 cells. A brick is built whole:
// two levels of plain branches over leaves of 4 x 4 x 4 cells. Child i of any branch is the octant
// (i & 1, i >> 1 & 1, i >> 2).
#ifndef SVO_TREE_NODE_H
#define SVO_TREE_NODE_H
#include "core/cells/source.h"
#include "svo/tree/mask.h"

#include <stdatomic.h>

enum { SVO_MAX_CELL_BITS = 6 }; // Enough for a leaf whose 64 cells all differ.

typedef enum {
    // These three have no record.
    SVO_EMPTY,
    SVO_PENDING, // Not built yet, or dropped.
    SVO_SOLID,   // The box that its parent keeps for it, full of the material in the reference.

    SVO_BOX, // A solid box that its parent cannot describe exactly.
    SVO_BRANCH,
    SVO_LAZY,
    SVO_LAZY_COARSE,
    SVO_LEAF_INHERITING, // Cells of its parent's material.
    SVO_LEAF_0_BITS,     // Cells of one material; the variants after it have 1 to 6 bits a cell.
    SVO_VARIANT_COUNT = SVO_LEAF_0_BITS + SVO_MAX_CELL_BITS + 1,
} SvoVariant;

// A variant, and an index into that variant's pool.
typedef uint32_t SvoRef;
enum { SVO_VARIANT_BITS = 4, SVO_MAX_RECORDS = 1 << (32 - SVO_VARIANT_BITS) };
_Static_assert(SVO_VARIANT_COUNT <= 1 << SVO_VARIANT_BITS, "a reference cannot name every variant");

static inline SvoRef svo_ref(SvoVariant variant, uint32_t index) {
    return index << SVO_VARIANT_BITS | variant;
}
static inline SvoVariant svo_ref_variant(SvoRef ref) {
    return (SvoVariant)(ref & ((1U << SVO_VARIANT_BITS) - 1));
}
static inline uint32_t svo_ref_index(SvoRef ref) { return ref >> SVO_VARIANT_BITS; }
static inline bool svo_ref_is_leaf(SvoRef ref) {
    return svo_ref_variant(ref) >= SVO_LEAF_INHERITING;
}
static inline bool svo_ref_is_lazy(SvoRef ref) {
    return svo_ref_variant(ref) == SVO_LAZY || svo_ref_variant(ref) == SVO_LAZY_COARSE;
}
static inline bool svo_ref_is_branch(SvoRef ref) {
    return svo_ref_variant(ref) >= SVO_BRANCH && svo_ref_variant(ref) <= SVO_LAZY_COARSE;
}
static inline bool svo_ref_is_box(SvoRef ref) {
    return svo_ref_variant(ref) == SVO_SOLID || svo_ref_variant(ref) == SVO_BOX;
}

typedef struct {
    CoreBox box;
    CoreMaterialId material;
} SvoBox;

typedef struct {
    // Boxes round all that each child holds, from the branch's origin, in units of 2^unit_level.
    uint8_t low[3][8], high[3][8];
    _Atomic SvoRef children[8];
    CoreMaterialId material; // What its leaves inherit.
    uint8_t present;         // A bit for each child that may hold a cell.
    uint8_t filled;          // Children whose box is exact and wholly opaque: rays need no more.
} SvoBranch;

typedef struct {
    SvoBranch branch;
    _Atomic uint8_t last_used[8]; // The tree's clock when each child was last reached.
    uint8_t settled;              // Children whose box cannot shrink any further.
} SvoLazy;

// Each child twice: as a subtree, and as one brick of cells a sixteenth of its side.
typedef struct {
    SvoLazy fine, coarse;
} SvoLazyCoarse;

// After it come a palette of 2^bits materials (at least two slots, for alignment) and `bits` masks,
// which hold each cell's place in the palette. Pools align records to four bytes only.
typedef struct {
    uint32_t occupied[2];
    uint8_t faces[3]; // Layers with a face that can be seen: see svo_mask_face_layers.
    uint8_t others;   // Which of the kinds below it has. If none, every ray sees the same cubes.
} SvoLeaf;

// Cells that are not opaque cubes. Shapes are only ever in leaves, of full detail.
enum { SVO_CLEAR_CELLS = 1, SVO_SHAPES = 2 };

// The size of a branch's box units: a branch is at most 2^7 of them wide, so both ends of a box fit
// a byte. `detail` is that of the brick that it is in, if any.
static inline int svo_unit_level(int level, int detail) { return core_max(level - 7, detail); }

static inline CoreCell svo_child_origin(CoreCell origin, int level, int child) {
    return core_cell(origin.x + ((child & 1) << (level - 1)),
                     origin.y + ((child >> 1 & 1) << (level - 1)),
                     origin.z + ((child >> 2) << (level - 1)));
}

// Another thread may be building the child.
static inline SvoRef svo_branch_child(const SvoBranch *branch, int child) {
    return atomic_load_explicit(&branch->children[child], memory_order_acquire);
}

static inline CoreBox svo_branch_box(const SvoBranch *branch, int child, CoreCell origin,
                                     int unit_level) {
    CoreBox box;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        int64_t start = origin.at[axis];
        box.low.at[axis] = (int32_t)(start + ((int64_t)branch->low[axis][child] << unit_level));
        box.high.at[axis] = (int32_t)(start + ((int64_t)branch->high[axis][child] << unit_level));
    }
    return box;
}

// Rounds the box outward, and says whether it fitted exactly. An empty box marks the child absent.
bool svo_branch_set_box(SvoBranch *branch, int child, CoreCell origin, int unit_level, CoreBox box);
// The box round all of its children.
CoreBox svo_branch_bounds(const SvoBranch *branch, CoreCell origin, int unit_level);

static inline SvoMask svo_leaf_occupied(const SvoLeaf *leaf) {
    SvoMask mask;
    memcpy(&mask, leaf->occupied, sizeof mask);
    return mask;
}

size_t svo_record_bytes(SvoVariant variant);
const char *svo_variant_name(SvoVariant variant);

SvoVariant svo_leaf_variant(int material_count);
// Fills in what follows the SvoLeaf. cells[i] are the cells of materials[i].
void svo_leaf_pack(SvoLeaf *leaf, const CoreMaterialId *materials, const SvoMask *cells, int count);

// The material of an occupied cell.
CoreMaterialId svo_leaf_material(const SvoLeaf *leaf, SvoVariant variant, CoreMaterialId inherited,
                                 int cell_index);
// All the cells of the same material as this occupied one.
SvoMask svo_leaf_cells_like(const SvoLeaf *leaf, SvoVariant variant, int cell_index);

// Some of the 4 x 4 x 4 cells of a leaf, which are all of one material.
typedef struct {
    SvoMask cells;
    CoreMaterialId material;
} SvoLeafPart;

// Sorts its cells by material, in the order of their first cells. Gives the count.
int svo_leaf_parts(const SvoLeaf *leaf, SvoVariant variant, CoreMaterialId inherited,
                   SvoLeafPart parts[SVO_LEAF_CELLS]);
#endif
