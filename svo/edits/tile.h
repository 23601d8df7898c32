// The edit tree's dense leaf: a state for each of 8 x 8 x 8 cells.
#ifndef SVO_EDITS_TILE_H
#define SVO_EDITS_TILE_H
#include "svo/edits/list.h"

enum {
    SVO_TILE_LEVEL = 3,
    SVO_TILE_SIDE = 1 << SVO_TILE_LEVEL,
    SVO_TILE_CELLS = SVO_TILE_SIDE * SVO_TILE_SIDE * SVO_TILE_SIDE,
};

typedef struct {
    SvoState states[SVO_TILE_CELLS];
} SvoTile;

// Cells and boxes are in the world's coordinates, and lie in the tile.
static inline int svo_tile_index(CoreCell cell) {
    const int mask = SVO_TILE_SIDE - 1;
    return (cell.x & mask) + SVO_TILE_SIDE * ((cell.z & mask) + SVO_TILE_SIDE * (cell.y & mask));
}

static inline void svo_tile_clear(SvoTile *tile) {
    for (int i = 0; i < SVO_TILE_CELLS; i++) tile->states[i] = SVO_UNTOUCHED;
}

void svo_tile_fill(SvoTile *tile, CoreBox box, SvoState state);
void svo_tile_visit(const SvoTile *tile, CoreBox within, SvoVisit *visit, void *context);

void svo_tile_from_list(SvoTile *tile, const SvoList *list);
// Fills an empty list. False if the tile is too intricate for a short one, or memory runs out.
bool svo_tile_to_list(const SvoTile *tile, CoreBox cube, SvoList *list);
#endif
