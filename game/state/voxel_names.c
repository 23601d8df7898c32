#include "game/state/voxel_names.h"

static bool read_base(const char *text, const GdlVoxel *voxel, GameVoxelName *name) {
    if (strcmp(text, GDL_AIR_NAME) == 0) return true;
    if (voxel) name->base = voxel->material;
    name->is_color = !voxel && core_parse_color(text, &name->color);
    return voxel || name->is_color;
}

bool game_read_voxel_name(const Game *game, const GdlString *text, GameVoxelName *name) {
    const GdlVoxel *voxel = game_meaning(text)->voxel;
    *name = (GameVoxelName){.has_pose = !voxel && strchr(text->text, ':')};
    if (!name->has_pose) return read_base(text->text, voxel, name);
    char base[CORE_MAX_NAME_BYTES] = "";
    size_t length = 0;
    CoreError error;
    if (!core_pose_parse(text->text, &length, &name->pose, &error) || length >= sizeof base)
        return false;
    memcpy(base, text->text, length);
    const GdlDefinition *definition = gdl_game_find(game->options.definition, GDL_KIND_VOXEL, base);
    return read_base(base, definition ? definition->voxel : NULL, name);
}

bool game_read_material(Game *game, const GdlString *text, CoreMaterialId *material) {
    GameVoxelName name;
    CoreError error;
    if (!game_read_voxel_name(game, text, &name)) return false;
    if (!name.is_color)
        return core_palette_pose(game->options.palette, name.base, name.pose, material, &error);
    const CoreMaterial bare = {.color = name.color, .pose = name.pose};
    return core_palette_add(game->options.palette, &bare, material, &error);
}
