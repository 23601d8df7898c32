#include "game/collapse/habits.h"

#include "game/collapse/breaking.h"
#include "game/collapse/footing.h"
#include "game/collapse/solver.h"

static SvoMask hanging_cells(GameHabits habits, GameTerrain *terrain, GameLeafCells leaf) {
    CoreMaterialId materials[SVO_LEAF_CELLS];
    game_terrain_leaf_materials(terrain, leaf.origin, materials);
    SvoMask hanging = 0;
    for (SvoMask left = leaf.cells; left; left &= left - 1)
        if (habits.of(habits.context, materials[__builtin_ctzll(left)]) == GAME_NEVER_FALLS)
            hanging |= left & -left;
    return hanging;
}

// What has landed on such cells stays, or it would fall and land there for ever.
void game_leave_hanging(GameHabits habits, GameTerrain *terrain, const GameCellSet *disturbed,
                        GameCellSet *piece) {
    bool has_hanging = false, has_landed = false;
    for (int i = 0; habits.of && i < piece->count; i++) {
        const GameLeafCells leaf = piece->leaves[i];
        const SvoMask hanging = hanging_cells(habits, terrain, leaf);
        has_hanging |= hanging != 0;
        has_landed |= (leaf.cells & game_cell_set_leaf(disturbed, leaf.origin)) != 0;
        game_cell_set_remove(piece, (GameLeafCells){leaf.origin, hanging});
    }
    if (has_hanging && has_landed) game_cell_set_clear(piece);
}

static bool is_loose(const GamePouring *pouring, CoreCell cell) {
    const GameHabits *habits = &pouring->habits;
    return habits->of(habits->context, game_terrain_material(pouring->terrain, cell)) ==
               GAME_FALLS_LOOSELY &&
           game_terrain_find(pouring->terrain, core_box_cube(cell, 0), GAME_STRUCTURE) &&
           !game_cell_set_has(pouring->lifted, cell);
}

// Rubble never settles in an object, so it would come straight back.
static bool has_object_in(const GamePouring *pouring, CoreCell cell) {
    const GameBystanders *bystanders = &pouring->bystanders;
    if (!bystanders->find) return false;
    const GameBodies near = bystanders->find(bystanders->context, core_cell_centre(cell), 1);
    for (uint32_t i = 0; i < near.count; i++)
        if (game_body_reaches(near.at[i], core_box_cube(cell, 0))) return true;
    return false;
}

static bool lift_column(const GamePouring *pouring, CoreCell cell) {
    GameCellSet column = {0};
    bool has_memory = true;
    for (; has_memory && column.cell_count < GAME_MAX_CLUMP_SIDE && is_loose(pouring, cell);
         cell.y -= pouring->down)
        has_memory = game_cell_set_add(&column, game_leaf_of(cell));
    game_cell_set_sort(&column);
    // Told of no gravity, it does not set the column toppling.
    has_memory = has_memory && game_break_piece(&column, pouring->terrain, 0, 0, pouring->clumps) &&
                 game_cell_set_add_all(pouring->lifted, &column);
    game_cell_set_free(&column);
    return has_memory;
}

static bool pour_cell(const GamePouring *pouring, CoreCell cell) {
    const CoreCell under = core_cell(cell.x, cell.y + pouring->down, cell.z);
    if (!core_box_contains(core_box_world(), under) ||
        game_terrain_find(pouring->terrain, core_box_cube(under, 0), GAME_STRUCTURE) ||
        !is_loose(pouring, cell))
        return true;
    return has_object_in(pouring, under) ? game_cell_set_add(pouring->waiting, game_leaf_of(cell))
                                         : lift_column(pouring, cell);
}

bool game_pour(const GamePouring *pouring, const GameCellSet *suspects) {
    for (int i = 0; pouring->habits.of && i < suspects->count; i++) {
        GameLeafCells left = suspects->leaves[i];
        for (; left.cells && pouring->clumps->count < GAME_MAX_MOVING_CLUMPS;
             left.cells &= left.cells - 1)
            if (!pour_cell(pouring, game_first_cell(left))) return false;
        if (left.cells && !game_cell_set_add(pouring->waiting, left)) return false;
    }
    return true;
}
