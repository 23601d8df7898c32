// Entering levels, and their cells.
#include "game/systems/cells.h"
#include "game/systems/liquids.h"
#include "game/systems/matter.h"
#include "game/systems/start.h"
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

bool game_set_surface(Game *game, bool is_smooth) {
    game->is_smooth = is_smooth;
    for (int i = 0; i < game->roster.objects.count; i++)
        game->roster.objects.at[i]->body.vain_search = 0;
    if (!game->terrain) return true;
    const CoreDensity density = gdl_landscape_density(game->ground.landscape);
    return game_has_memory(game,
                           game_terrain_set_smooth(game->terrain, is_smooth ? &density : NULL));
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
    if (game->terrain &&
        !svo_edits_hash(game->ground.edits, &game_current(game)->edit_hash, &error))
        return game_fail(game, &error);
    game_close_terrain(game);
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
    if (!game_set_surface(game, game->is_smooth)) return false;
    mark_passable(game);
    game_watch_cells(game);
    // As the last tick of a saved game did.
    game_note_walls_near_players(game);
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

// Moves it out of any solid cells. False unless that leaves it near, and no wetter than it was.
static bool step_clear(Game *game, GameObject *player) {
    GameBody body = player->body;
    if (!game_body_is_trapped(&body, game->terrain)) return true;
    bool was_wet = game_terrain_find(game->terrain, game_body_cells(&body), GAME_LIQUID);
    game_body_step(&body, game->terrain, 0);
    double distance = core_vec3_length(core_vec3_subtract(body.position, player->body.position));
    game_place(player, core_vec3_add(body.position, player->kind->offset));
    return !body.is_buried && distance <= GAME_START_REACH && (was_wet || body.submerged == 0);
}

static void stand_on_dry_ground(Game *game, GameObject *player, CoreVec3 from) {
    CoreVec3 ground, floor;
    if (!game_find_dry_ground(svo_edits_source(game->ground.edits), from, &ground)) return;
    CoreBox under = core_box_cube(game_cell_at(core_vec3(ground.x, ground.y - 1, ground.z)), 0);
    if (game_terrain_find(game->terrain, under, GAME_PASSABLE | GAME_SHAPED) &&
        game_find_ground(game, ground, &floor))
        ground = floor;
    game_place(player, core_vec3_add(ground, core_vec3(0, player->kind->offset.y, 0)));
}

// With no spawn point, or one deep in rock, the player starts on the nearest dry ground.
void game_admit_player(Game *game, GameObject *player) {
    const GdlLevel *level = game_level(game);
    CoreVec3 from = level->has_spawn_point ? level->spawn_point : core_vec3(0.5, 0, 0.5);
    game_place(player, from);
    if (!level->has_spawn_point || !step_clear(game, player)) {
        stand_on_dry_ground(game, player, from);
        step_clear(game, player);
    }
    game_set_yaw(player, game_wrap_degrees(level->yaw));
    player->pitch = level->pitch;
    player->look = player->last_look = (GameLook){.yaw = player->yaw};
    player->level = game->level;
    game_detach(game, player);
    game_bring_riders(game, player);
    game_send_engine_event(game, player, GDL_EVENT_ENTERED, gdl_none(),
                           gdl_string(game_current(game)->name));
}

bool game_enter_level(Game *game, int level) {
    game->next_level = -1;
    if ((level != game->level || !game->terrain) && !game_open_terrain(game, level)) return false;
    game->level = level;
    game->motion.touching.count = 0;
    game->effects.particle_count = 0;
    GameLevel *entered = game_current(game);
    GdlDatum name = gdl_string(entered->name);
    game_send_engine_event(game, &entered->self, GDL_EVENT_ENTERED, gdl_none(), name);
    for (int i = 0; i < game->players.count; i++)
        if (game->players.at[i]->object) game_admit_player(game, game->players.at[i]->object);
    game_note_walls_near_players(game);
    game->roster.has_changed = true;
    game_settle(game);
    game_review_population(game, true);
    return !game->machine.is_stopped;
}

bool game_set_cell(Game *game, CoreCell cell, CoreMaterialId material) {
    CoreMaterialId before = game_terrain_material(game->terrain, cell);
    if (before == material) return true;
    SvoEdit edit = {SVO_EDIT_BOX, core_box_cube(cell, 0), .material = material};
    CoreError error;
    if (!svo_edits_apply(game->ground.edits, &edit, &error)) return game_fail(game, &error);
    return game_react_to_edit(game, cell, before, material);
}
