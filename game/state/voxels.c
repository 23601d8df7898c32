// Which voxel a cell is, and which handlers are for it.
#include "game/state/state.h"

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
