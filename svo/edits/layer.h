// The octree of edits: its nodes, and their paging. It knows nothing of shapes, steps or threads.
#ifndef SVO_EDITS_LAYER_H
#define SVO_EDITS_LAYER_H
#include "svo/edits/pages.h"
#include "svo/edits/tile.h"

#include <stdatomic.h>

typedef SvoPageKey SvoCube;
typedef struct SvoFork SvoFork;

typedef enum {
    SVO_NODE_LIST,
    SVO_NODE_TILE,
    SVO_NODE_FORK,
    SVO_NODE_STORED, // A fork whose page is not in memory.
} SvoEditNodeKind;

// {0} is a cube of untouched cells.
typedef struct {
    SvoSummary summary;
    union {
        SvoList list;
        SvoTile *tile;
        SvoFork *fork;
    };
    SvoEditNodeKind kind;
    bool is_untidy; // Changed since svo_layer_tidy, as are all nodes above it.
} SvoEditNode;

typedef struct SvoLink {
    struct SvoLink *previous, *next;
} SvoLink;

// A fork at an odd level heads a page, which holds its children and grandchildren.
struct SvoFork {
    SvoLink queue; // Pages wait here for eviction. First, so that a link is its fork.
    SvoEditNode *owner;
    SvoCube cube;
    bool is_dirty;       // Differs from the store, as do all pages above it.
    bool may_be_stored;  // So its page must be removed when it merges.
    atomic_bool is_used; // Since it was last at the head of the queue.
    SvoEditNode children[8];
};

// A page that a walk lately passed. The next walk, which is often near, can start there rather than
// up to 26 levels higher. {0} is none.
typedef struct {
    SvoFork *page;
    uint64_t epoch;
} SvoBookmark;

typedef struct {
    SvoEditNode root; // Always a fork.
    SvoPageStore store;
    const CorePalette *palette;
    SvoLink queue;
    size_t queue_length;
    size_t bytes, budget;
    uint64_t epoch;        // Moves on when a fork is freed, or the marks on a path may be cleared.
    SvoBookmark last_edit; // All above it is marked as changed.
} SvoLayer;

static inline bool svo_is_page_level(int level) { return level & 1; }

static inline SvoCube svo_world_cube(void) {
    return (SvoCube){CORE_WORLD_LEVEL, core_box_world().low};
}
static inline CoreBox svo_cube_box(SvoCube cube) {
    return cube.level >= CORE_WORLD_LEVEL ? core_box_world()
                                          : core_box_cube(cube.origin, cube.level);
}
// Bits 0, 1 and 2 of an octant choose the upper half in x, y and z.
static inline SvoCube svo_cube_child(SvoCube cube, int octant) {
    int level = cube.level - 1;
    return (SvoCube){level, core_cell(cube.origin.x + ((octant & 1) << level),
                                      cube.origin.y + ((octant >> 1 & 1) << level),
                                      cube.origin.z + ((octant >> 2) << level))};
}
// The octant that holds the cell, or the nearest one.
static inline int svo_cube_octant(SvoCube cube, CoreCell cell) {
    CoreCell centre = svo_cube_child(cube, 7).origin;
    return (cell.x >= centre.x) | (cell.y >= centre.y) << 1 | (cell.z >= centre.z) << 2;
}

static inline void svo_fork_use(SvoFork *fork) {
    // Readers share the cache line, so they write only if they must.
    if (!atomic_load_explicit(&fork->is_used, memory_order_relaxed))
        atomic_store_explicit(&fork->is_used, true, memory_order_relaxed);
}

// A fork that holds all of the box.
static inline SvoFork *svo_layer_start(const SvoLayer *layer, SvoBookmark mark, CoreBox box) {
    bool holds = mark.page && mark.epoch == layer->epoch &&
                 core_box_equal(core_box_intersect(svo_cube_box(mark.page->cube), box), box);
    return holds ? mark.page : layer->root.fork;
}

// nodes.c

// These replace whatever the node held, and leave its summary alone. False when out of memory.
bool svo_node_make_fork(SvoLayer *layer, SvoEditNode *node, SvoCube cube);
void svo_node_make_list(SvoLayer *layer, SvoEditNode *node, SvoList list); // Takes the list.
bool svo_node_make_tile(SvoLayer *layer, SvoEditNode *node); // Of a list, keeping its cells.
// Turns a list into a fork, or at the lowest level a tile. False when out of memory.
bool svo_node_split(SvoLayer *layer, SvoEditNode *node, SvoCube cube);

// For a list or a tile.
SvoState svo_node_get(const SvoEditNode *node, CoreCell cell);
void svo_node_visit(const SvoEditNode *node, CoreBox within, SvoVisit *visit, void *context);
SvoSummary svo_node_sum_up(const SvoEditNode *node, CoreBox within, const CorePalette *palette);

void svo_layer_enqueue(SvoLayer *layer, SvoFork *page);
void svo_layer_dequeue(SvoLayer *layer, SvoFork *page);

// tidy.c

// Brings the summaries up to date, which never fails, and merges the nodes that have become simple.
bool svo_layer_tidy(SvoLayer *layer, SvoEditNode *node, SvoCube cube, CoreError *error);

// paging.c

// The layer starts as {0} but for its store, palette and budget. Close it even after a failure.
bool svo_layer_open(SvoLayer *layer, CoreError *error);
void svo_layer_close(SvoLayer *layer);
// Makes a stored node a fork. On failure it stays stored.
bool svo_layer_load(SvoLayer *layer, SvoEditNode *node, SvoCube cube, CoreError *error);
// Evicts pages until the budget is met, but none that holds the cell `focus`: a walk of the tree
// keeps the nodes above it that way. Evicts what it can even if it fails.
bool svo_layer_make_room(SvoLayer *layer, CoreCell focus, CoreError *error);
bool svo_layer_flush(SvoLayer *layer, CoreError *error);
#endif
