#include "game/cells/changes.h"

#include <stdlib.h>

static bool note_leaf(Game *game, GameLeafCells leaf) {
    GameChanges *changes = &game->changes;
    const int known = changes->noted.count;
    if (!CORE_RESERVE(changes->materials.at, changes->materials.capacity,
                      (size_t)(known + 1) * SVO_LEAF_CELLS) ||
        !game_cell_set_add(&changes->noted, leaf))
        return false;
    if (changes->noted.count > known)
        game_terrain_leaf_materials(game->terrain, leaf.origin,
                                    &changes->materials.at[(size_t)known * SVO_LEAF_CELLS]);
    return true;
}

static bool note_box(Game *game, CoreBox box) {
    if (core_box_is_empty(box)) return true;
    const CoreCell first = core_cell_align(box.low, SVO_LEAF_LEVEL);
    for (int32_t y = first.y; y < box.high.y; y += SVO_LEAF_SIDE)
        for (int32_t z = first.z; z < box.high.z; z += SVO_LEAF_SIDE)
            for (int32_t x = first.x; x < box.high.x; x += SVO_LEAF_SIDE) {
                const CoreCell origin = core_cell(x, y, z);
                if (!note_leaf(game, (GameLeafCells){origin, svo_mask_within(box, origin, 0)}))
                    return false;
            }
    return true;
}

void game_expect_changes(Game *game, CoreBox box) {
    if (core_box_volume(box) + (double)game->changes.noted.cell_count <= GAME_MOST_COMPARED_CELLS) {
        game_has_memory(game, note_box(game, box));
        return;
    }
    for (int i = 0; i < game->players.count; i++) {
        CoreBox near = game_box_near_player(game->players.at[i], GAME_COMPARED_REACH);
        game_has_memory(game, note_box(game, core_box_intersect(box, near)));
    }
}

static bool compare_leaf(Game *game, GameLeafCells leaf, const CoreMaterialId *before) {
    const CorePalette *palette = game->options.palette;
    CoreMaterialId now[SVO_LEAF_CELLS];
    game_terrain_leaf_materials(game->terrain, leaf.origin, now);
    for (; leaf.cells; leaf.cells &= leaf.cells - 1) {
        const int index = __builtin_ctzll(leaf.cells);
        // A fence that only joins another has not changed.
        if (core_material_loose(palette, before[index]) == core_material_loose(palette, now[index]))
            continue;
        const GameChange change = {game_first_cell(leaf), before[index], now[index]};
        if (!CORE_APPEND(game->changes.found, change)) return false;
    }
    return true;
}

void game_find_changes(Game *game) {
    GameChanges *changes = &game->changes;
    changes->found.count = 0;
    for (int i = 0; i < changes->noted.count; i++)
        game_has_memory(game, compare_leaf(game, changes->noted.leaves[i],
                                           &changes->materials.at[(size_t)i * SVO_LEAF_CELLS]));
    game_cell_set_clear(&changes->noted);
}

void game_free_changes(Game *game) {
    game_cell_set_free(&game->changes.noted);
    free(game->changes.materials.at);
    free(game->changes.found.at);
    game->changes = (GameChanges){0};
}
