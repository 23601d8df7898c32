#include "game/collapse/cell_set.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

// The leaf's place in the index, or the free one where it would go.
static int32_t *find_place(const GameCellSet *set, CoreCell origin) {
    uint64_t bits = (uint32_t)origin.x * 0x9e3779b97f4a7c15U +
                    (uint32_t)origin.y * 0xbf58476d1ce4e5b9U +
                    (uint32_t)origin.z * 0x94d049bb133111ebU;
    uint32_t last = 2 * (uint32_t)set->capacity - 1, place = (uint32_t)(bits >> 36) & last;
    while (set->index[place] && !core_cell_equal(set->leaves[set->index[place] - 1].origin, origin))
        place = (place + 1) & last;
    return &set->index[place];
}

int game_cell_set_place(const GameCellSet *set, CoreCell origin) {
    return core_box_contains(set->bounds, origin) ? *find_place(set, origin) - 1 : -1;
}

static GameLeafCells *find_leaf(const GameCellSet *set, CoreCell origin) {
    int place = game_cell_set_place(set, origin);
    return place >= 0 ? &set->leaves[place] : NULL;
}

SvoMask game_cell_set_leaf(const GameCellSet *set, CoreCell origin) {
    const GameLeafCells *leaf = find_leaf(set, origin);
    return leaf ? leaf->cells : 0;
}

bool game_cell_set_has(const GameCellSet *set, CoreCell cell) {
    GameLeafCells leaf = game_leaf_of(cell);
    return game_cell_set_leaf(set, leaf.origin) & leaf.cells;
}

static void build_index(GameCellSet *set) {
    memset(set->index, 0, 2 * (size_t)set->capacity * sizeof *set->index);
    for (int i = 0; i < set->count; i++) *find_place(set, set->leaves[i].origin) = i + 1;
}

static bool grow(GameCellSet *set) {
    int capacity = core_max(2 * set->capacity, FIRST_CAPACITY);
    GameLeafCells *leaves = realloc(set->leaves, (size_t)capacity * sizeof *leaves);
    if (!leaves) return false;
    set->leaves = leaves;
    int32_t *index = realloc(set->index, 2 * (size_t)capacity * sizeof *index);
    if (!index) return false;
    set->index = index;
    set->capacity = capacity;
    build_index(set);
    return true;
}

bool game_cell_set_add(GameCellSet *set, GameLeafCells leaf) {
    if (!leaf.cells) return true;
    if (set->count == set->capacity && !grow(set)) return false;
    int32_t *place = find_place(set, leaf.origin);
    if (!*place) {
        set->leaves[set->count] = (GameLeafCells){.origin = leaf.origin};
        *place = ++set->count;
        set->bounds = core_box_join(set->bounds, core_box_cube(leaf.origin, SVO_LEAF_LEVEL));
    }
    SvoMask *cells = &set->leaves[*place - 1].cells;
    set->cell_count += __builtin_popcountll(leaf.cells & ~*cells);
    *cells |= leaf.cells;
    return true;
}

bool game_cell_set_add_all(GameCellSet *set, const GameCellSet *more) {
    for (int i = 0; i < more->count; i++)
        if (!game_cell_set_add(set, more->leaves[i])) return false;
    return true;
}

void game_cell_set_remove(GameCellSet *set, GameLeafCells leaf) {
    GameLeafCells *found = find_leaf(set, leaf.origin);
    if (!found) return;
    set->cell_count -= __builtin_popcountll(found->cells & leaf.cells);
    found->cells &= ~leaf.cells;
}

static int compare_leaves(const void *first, const void *second) {
    const GameLeafCells *a = first, *b = second;
    return core_cell_compare(a->origin, b->origin);
}

void game_cell_set_sort(GameCellSet *set) {
    if (set->count < 2) return;
    qsort(set->leaves, (size_t)set->count, sizeof *set->leaves, compare_leaves);
    build_index(set);
}

// Newest first, so that no leaf is cut off from its place by one that has gone.
void game_cell_set_clear(GameCellSet *set) {
    for (; set->count > 0; set->count--) *find_place(set, set->leaves[set->count - 1].origin) = 0;
    set->cell_count = 0;
    set->bounds = (CoreBox){0};
}

void game_cell_set_free(GameCellSet *set) {
    free(set->leaves);
    free(set->index);
    *set = (GameCellSet){0};
}

bool game_cell_set_measure(const GameCellSet *set, GameSpread *spread) {
    GameCellSet shadow = {0};
    bool has_memory = true;
    spread->lowest.y = INT32_MAX;
    for (int i = 0; i < set->count && has_memory; i++)
        for (int y = 0; y < SVO_LEAF_SIDE && has_memory; y++) {
            GameLeafCells leaf = set->leaves[i];
            leaf.cells &= svo_mask_before(1, y + 1) & ~svo_mask_before(1, y);
            if (!leaf.cells) continue;
            if (leaf.origin.y + y < spread->lowest.y) spread->lowest = game_first_cell(leaf);
            leaf.origin.y = 0;
            if (y > 0) leaf.cells = svo_mask_slide(leaf.cells, 0, 1, y);
            has_memory = game_cell_set_add(&shadow, leaf);
        }
    spread->columns = shadow.cell_count;
    game_cell_set_free(&shadow);
    return has_memory;
}
