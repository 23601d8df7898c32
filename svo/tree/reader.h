// One thread's way into a tree. Any number of readers may work at once, and each builds the nodes
// that it is the first to reach.
#ifndef SVO_TREE_READER_H
#define SVO_TREE_READER_H
#include "svo/tree/internal.h"
#include "svo/tree/tree.h"

// A node, and what its parent knows of it.
typedef struct {
    SvoRef ref;
    CoreCell origin;
    int level;
    CoreBox box; // Holds all of it. Exact, for a solid box.
} SvoPlace;

enum { SVO_LIGHT_MEMO_SIZE = 128 };
enum { SVO_BRICK_MEMO_SIZE = 256, SVO_LEAF_MEMO_SIZE = 1024, SVO_ANY_ALLOWANCE = -1 };

typedef struct {
    CoreCell origin;
    bool knows_walled;
    uint64_t rests; // It holds only until the reader next rests.
    SvoMask opaque, walled;
} SvoLeafMemo;

typedef struct {
    SvoTree *tree;
    void *source_reader;
    SvoSpares spares;
    // A node could not be built within the budget, and read as empty. Whatever was read since the
    // caller last cleared this must be read again, once room is made.
    bool starved;
    // How many more nodes it may build before it rests. Once it has refused one, it is starved too.
    int allowance;
    bool has_refused;
    // Bricks that were lately looked up.
    struct {
        CoreCell origin;
        int detail; // -1 if unused.
        SvoRef ref;
        CoreBox box;
    } bricks[SVO_BRICK_MEMO_SIZE];
    // The lazy branches over the last of them, by level, from `path_end` up.
    SvoRef path[CORE_WORLD_LEVEL];
    CoreCell path_cell;
    int path_end;
    // What svo/light lately looked up.
    uint64_t rests;
    SvoLeafMemo leaves[SVO_LEAF_MEMO_SIZE];
    SvoLightBrick *light_bricks[SVO_LIGHT_MEMO_SIZE];
} SvoReader;

SvoReader *svo_reader_create(SvoTree *tree); // NULL when out of memory.
void svo_reader_destroy(SvoReader *reader);  // Accepts NULL.
// Lets go of every node, so that the tree may change. Reading again needs no other call.
void svo_reader_rest(SvoReader *reader);

static inline void *svo_reader_record(const SvoReader *reader, SvoRef ref) {
    return svo_pools_record(&reader->tree->pools, ref);
}

// Notes that a child is in use, so that it is among the last to be dropped.
static inline void svo_reader_touch(const SvoReader *reader, SvoLazy *lazy, int child) {
    uint8_t now = reader->tree->clock;
    // Storing only a change keeps the cache line shared between threads.
    if (atomic_load_explicit(&lazy->last_used[child], memory_order_relaxed) != now)
        atomic_store_explicit(&lazy->last_used[child], now, memory_order_relaxed);
}

// Takes one node from the allowance. False if the reader is starved, or now refuses.
static inline bool svo_reader_spend(SvoReader *reader) {
    if (reader->starved) return false;
    reader->starved = reader->has_refused = reader->allowance == 0;
    reader->allowance -= reader->allowance > 0;
    return !reader->starved;
}

// Builds a pending child, or waits for the thread that is building it. `origin` and `level` are
// the child's; `is_coarse` says that `lazy` is the coarse part of its branch.
SvoRef svo_reader_build(SvoReader *reader, SvoLazy *lazy, int child, CoreCell origin, int level,
                        bool is_coarse);

// Only for an SVO_SOLID or SVO_BOX.
static inline CoreMaterialId svo_reader_box_material(const SvoReader *reader, SvoRef ref) {
    if (svo_ref_variant(ref) == SVO_SOLID) return (CoreMaterialId)svo_ref_index(ref);
    return ((const SvoBox *)svo_reader_record(reader, ref))->material;
}

// The deepest node, of at least this level, that holds all of `box`: a lazy branch, a solid box or
// an empty node. The box must lie within one of the root's children, and level must exceed 4.
SvoPlace svo_reader_enclosing(SvoReader *reader, CoreBox box, int level);

// The 16 x 16 x 16 cells at `origin`, which is in the world and a multiple of their span: a branch,
// an empty node, or a solid box that may reach beyond them.
SvoPlace svo_reader_brick(SvoReader *reader, CoreCell origin, int detail);

// Levels of detail above 0 need a tree with coarse levels. At those, a solid box fills every cell
// that it reaches into. All is air outside the world.
CoreMaterialId svo_reader_cell(SvoReader *reader, CoreCell cell, int detail);

// Sorts the cells at `origin`, a multiple of 4, by material. Gives the count, which leaves out air.
int svo_reader_leaf_parts(SvoReader *reader, CoreCell origin, SvoLeafPart parts[SVO_LEAF_CELLS]);
// The opaque cubes of the 4 x 4 x 4 cells at `origin`, which is a multiple of their span. Here a
// solid box has the cells whose centres it holds, so that a plain is level with the bricks beside
// it.
SvoMask svo_reader_opaque_cells(SvoReader *reader, CoreCell origin, int detail);
// Those of them for which svo_reader_cell gives anything but air.
SvoMask svo_reader_filled_cells(SvoReader *reader, CoreCell origin, int detail);
#endif
