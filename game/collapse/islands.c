// Nothing is kept of an island but the landscape itself, so edits and saves cannot lose track of
// it.
#include "game/collapse/islands.h"

#include "core/base/list.h"

#include <stdlib.h>

enum { TREE_BUDGET = 4 << 20 };

struct GameIslands {
    CoreSource landscape;
    SvoTree *tree; // These three are NULL until something is cut off.
    GameTerrain *terrain;
    GameSupport *support;
    GameCellSet seen, group, part;
    GameLeafList waiting;
};

GameIslands *game_islands_create(CoreSource landscape) {
    GameIslands *islands = calloc(1, sizeof *islands);
    if (islands) islands->landscape = landscape;
    return islands;
}

void game_islands_destroy(GameIslands *islands) {
    if (!islands) return;
    game_support_destroy(islands->support);
    game_terrain_destroy(islands->terrain);
    svo_tree_destroy(islands->tree);
    game_cell_set_free(&islands->seen);
    game_cell_set_free(&islands->group);
    game_cell_set_free(&islands->part);
    free(islands->waiting.at);
    free(islands);
}

static bool open_landscape(GameIslands *islands) {
    if (!islands->tree)
        islands->tree =
            svo_tree_create(&(SvoTreeOptions){.source = islands->landscape, .budget = TREE_BUDGET});
    if (islands->tree && !islands->terrain) islands->terrain = game_terrain_create(islands->tree);
    if (islands->terrain && !islands->support)
        islands->support = game_support_create(islands->terrain);
    return islands->support;
}

// Adds to the group the pieces that have these cells, and clears *is_afloat at one that is
// supported.
static bool join_group(GameIslands *islands, GameLeafCells cells, bool *is_afloat) {
    while (*is_afloat && game_support_narrow(islands->support, &cells, &islands->group)) {
        GameCellSet *part = &islands->part;
        if (!game_support_take_piece(islands->support, &cells, part) ||
            !game_cell_set_add_all(&islands->group, part))
            return false;
        *is_afloat = part->count > 0 && islands->group.cell_count < GAME_SUPPORT_CELLS;
        for (int i = 0; i < part->count; i++)
            if (!CORE_APPEND(islands->waiting, part->leaves[i])) return false;
    }
    return true;
}

static bool find_group(GameIslands *islands, GameLeafCells seed, bool *is_afloat) {
    game_cell_set_clear(&islands->group);
    islands->waiting.count = 0;
    *is_afloat = true;
    if (!join_group(islands, seed, is_afloat)) return false;
    while (*is_afloat && islands->waiting.count > 0) {
        GameLeafCells leaf = islands->waiting.at[--islands->waiting.count];
        for (int direction = 0; direction < GAME_DIRECTIONS; direction++)
            if (!join_group(islands, game_leaf_touching(leaf, direction), is_afloat)) return false;
    }
    return true;
}

// Moves from the group to `part` the cells that are joined to the seed by faces.
static bool take_part(GameIslands *islands, GameLeafCells seed) {
    game_cell_set_clear(&islands->part);
    islands->waiting.count = 0;
    if (!CORE_APPEND(islands->waiting, seed)) return false;
    while (islands->waiting.count > 0) {
        GameLeafCells leaf = islands->waiting.at[--islands->waiting.count];
        leaf.cells = game_mask_flood(leaf.cells, game_cell_set_leaf(&islands->group, leaf.origin));
        if (!leaf.cells) continue;
        game_cell_set_remove(&islands->group, leaf);
        if (!game_cell_set_add(&islands->part, leaf)) return false;
        for (int face = 0; face < GAME_FACES; face++)
            if (!CORE_APPEND(islands->waiting, game_leaf_beyond(leaf, face))) return false;
    }
    return true;
}

// Empties the group.
static bool has_widest_part(GameIslands *islands, GameTerrain *now, const GameCellSet *piece,
                            bool *has_it) {
    GameCellSet *group = &islands->group;
    game_cell_set_sort(group);
    for (int i = 0; i < group->count; i++) {
        CoreCell origin = group->leaves[i].origin;
        game_cell_set_remove(
            group, (GameLeafCells){origin, ~game_terrain_leaf(now, origin, GAME_STRUCTURE)});
    }
    GameSpread widest = {0}, spread;
    for (int i = 0; i < group->count; i++)
        while (group->leaves[i].cells) {
            CoreCell seed = game_first_cell(group->leaves[i]);
            if (!take_part(islands, game_leaf_of(seed)) ||
                !game_cell_set_measure(&islands->part, &spread))
                return false;
            if (!game_is_wider(spread, widest)) continue;
            widest = spread;
            *has_it = game_cell_set_has(piece, seed);
        }
    return true;
}

bool game_islands_hold(GameIslands *islands, GameTerrain *now, const GameCellSet *piece,
                       bool *is_held) {
    *is_held = false;
    if (!open_landscape(islands)) return false;
    game_cell_set_clear(&islands->seen);
    for (int i = 0; i < piece->count && !*is_held; i++) {
        GameLeafCells left = piece->leaves[i];
        while (!*is_held && game_support_narrow(islands->support, &left, &islands->seen)) {
            GameLeafCells seed = {left.origin,
                                  game_mask_flood(left.cells & -left.cells, left.cells)};
            left.cells &= ~seed.cells;
            bool is_afloat = false;
            if (!find_group(islands, seed, &is_afloat) ||
                !game_cell_set_add_all(&islands->seen, &islands->group) ||
                (is_afloat && islands->group.cell_count > GAME_SPECK_CELLS &&
                 !has_widest_part(islands, now, piece, is_held)))
                return false;
        }
    }
    return true;
}
