#include "game/view/miniatures.h"

#include "core/cells/shape_ray.h"

#include <stdlib.h>

enum { SIDE = 16 };

// By a short ray through it along each axis, which finds sheets too.
static CoreMaterialId miniature_cell(const CorePalette *palette, CoreMaterialId id, CoreCell cell) {
    for (int axis = 0; axis < 3; axis++) {
        CoreShapeRay ray = {core_vec3_scale(core_cell_centre(cell), 1.0 / SIDE),
                            .leave = 0.99 / SIDE, .face = CORE_NO_FACE};
        ray.direction.at[axis] = 1;
        ray.origin.at[axis] -= ray.leave / 2;
        CoreShapeHit hit;
        if (core_shape_hit(palette, id, &ray, &hit) &&
            !(palette->variants[hit.material].is_cut_out &&
              core_shape_has_hole(palette, hit.material, hit.face, hit.place)))
            return palette->variants[hit.material].cube;
    }
    return CORE_AIR;
}

const CoreGrid *game_miniature(Game *game, CoreMaterialId id) {
    GameView *view = &game->view;
    if (!view->miniatures)
        view->miniatures = (CoreGrid **)calloc(CORE_MAX_MATERIALS, sizeof(CoreGrid *));
    if (!view->miniatures) return NULL;
    if (view->miniatures[id]) return view->miniatures[id];
    const int side = core_geometry_of(game->options.palette, id) ? SIDE : 1;
    CoreGrid *grid = malloc(sizeof *grid);
    if (!grid ||
        !core_grid_create(grid, (CoreBox){.high = {{side, side, side}}}, &(CoreError){0})) {
        free(grid);
        return NULL;
    }
    for (int i = 0; i < side * side * side; i++) {
        const CoreCell cell = core_cell(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE);
        grid->cells[core_grid_index(grid, cell)] =
            side == 1 ? id : miniature_cell(game->options.palette, id, cell);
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
