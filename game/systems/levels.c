// Opening levels, and their cells.
#include "game/state/stages.h"
#include "game/systems/cells.h"
#include "game/systems/liquids.h"
#include "game/systems/matter.h"
#include "gdl/landscape/density.h"

enum { GROUND_SEARCH_CELLS = 1024 };

void game_close_terrain(Game *game) {
    game_unwatch_cells(game);
    game_close_liquids(game);
    game_close_matter(game);
    game_prospect_destroy(game->prospect);
    game->prospect = NULL;
    gdl_spawn_finder_destroy(game->spawn_finder);
    game_terrain_destroy(game->terrain);
    svo_tree_destroy(game->tree);
    game->spawn_finder = NULL;
    game->terrain = NULL;
    game->tree = NULL;
    game->ground = (GameGround){0};
}

static bool apply_surface(Game *game, GameTerrain *terrain, const GdlLandscape *landscape) {
    if (!terrain) return true;
    const CoreDensity density = gdl_landscape_density(landscape);
    return game_has_memory(game,
                           game_terrain_set_smooth(terrain, game->is_smooth ? &density : NULL));
}

static void forget_vain_searches(const Game *game) {
    for (int i = 0; i < game->roster.objects.count; i++)
        game->roster.objects.at[i]->body.vain_search = 0;
}

bool game_set_surface(Game *game, bool is_smooth) {
    game->is_smooth = is_smooth;
    forget_vain_searches(game);
    for (int i = 0; i < game->level_count; i++) {
        const GameStage *stage = game->levels[i].stage;
        if (stage && !apply_surface(game, stage->terrain, stage->ground.landscape)) return false;
    }
    return apply_surface(game, game->terrain, game->ground.landscape);
}

void game_share_memory(Game *game) {
    size_t count = 1;
    for (int i = 0; i < game->level_count; i++) count += game->levels[i].stage != NULL;
    for (int level = -1; (level = game_next_live_level(game, level)) >= 0;) {
        const GameStage *stage = game->levels[level].stage;
        GameTerrain *terrain = stage ? stage->terrain : game->terrain;
        if (terrain) game_terrain_set_budget(terrain, game->options.memory / count);
    }
}

// A voxel is as its definition says. The plants of an imported build have none, and stop nobody.
static void mark_passable(Game *game) {
    const GameOptions *options = &game->options;
    for (uint32_t id = 1; id < options->palette->count; id++) {
        const CoreGeometry *geometry = core_geometry_of(options->palette, (CoreMaterialId)id);
        if (geometry && geometry->pieces[0].is_sheet)
            game_terrain_set_matter(game->terrain, (CoreMaterialId)id, GAME_PASSABLE);
    }
    for (int i = 0; i < gdl_game_definition_count(options->definition); i++) {
        const GdlDefinition *definition = gdl_game_syntax(options->definition, i);
        if (definition->kind == GDL_KIND_VOXEL)
            game_terrain_set_matter(game->terrain, definition->voxel->material,
                                    definition->voxel->is_passable ? GAME_PASSABLE : 0);
    }
}

bool game_open_terrain(Game *game, int level) {
    const GameOptions *options = &game->options;
    CoreError error;
    if (!game_has_memory(game, game->motion.crowd || game_create_motion(game))) return false;
    game->levels[level].edit_hash = 0;
    if (!options->host.enter_level(options->host.context, game->levels[level].definition,
                                   &game->ground, &error))
        return game_fail(game, &error);
    game->tree = svo_tree_create(&(SvoTreeOptions){.source = svo_edits_source(game->ground.edits),
                                                   .budget = options->memory});
    game->terrain = game->tree ? game_terrain_create(game->tree) : NULL;
    game->spawn_finder = gdl_spawn_finder_create(game->ground.landscape);
    if (!game_has_memory(game, game->terrain && game->spawn_finder && game_open_matter(game) &&
                                   game_open_liquids(game)))
        return false;
    forget_vain_searches(game);
    if (!apply_surface(game, game->terrain, game->ground.landscape)) return false;
    mark_passable(game);
    game_watch_cells(game);
    return true;
}

static bool is_solid(Game *game, CoreVec3 point) {
    return game_terrain_find(game->terrain, core_box_cube(game_cell_at(point), 0), GAME_SOLID);
}

static bool find_uneven_ground(Game *game, CoreVec3 from, CoreVec3 *ground) {
    *ground = from;
    for (int i = 0; game_is_solid_at(game->terrain, *ground); i++) {
        if (i == GROUND_SEARCH_CELLS) return false;
        ground->y = floor(ground->y) + 1;
    }
    const GameRay down = {*ground, core_vec3(0, -1, 0), GROUND_SEARCH_CELLS, 0};
    GameHit hit;
    const bool is_found = game_trace_cells(game->terrain, &down, GAME_SOLID, &hit);
    ground->y -= is_found ? hit.distance : down.range;
    ground->y = round(ground->y * 0x1p20) * 0x1p-20; // Where a body would rest.
    return is_found;
}

bool game_find_ground(Game *game, CoreVec3 from, CoreVec3 *ground) {
    if (game_terrain_has_relief(game->terrain)) return find_uneven_ground(game, from, ground);
    *ground = core_vec3(from.x, floor(from.y), from.z);
    bool is_buried = is_solid(game, from);
    for (int i = 0; i < GROUND_SEARCH_CELLS; i++) {
        ground->y += is_buried ? 1 : -1;
        if (is_solid(game, *ground) == is_buried) continue;
        ground->y += !is_buried;
        return true;
    }
    return false;
}

bool game_set_cell(Game *game, CoreCell cell, CoreMaterialId material) {
    CoreMaterialId before = game_terrain_material(game->terrain, cell);
    if (before == material) return true;
    SvoEdit edit = {SVO_EDIT_BOX, core_box_cube(cell, 0), .material = material};
    CoreError error;
    if (!svo_edits_apply(game->ground.edits, &edit, &error)) return game_fail(game, &error);
    return game_react_to_edit(game, cell, before, material);
}
