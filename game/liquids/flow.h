// Moves a level's liquids: see docs/cells.md. Only the cells round those that have changed are
// looked at, so liquid at rest costs nothing. It needs no game, and belongs to one thread.
#ifndef GAME_LIQUIDS_FLOW_H
#define GAME_LIQUIDS_FLOW_H
#include "game/liquids/stirring.h"
#include "gdl/game.h"
#include "svo/edits/edits.h"

// A tick follows at most so many stirs, in so many blocks. The rest wait.
enum { GAME_STIRS_A_TICK = 16384, GAME_STIRRED_BLOCKS_A_TICK = 64 };

// Scratch space and caches: nothing in it affects a result, or needs saving.
typedef struct GameFlow GameFlow;

// Borrows all three. The palette is that of the edits. NULL when out of memory.
GameFlow *game_flow_create(const GdlGame *definition, CorePalette *palette, SvoEdits *edits);
void game_flow_destroy(GameFlow *flow); // Accepts NULL.
void game_flow_rest(GameFlow *flow);    // Frees the caches, as a tick does that leaves no stirs.

// Hears of each cell that a tick has turned into another voxel, once all are written, and so not of
// a mere change of level. A liquid is given as its source. It may read the cells.
typedef struct {
    void *context;
    void (*changed)(void *context, CoreCell cell, CoreMaterialId before, CoreMaterialId now);
} GameFlowListener;

void game_flow_listen(GameFlow *flow, GameFlowListener listener);

typedef struct {
    CoreCell cell;
    CoreMaterialId before, now;
    bool is_near_liquid; // It may be false only if the cell and its six neighbours now hold none.
} GameFlowEdit;

// Finds that out, for a caller with no cache of its own. False when out of memory.
bool game_flow_find_liquid(GameFlow *flow, CoreCell cell, bool *is_near);
// For each cell that anything but flow changes. False when out of memory.
bool game_flow_note(GameFlow *flow, GameStirring *stirring, GameFlowEdit edit);
// Ticks never go back, but those before stirring->quiet_until may be left out. This may add to the
// palette. What it writes is no part of the history.
bool game_flow_tick(GameFlow *flow, GameStirring *stirring, int64_t tick, CoreError *error);

typedef struct {
    int64_t examined, changed; // Cells, in all.
} GameFlowWork;

GameFlowWork game_flow_work(const GameFlow *flow);
#endif
