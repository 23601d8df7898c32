// Remembers where, round each player, there are cells that take random ticks. Most blocks have
// none, and to read a cell of each in every tick would cost more than all else that a player does.
#ifndef GAME_CELLS_LIVELY_H
#define GAME_CELLS_LIVELY_H
#include "game/state/state.h"

typedef struct {
    CoreCell origin;
    bool is_known;
    uint64_t leaves; // A bit for each that has such a cell, by svo_mask_index.
} GameLivelyBlock;

// It wraps round on each axis.
typedef struct {
    GameLivelyBlock *blocks;
    int level; // Its side is 2^level blocks.
} GameLivelyGrid;

// Once a tick, before the rest: follows the edits. False, with the game stopped, when out of
// memory.
bool game_review_lively_blocks(Game *game, int32_t reach);
GameLivelyGrid game_lively_grid(const Game *game, int place); // Among the players of this level.
void game_read_lively_block(Game *game, GameLivelyBlock *block, CoreCell origin);
void game_free_lively_blocks(Game *game);

static inline GameLivelyBlock *game_lively_slot(GameLivelyGrid grid, CoreCell origin) {
    const uint32_t mask = (1U << grid.level) - 1;
    const uint32_t x = (uint32_t)origin.x >> CORE_BLOCK_LEVEL & mask,
                   y = (uint32_t)origin.y >> CORE_BLOCK_LEVEL & mask,
                   z = (uint32_t)origin.z >> CORE_BLOCK_LEVEL & mask;
    return &grid.blocks[(y << grid.level | z) << grid.level | x];
}

static inline uint64_t game_lively_leaves(Game *game, GameLivelyGrid grid, CoreCell origin) {
    GameLivelyBlock *block = game_lively_slot(grid, origin);
    if (!block->is_known || !core_cell_equal(block->origin, origin))
        game_read_lively_block(game, block, origin);
    return block->leaves;
}
#endif
