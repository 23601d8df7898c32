// Many cells, written in a few edits. Each edit costs every cache of the world a refresh, and a few
// hundred at once would empty them.
#ifndef GAME_COLLAPSE_BATCH_H
#define GAME_COLLAPSE_BATCH_H
#include "game/collapse/cell_set.h"
#include "svo/edits/edits.h"

typedef struct {
    CoreCell cell;
    CoreMaterialId material;
} GameCellChange;

// A list: see core/base/list.h.
typedef struct {
    GameCellChange *at;
    int count, capacity;
} GameBatch;

bool game_batch_dig(GameBatch *batch, const GameCellSet *cells); // False when out of memory.
// Writes the changes from `first` on, and sorts them. They are in the world, and name no cell
// twice.
bool game_batch_write(GameBatch *batch, int first, SvoEdits *edits, CoreError *error);
#endif
