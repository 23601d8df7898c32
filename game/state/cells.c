// Which voxel a cell is, and the lives of what a level keeps of its cells.
#include "game/state/state.h"

#include <stdlib.h>

const GdlVoxel *game_voxel_of(const Game *game, CoreMaterialId material) {
    const CoreMaterialId base = core_material_base(game->options.palette, material);
    return base < game->matter.voxel_count ? game->matter.voxels[base] : NULL;
}

const GameVoxelKind *game_voxel_kind(const Game *game, const GdlVoxel *voxel) {
    static const GameVoxelKind none;
    return voxel ? &game->catalog.voxel_kinds[voxel->material] : &none;
}

GdlString *game_voxel_name(Game *game, CoreMaterialId material) {
    const GdlVoxel *voxel = game_voxel_of(game, material);
    if (voxel) return game_voxel_kind(game, voxel)->name;
    if (material == CORE_AIR) return game->catalog.words[GAME_WORD_AIR];
    char text[CORE_MAX_NAME_BYTES];
    game_name_material(game, material, text);
    GdlString *name = gdl_heap_permanent(&game->machine.heap, text);
    return game_has_memory(game, name != NULL) ? name : game->catalog.words[GAME_WORD_AIR];
}

GdlString *game_voxel_name_at(Game *game, CoreCell cell) {
    return game_voxel_name(game, game_terrain_material(game->terrain, cell));
}

bool game_handler_is_for(const Game *game, const GameHandler *handler, const GdlVoxel *voxel) {
    const GdlTrigger *trigger = &handler->routine->definition->trigger;
    for (int i = 0; i < trigger->voxel_count; i++)
        if (trigger->voxels[i]->target->voxel == voxel) return true;
    if (!voxel || trigger->voxel_count > 0) return false;
    for (int i = 0; i < handler->need_count; i++)
        if (!game_find_attribute(&game_voxel_kind(game, voxel)->attributes, handler->needs[i]))
            return false;
    return true;
}

void game_visit_cell_values(const GameCells *cells, void (*visit)(void *context, GdlDatum value),
                            void *context) {
    for (int i = cells->events.first; i < cells->events.count; i++) {
        visit(context, cells->events.at[i].sender);
        visit(context, cells->events.at[i].value);
    }
    for (int i = 0; i < cells->tasks.count; i++)
        game_visit_values(&cells->tasks.at[i]->self, visit, context);
}

void game_free_cell_task(Game *game, GameCellTask *task) {
    if (!task) return;
    game_free_components(game, &task->self);
    core_bytes_free(&task->subject.remains);
    free(task);
}

void game_free_cells(Game *game, GameCells *cells) {
    for (int i = cells->events.first; i < cells->events.count; i++)
        core_bytes_free(&cells->events.at[i].subject.remains);
    for (int i = 0; i < cells->tasks.count; i++) game_free_cell_task(game, cells->tasks.at[i]);
    free(cells->events.at);
    free((void *)cells->tasks.at);
    core_index_free(&cells->task_index);
    free(cells->treads.at);
    *cells = (GameCells){0};
}
