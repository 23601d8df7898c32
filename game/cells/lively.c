#include "game/cells/lively.h"

#include "game/cells/events.h"

#include <stdlib.h>

enum { MOST_BLOCKS_TO_FORGET = 64 };

struct GameLivelyBlocks {
    int level, grid_count;
    uint64_t changes_seen;
    GameLivelyBlock at[];
};

void game_free_lively_blocks(Game *game) {
    free(game->matter.lively);
    game->matter.lively = NULL;
}

GameLivelyGrid game_lively_grid(const Game *game, int place) {
    GameLivelyBlocks *lively = game->matter.lively;
    return (GameLivelyGrid){&lively->at[(size_t)place << 3 * lively->level], lively->level};
}

static bool takes_ticks(const void *context, CoreMaterialId material) {
    return game_cell_takes(context, material, GDL_CELL_RANDOM_TICK);
}

void game_read_lively_block(Game *game, GameLivelyBlock *block, CoreCell origin) {
    *block =
        (GameLivelyBlock){origin, true,
                          takes_ticks(game, CORE_AIR)
                              ? UINT64_MAX
                              : game_terrain_leaves_with(game->terrain, origin, takes_ticks, game)};
}

static void forget_block(const Game *game, CoreCell origin) {
    for (int i = 0; i < game->matter.lively->grid_count; i++) {
        GameLivelyBlock *block = game_lively_slot(game_lively_grid(game, i), origin);
        block->is_known &= !core_cell_equal(block->origin, origin);
    }
}

static void forget_box(const Game *game, CoreBox box) {
    GameLivelyBlocks *lively = game->matter.lively;
    box = core_box_intersect(box, core_box_world());
    if (core_box_is_empty(box)) return;
    box = core_box_align(box, CORE_BLOCK_LEVEL);
    if (core_box_volume(box) > (double)MOST_BLOCKS_TO_FORGET * CORE_BLOCK_CELLS) {
        for (size_t i = 0; i < (size_t)lively->grid_count << 3 * lively->level; i++)
            lively->at[i].is_known &= !core_box_contains(box, lively->at[i].origin);
        return;
    }
    for (int32_t y = box.low.y; y < box.high.y; y += CORE_BLOCK_SIDE)
        for (int32_t z = box.low.z; z < box.high.z; z += CORE_BLOCK_SIDE)
            for (int32_t x = box.low.x; x < box.high.x; x += CORE_BLOCK_SIDE)
                forget_block(game, core_cell(x, y, z));
}

static bool make_room(Game *game, int level) {
    const GameLivelyBlocks *last = game->matter.lively;
    if (last && last->level == level && last->grid_count >= game->players.count) return true;
    const int count = game->players.count;
    const size_t grid_bytes = sizeof(GameLivelyBlock) << 3 * level;
    GameLivelyBlocks *lively = calloc(1, sizeof *lively + (size_t)count * grid_bytes);
    if (!game_has_memory(game, lively != NULL) || !lively) return false;
    if (last && last->level == level)
        memcpy(lively, last, sizeof *last + (size_t)last->grid_count * grid_bytes);
    lively->level = level;
    lively->grid_count = count;
    game_free_lively_blocks(game);
    game->matter.lively = lively;
    return true;
}

bool game_review_lively_blocks(Game *game, int32_t reach) {
    int level = 0;
    while (CORE_BLOCK_SIDE << level < 2 * reach + CORE_BLOCK_SIDE) level++;
    if (!make_room(game, level)) return false;
    const CoreBacklog backlog = core_catch_up(svo_edits_source(game->ground.edits).changes,
                                              &game->matter.lively->changes_seen);
    for (int i = 0; i < backlog.count; i++) forget_box(game, core_backlog_box(&backlog, i));
    return true;
}
