#include "game/view/clumps.h"

#include "core/cells/joins.h"
#include "core/cells/shape_ray.h"

#include <stdlib.h>

enum {
    SIDE = 16,
    MOST_MINIATURES = 2048, // In a picture. The clumps after that many are drawn as cubes.
};

// By a short ray through it along each axis, which finds sheets too.
static CoreMaterialId miniature_cell(const CorePalette *palette, CoreMaterialId id, CoreCell cell) {
    for (int axis = 0; axis < 3; axis++) {
        CoreShapeRay ray = {core_vec3_scale(core_cell_centre(cell), 1.0 / SIDE),
                            .leave = 0.99 / SIDE, .face = CORE_NO_FACE};
        ray.direction.at[axis] = 1;
        ray.origin.at[axis] -= ray.leave / 2;
        CoreShapeHit hit;
        if (core_shape_hit(palette, id, &ray, &hit)) return palette->variants[hit.material].cube;
    }
    return CORE_AIR;
}

// NULL when out of memory.
static const CoreGrid *miniature_of(Game *game, CoreMaterialId id) {
    GameView *view = &game->view;
    if (!view->miniatures)
        view->miniatures = (CoreGrid **)calloc(CORE_MAX_MATERIALS, sizeof(CoreGrid *));
    if (!view->miniatures) return NULL;
    if (view->miniatures[id]) return view->miniatures[id];
    CoreGrid *grid = malloc(sizeof *grid);
    if (!grid ||
        !core_grid_create(grid, (CoreBox){.high = {{SIDE, SIDE, SIDE}}}, &(CoreError){0})) {
        free(grid);
        return NULL;
    }
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const CoreCell cell = core_cell(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE);
        grid->cells[core_grid_index(grid, cell)] = miniature_cell(game->options.palette, id, cell);
    }
    view->miniatures[id] = grid;
    return grid;
}

void game_free_miniatures(Game *game) {
    for (int id = 0; game->view.miniatures && id < CORE_MAX_MATERIALS; id++) {
        if (game->view.miniatures[id]) core_grid_free(game->view.miniatures[id]);
        free(game->view.miniatures[id]);
    }
    free((void *)game->view.miniatures);
}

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
        miniature_of(game, core_material_joined(game->options.palette,
                                                core_grid_get(&clump->model, cell), round)),
        .origin = core_vec3_add(whole.origin, game_turn_by(whole.axes, core_cell_corner(cell)))};
    for (int axis = 0; axis < 3; axis++)
        part.axes[axis] = core_vec3_scale(whole.axes[axis], 1.0 / SIDE);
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
