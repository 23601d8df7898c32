#include "game/collapse/footing.h"

#include "svo/tree/node.h"

// To look through a larger change would cost more than a new search.
enum { MOST_CELLS_TO_FOLLOW = 1 << 15 };

void game_footing_forget(GameFooting *footing) {
    game_cell_set_clear(&footing->cells);
    footing->bedrock = (CoreBox){0};
    footing->last_used = 0;
}

// The 4 x 4 x 4 cells from any corner that are in the set, or in the terrain unless that is NULL.
static SvoMask read_window(const GameCellSet *set, GameTerrain *terrain, CoreCell corner) {
    CoreCell first = core_cell_align(corner, SVO_LEAF_LEVEL);
    SvoMask masks[8];
    for (int i = 0; i < 8; i++) {
        CoreCell origin = svo_child_origin(first, SVO_LEAF_LEVEL + 1, i);
        masks[i] = game_cell_set_leaf(set, origin) |
                   (terrain ? game_terrain_leaf(terrain, origin, GAME_STRUCTURE) : 0);
    }
    for (int axis = 0, pairs = 4; axis < 3; axis++, pairs /= 2)
        for (int i = 0; i < pairs; i++)
            masks[i] = svo_mask_slide(masks[2 * i], masks[2 * i + 1], axis, corner.at[axis] & 3);
    return masks[0];
}

// If the neighbours of a missing cell are still joined close by, any path through it has a way
// round. Cells that the set lacked are taken in if the way needs them.
static bool find_way_round(GameCellSet *set, GameTerrain *terrain, CoreCell cell) {
    CoreCell corner = core_cell(cell.x - 1, cell.y - 1, cell.z - 1);
    SvoMask known = read_window(set, NULL, corner);
    SvoMask neighbours = game_mask_grow((SvoMask)1 << svo_mask_index(1, 1, 1)) & known;
    SvoMask first = neighbours & -neighbours;
    if (!(neighbours & ~game_mask_flood(first, known))) return true;
    SvoMask joined = game_mask_flood(first, read_window(set, terrain, corner));
    if (neighbours & ~joined) return false;
    for (joined &= ~known; joined; joined &= joined - 1)
        if (!game_cell_set_add(set, game_leaf_of(svo_leaf_cell(corner, __builtin_ctzll(joined)))))
            return false;
    return true;
}

static bool follow_leaf(GameCellSet *set, GameTerrain *terrain, CoreCell origin) {
    GameLeafCells lost = {origin, game_cell_set_leaf(set, origin)};
    if (lost.cells) lost.cells &= ~game_terrain_leaf(terrain, origin, GAME_STRUCTURE);
    for (; lost.cells; lost.cells &= lost.cells - 1) {
        CoreCell cell = game_first_cell(lost);
        game_cell_set_remove(set, game_leaf_of(cell));
        if (!find_way_round(set, terrain, cell)) return false;
    }
    return true;
}

static bool survives(GameFooting *footing, GameTerrain *terrain, CoreBox change) {
    if (core_box_overlaps(change, footing->bedrock)) return false;
    CoreBox box = core_box_intersect(change, footing->cells.bounds);
    if (core_box_is_empty(box)) return true;
    if (core_box_volume(box) > MOST_CELLS_TO_FOLLOW) return false;
    box = core_box_align(box, SVO_LEAF_LEVEL);
    for (int32_t y = box.low.y; y < box.high.y; y += SVO_LEAF_SIDE)
        for (int32_t z = box.low.z; z < box.high.z; z += SVO_LEAF_SIDE)
            for (int32_t x = box.low.x; x < box.high.x; x += SVO_LEAF_SIDE)
                if (!follow_leaf(&footing->cells, terrain, core_cell(x, y, z))) return false;
    return !core_box_is_empty(footing->bedrock) || footing->cells.cell_count >= GAME_SUPPORT_CELLS;
}

void game_footing_follow(GameFooting *footing, GameTerrain *terrain, CoreBox change) {
    if (!survives(footing, terrain, change)) game_footing_forget(footing);
}
