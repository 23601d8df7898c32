#include "game/view/sitter.h"

#include "game/view/drawing.h"

#include <stdlib.h>

static GameSitter find_object(const Game *game, GdlKind keyword, const char *name) {
    const GdlDefinition *definition = gdl_game_find(game->options.definition, keyword, name);
    for (int i = 0; definition && i < game->catalog.kind_count; i++)
        if (game->catalog.kinds[i].definition == definition && game->catalog.kinds[i].is_visible)
            return (GameSitter){keyword == GDL_KIND_ITEM ? GAME_SITTER_ITEM : GAME_SITTER_CREATURE,
                                (uint32_t)i};
    return (GameSitter){0};
}

static GameSitter find_voxel(const Game *game, const char *name) {
    char base[CORE_MAX_NAME_BYTES] = "";
    size_t length = 0;
    CorePose pose = {0};
    CoreError error;
    if (!core_pose_parse(name, &length, &pose, &error) || length >= sizeof base)
        return (GameSitter){0};
    memcpy(base, name, length);
    const GdlDefinition *definition = gdl_game_find(game->options.definition, GDL_KIND_VOXEL, base);
    if (!definition) return (GameSitter){0};
    const CoreMaterialId own = definition->voxel->material,
                         posed = core_palette_find_posed(game->options.palette, own, pose);
    return (GameSitter){GAME_SITTER_MATERIAL, posed ? posed : own};
}

GameSitter game_find_sitter(const Game *game, const char *name) {
    GameSitter sitter = find_object(game, GDL_KIND_ITEM, name);
    if (!sitter.type) sitter = find_voxel(game, name);
    if (!sitter.type) sitter = find_object(game, GDL_KIND_NPC, name);
    if (!sitter.type) sitter = find_object(game, GDL_KIND_PLAYER, name);
    if (!sitter.type && core_parse_color(name, &sitter.number)) sitter.type = GAME_SITTER_COLOR;
    return sitter;
}

// The picture's own list is set aside, as a renderer may still be reading it.
CoreInstance *game_sitter_models(Game *game, GameSitter sitter, int *count) {
    GameView *view = &game->view;
    const __typeof__(view->instances) kept = view->instances;
    memset(&view->instances, 0, sizeof view->instances);
    const bool is_listed =
        game_draw_object(game, &(GameObject){.kind = &game->catalog.kinds[sitter.number]}, 1);
    CoreInstance *models = view->instances.at;
    *count = view->instances.count;
    view->instances = kept;
    if (is_listed) return models;
    free(models);
    return NULL;
}

const CorePalette *game_palette(const Game *game) { return game->options.palette; }
