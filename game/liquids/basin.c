#include "game/liquids/basin.h"

#include "core/base/list.h"
#include "svo/edits/drift.h"

#include <stdlib.h>

enum { MOST_KEPT_BLOCKS = 1024 }; // 13 MB.

static void drop_blocks(GameBasin *basin) {
    for (int i = 0; i < basin->blocks.count; i++) free(basin->blocks.at[i]);
    basin->blocks.count = 0;
    core_index_clear(&basin->index);
    basin->last = NULL;
}

void game_basin_empty(GameBasin *basin) {
    drop_blocks(basin);
    free((void *)basin->blocks.at);
    free(basin->walls);
    core_index_free(&basin->index);
    if (basin->reader) svo_edits_source(basin->edits).type->close_reader(basin->reader);
    if (basin->base_reader) svo_edits_base(basin->edits).type->close_reader(basin->base_reader);
    *basin = (GameBasin){.edits = basin->edits, .fluids = basin->fluids};
}

static GameBasinBlock *create_walls(void) {
    GameBasinBlock *walls = calloc(1, sizeof *walls);
    if (!walls) return NULL;
    walls->is_fresh = walls->knows_base = true;
    for (int face = 0; face < GAME_FACES; face++) walls->beyond[face] = walls;
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) walls->cells[i].level = GAME_WALL;
    return walls;
}

bool game_basin_refresh(GameBasin *basin) {
    const CoreSource source = svo_edits_source(basin->edits);
    if (basin->blocks.count > MOST_KEPT_BLOCKS) drop_blocks(basin);
    const CoreBacklog backlog = core_catch_up(source.changes, &basin->changes_seen);
    for (int i = 0; backlog.count && i < basin->blocks.count; i++) {
        GameBasinBlock *block = basin->blocks.at[i];
        if (core_backlog_touches(&backlog, core_box_cube(block->origin, CORE_BLOCK_LEVEL)))
            block->is_fresh = false;
    }
    if (!basin->reader) basin->reader = source.type->open_reader(source.self);
    if (!basin->walls) basin->walls = create_walls();
    return basin->reader && basin->walls && game_fluids_catch_up(&basin->fluids);
}

void game_basin_accept_changes(GameBasin *basin) {
    basin->changes_seen = core_change_count(svo_edits_source(basin->edits).changes);
}

static GameBasinBlock *add_block(GameBasin *basin, CoreCell origin, uint64_t hash) {
    GameBasinBlocks *blocks = &basin->blocks;
    GameBasinBlock *block = calloc(1, sizeof *block);
    if (!block || !CORE_RESERVE(blocks->at, blocks->capacity, blocks->count + 1) ||
        !core_index_add(&basin->index, hash, blocks->count)) {
        free(block);
        basin->is_out_of_memory = true;
        return basin->walls;
    }
    block->origin = origin;
    return blocks->at[blocks->count++] = block;
}

static GameBasinBlock *find_block(GameBasin *basin, CoreCell origin) {
    if (!core_box_contains(core_box_world(), origin)) return basin->walls;
    const uint64_t hash = core_cell_hash(origin);
    CORE_EACH_CANDIDATE (i, &basin->index, hash)
        if (core_cell_equal(basin->blocks.at[i]->origin, origin)) return basin->blocks.at[i];
    return add_block(basin, origin, hash);
}

static GameBasinBlock *freshen(const GameBasin *basin, GameBasinBlock *block) {
    if (block->is_fresh) return block;
    CoreBlock read;
    svo_edits_source(basin->edits).type->block(basin->reader, block->origin, 0, &read);
    const GameFluid *of_material = basin->fluids.of_material.at;
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) block->cells[i] = of_material[read.cells[i]];
    block->is_fresh = true;
    return block;
}

GameBasinSpot game_spot_at(GameBasin *basin, CoreCell cell) {
    const CoreCell origin = core_cell_align(cell, CORE_BLOCK_LEVEL);
    GameBasinBlock *block = basin->last;
    if (!block || block == basin->walls || !core_cell_equal(block->origin, origin))
        block = basin->last = find_block(basin, origin);
    return (GameBasinSpot){freshen(basin, block), core_block_index_of(cell)};
}

GameBasinBlock *game_block_beyond(GameBasin *basin, GameBasinBlock *block, int face) {
    CoreCell origin = block->origin;
    origin.at[face / 2] += face & 1 ? CORE_BLOCK_SIDE : -CORE_BLOCK_SIDE;
    if (!block->beyond[face]) block->beyond[face] = find_block(basin, origin);
    return freshen(basin, block->beyond[face]);
}

static void read_base(GameBasin *basin, GameBasinBlock *block) {
    const CoreSource base = svo_edits_base(basin->edits);
    if (!basin->base_reader) basin->base_reader = base.type->open_reader(base.self);
    if (!basin->base_reader) {
        basin->is_out_of_memory = true;
        return;
    }
    CoreBlock read;
    base.type->block(basin->base_reader, block->origin, 0, &read);
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
        const bool is_liquid = basin->fluids.of_material.at[read.cells[i]].liquid;
        block->natural_air[i / 64] |= (uint64_t)(read.cells[i] == CORE_AIR) << i % 64;
        block->natural_liquid[i / 64] |= (uint64_t)is_liquid << i % 64;
    }
    block->knows_base = true;
}

bool game_is_natural_air(GameBasin *basin, GameBasinSpot spot) {
    if (!spot.block->knows_base) read_base(basin, spot.block);
    return spot.block->natural_air[spot.index / 64] >> spot.index % 64 & 1;
}

bool game_is_natural_liquid(GameBasin *basin, GameBasinSpot spot) {
    if (!spot.block->knows_base) read_base(basin, spot.block);
    return spot.block->natural_liquid[spot.index / 64] >> spot.index % 64 & 1;
}
