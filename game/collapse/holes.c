#include "game/collapse/holes.h"

#include "core/base/list.h"

enum { DOWN = 2, UP = 3 };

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
