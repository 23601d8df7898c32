#include "game/collapse/loose.h"

#include "core/list.h"

enum { DOWN = 2, UP = 3 };

static bool check(GameSupport *support, GameLeafCells suspects, const GameCellSet *lifted,
                  GameCellSet *piece) {
    if (!suspects.cells) return true;
    suspects.cells &=
        ~game_cell_set_leaf(lifted, suspects.origin) & ~game_cell_set_leaf(piece, suspects.origin);
    return game_support_find_loose(support, suspects, piece);
}

// The cells that touch these in any way, in this leaf and in the 26 round it.
static bool check_round(GameSupport *support, GameLeafCells leaf, const GameCellSet *lifted,
                        GameCellSet *piece) {
    for (int direction = 0; direction < 27; direction++) {
        GameLeafCells next = leaf;
        for (int axis = 0, digits = direction; axis < 3; axis++, digits /= 3) {
            if (digits % 3 == 2)
                next.cells = game_mask_widen(next.cells, axis);
            else
                next = game_leaf_beyond(next, 2 * axis + digits % 3);
        }
        if (!check(support, next, lifted, piece)) return false;
    }
    return true;
}

static bool add_strays(GameSupport *support, const GameCellSet *lifted, GameCellSet *piece) {
    // One round only: in a landscape of cells that touch by their edges, there would be no end.
    GameCellSet before = {0};
    bool has_memory = game_cell_set_add_all(&before, piece);
    for (int i = 0; i < before.count && has_memory; i++)
        has_memory = check_round(support, before.leaves[i], lifted, piece);
    game_cell_set_free(&before);
    return has_memory;
}

bool game_find_piece(GameSupport *support, GameLeafCells disturbed, const GameCellSet *lifted,
                     GameCellSet *piece) {
    game_cell_set_clear(piece);
    if (!check(support, (GameLeafCells){disturbed.origin, game_mask_grow(disturbed.cells)}, lifted,
               piece))
        return false;
    for (int face = 0; face < GAME_FACES; face++)
        if (!check(support, game_leaf_beyond(disturbed, face), lifted, piece)) return false;
    if (!add_strays(support, lifted, piece)) return false;
    game_cell_set_sort(piece);
    return true;
}

static bool fill(GameCellSet *lifted, GameBatch *changes, CoreCell cell, CoreMaterialId material) {
    GameCellChange change = {cell, material};
    game_cell_set_remove(lifted, game_leaf_of(cell));
    return CORE_APPEND(*changes, change);
}

// Fills the cells that liquid meets, from the side of this face.
static bool let_in(GameCellSet *lifted, int place, int face, GameTerrain *terrain,
                   GameBatch *changes) {
    GameLeafCells wet = lifted->leaves[place], outside = game_leaf_beyond(wet, face);
    SvoMask own = game_terrain_leaf(terrain, wet.origin, GAME_LIQUID);
    SvoMask next = outside.cells ? game_terrain_leaf(terrain, outside.origin, GAME_LIQUID) : 0;
    wet.cells &=
        face & 1 ? svo_mask_slide(own, next, face / 2, 1) : svo_mask_slide(next, own, face / 2, 3);
    for (; wet.cells; wet.cells &= wet.cells - 1) {
        CoreCell cell = game_first_cell(wet);
        if (!fill(lifted, changes, cell,
                  game_terrain_material(terrain, game_cell_beyond(cell, face))))
            return false;
    }
    return true;
}

bool game_list_holes(GameCellSet *lifted, GameTerrain *terrain, GameBatch *changes) {
    int first = changes->count;
    for (int place = 0; place < lifted->count; place++)
        for (int face = 0; face < GAME_FACES; face++)
            if (face != DOWN && !let_in(lifted, place, face, terrain, changes)) return false;
    for (int i = first; i < changes->count; i++)
        for (int face = 0; face < GAME_FACES; face++) {
            CoreCell next = game_cell_beyond(changes->at[i].cell, face);
            if (face != UP && game_cell_set_has(lifted, next) &&
                !fill(lifted, changes, next, changes->at[i].material))
                return false;
        }
    for (int place = 0; place < lifted->count; place++)
        while (lifted->leaves[place].cells)
            if (!fill(lifted, changes, game_first_cell(lifted->leaves[place]), CORE_AIR))
                return false;
    return true;
}
