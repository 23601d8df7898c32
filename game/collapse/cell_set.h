// A set of cells, as a mask for each 4 x 4 x 4 leaf that it reaches into.
#ifndef GAME_COLLAPSE_CELL_SET_H
#define GAME_COLLAPSE_CELL_SET_H
#include "svo/tree/mask.h"

typedef struct {
    CoreCell origin; // A multiple of 4.
    SvoMask cells;
} GameLeafCells;

typedef struct {
    GameLeafCells *at;
    int count, capacity;
} GameLeafList;

// Starts as {0}.
typedef struct {
    GameLeafCells *leaves; // In the order in which they were first added to.
    int count, capacity;
    int32_t *index; // An open hash table of 2 * capacity places in `leaves`, each plus 1.
    int64_t cell_count;
    CoreBox bounds; // Of the leaves.
} GameCellSet;

// The leaf that holds a cell, with that cell alone.
static inline GameLeafCells game_leaf_of(CoreCell cell) {
    return (GameLeafCells){core_cell_align(cell, SVO_LEAF_LEVEL),
                           (SvoMask)1 << svo_mask_index_of(cell, 0)};
}
static inline CoreCell game_first_cell(GameLeafCells leaf) {
    return svo_leaf_cell(leaf.origin, __builtin_ctzll(leaf.cells));
}

// The six faces are numbered 2 * axis, plus 1 for the one that faces up the axis.
enum { GAME_FACES = 6 };
static inline CoreCell game_cell_beyond(CoreCell cell, int face) {
    cell.at[face / 2] += face & 1 ? 1 : -1;
    return cell;
}
// The cells of the next leaf that share a face with these.
static inline GameLeafCells game_leaf_beyond(GameLeafCells leaf, int face) {
    int axis = face / 2;
    leaf.origin.at[axis] += face & 1 ? SVO_LEAF_SIDE : -SVO_LEAF_SIDE;
    leaf.cells =
        face & 1 ? svo_mask_slide(leaf.cells, 0, axis, 3) : svo_mask_slide(0, leaf.cells, axis, 1);
    return leaf;
}
// Adds the neighbours along one axis that lie in the same leaf.
static inline SvoMask game_mask_widen(SvoMask cells, int axis) {
    return cells | svo_mask_slide(cells, 0, axis, 1) | svo_mask_slide(0, cells, axis, 3);
}
static inline SvoMask game_mask_grow(SvoMask cells) {
    return game_mask_widen(cells, 0) | game_mask_widen(cells, 1) | game_mask_widen(cells, 2);
}
// The cells that touch these in any way, in this leaf or in one of the 26 round it.
enum { GAME_DIRECTIONS = 27 };
static inline GameLeafCells game_leaf_touching(GameLeafCells leaf, int direction) {
    for (int axis = 0; axis < 3; axis++, direction /= 3) {
        if (direction % 3 == 2)
            leaf.cells = game_mask_widen(leaf.cells, axis);
        else
            leaf = game_leaf_beyond(leaf, 2 * axis + direction % 3);
    }
    return leaf;
}
// The cells of `solid` that are joined by faces, within it, to those of `seeds`.
static inline SvoMask game_mask_flood(SvoMask seeds, SvoMask solid) {
    if (solid == UINT64_MAX && seeds) return solid;
    SvoMask reached = seeds & solid;
    for (SvoMask before = 0; reached != before; reached = game_mask_grow(reached) & solid)
        before = reached;
    return reached;
}

int game_cell_set_place(const GameCellSet *set, CoreCell origin); // In `leaves`, or -1.
SvoMask game_cell_set_leaf(const GameCellSet *set, CoreCell origin);
bool game_cell_set_has(const GameCellSet *set, CoreCell cell);
bool game_cell_set_add(GameCellSet *set, GameLeafCells leaf); // False when out of memory.
bool game_cell_set_add_all(GameCellSet *set, const GameCellSet *more);
void game_cell_set_remove(GameCellSet *set, GameLeafCells leaf);
void game_cell_set_sort(GameCellSet *set); // Its leaves, by y, then z, then x.
void game_cell_set_clear(GameCellSet *set);
void game_cell_set_free(GameCellSet *set);

typedef struct {
    int64_t columns; // That it covers, seen from above.
    CoreCell lowest;
} GameSpread;

bool game_cell_set_measure(const GameCellSet *set, GameSpread *spread); // False when out of memory.
// The lower wins a tie. Anything is wider than {0}.
static inline bool game_is_wider(GameSpread a, GameSpread b) {
    return a.columns != b.columns ? a.columns > b.columns : a.lowest.y < b.lowest.y;
}
#endif
