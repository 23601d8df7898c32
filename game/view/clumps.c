#include "game/view/clumps.h"

#include "core/cells/joins.h"
#include "game/view/miniatures.h"

enum { MOST_MINIATURES = 2048 }; // In a picture. The clumps after that many are drawn as cubes.

// Once for a clump. False when out of memory.
static bool part_shapes_from_cubes(const CorePalette *palette, GameClump *clump) {
    if (clump->cubes.cells) return true;
    if (!core_grid_create(&clump->cubes, clump->model.box, &(CoreError){0})) return false;
    for (size_t i = 0; i < (size_t)core_box_volume(clump->model.box); i++) {
        const bool is_shaped = core_geometry_of(palette, clump->model.cells[i]);
        clump->cubes.cells[i] = is_shaped ? CORE_AIR : clump->model.cells[i];
        clump->shape_count += is_shaped;
    }
    return true;
}

static bool draw_shape(Game *game, const GameClump *clump, CoreInstance whole, CoreCell cell) {
    CoreMaterialId round[CORE_TURNS];
    for (int turn = 0; turn < CORE_TURNS; turn++)
        round[turn] = core_grid_get(&clump->model, core_cell_add(cell, core_turn_steps[turn]));
    CoreInstance part = {
        game_miniature(game, core_material_joined(game->options.palette,
                                                  core_grid_get(&clump->model, cell), round)),
        .origin = core_vec3_add(whole.origin, game_turn_by(whole.axes, core_cell_corner(cell)))};
    for (int axis = 0; part.model && axis < 3; axis++)
        part.axes[axis] = core_vec3_scale(whole.axes[axis], 1.0 / part.model->box.high.x);
    return part.model && CORE_APPEND(game->view.instances, part);
}

static bool draw_clump(Game *game, GameClump *clump, double blend, int *miniatures_left) {
    const CorePalette *palette = game->options.palette;
    CoreInstance whole = game_clump_instance(clump, blend);
    if (palette->has_shapes && !part_shapes_from_cubes(palette, clump)) return false;
    if (clump->shape_count == 0 || clump->shape_count > *miniatures_left)
        return CORE_APPEND(game->view.instances, whole);
    *miniatures_left -= clump->shape_count;
    for (int i = 0; i < clump->cell_count; i++)
        if (core_geometry_of(palette, game_clump_material(clump, i)) &&
            !draw_shape(game, clump, whole, game_clump_model_cell(clump, i)))
            return false;
    whole.model = &clump->cubes;
    return clump->shape_count == clump->cell_count || CORE_APPEND(game->view.instances, whole);
}

bool game_draw_clumps(Game *game, double blend) {
    GameClumps *clumps = &game_current(game)->rubble.clumps;
    int miniatures_left = MOST_MINIATURES;
    for (int i = 0; i < clumps->count; i++)
        if (!draw_clump(game, &clumps->at[i], blend, &miniatures_left)) return false;
    return true;
}
