// Runs collapse for the level, and turns what its clumps hit into events.
#include "game/cells/lively.h"
#include "game/effects/effects.h"
#include "game/systems/cells.h"
#include "game/systems/matter.h"

#include <stdlib.h>

enum { PERCH_REVIEW_TICKS = 8 };
#define HARMLESS_SPEED 4.0
#define HARM 0.5 // For each cell a second past that, times the square root of the clump's cells.

static GameBodies find_bystanders(void *context, CoreVec3 centre, double radius) {
    Game *game = context;
    const GameObjects *near =
        game_within(game, &(GameSearch){centre, .radius = radius + game->catalog.widest_reach});
    game->motion.bodies.count = 0;
    for (int i = 0; i < near->count; i++)
        if (!near->at[i]->body.is_ghost)
            game_has_memory(game, CORE_APPEND(game->motion.bodies, &near->at[i]->body));
    return (GameBodies){game->motion.bodies.at, (uint32_t)game->motion.bodies.count};
}

static bool is_asleep(void *context, CoreVec3 point) {
    return !game_may_stay_awake(context, &(GameObject){.position = point});
}

static GameHabit habit_of(const void *context, CoreMaterialId material) {
    const GdlVoxel *voxel = game_voxel_of(context, material);
    if (!voxel || voxel->falling == GDL_FALLS_BY_LEVEL) return GAME_FALLS_WITH_PIECE;
    return voxel->falling == GDL_FALLS_NEVER ? GAME_NEVER_FALLS : GAME_FALLS_LOOSELY;
}

bool game_open_matter(Game *game) {
    GameMatterState *matter = &game->matter;
    const GdlGame *text = game->options.definition;
    matter->voxel_count = game->options.palette->count;
    matter->voxels = (const GdlVoxel **)calloc(matter->voxel_count + 1, sizeof(GdlVoxel *));
    matter->collapse = game_collapse_create(game->terrain, game->ground.edits,
                                            gdl_landscape_source(game->ground.landscape),
                                            (GameBystanders){find_bystanders, game, is_asleep});
    for (int i = 0; matter->voxels && i < gdl_game_definition_count(text); i++) {
        const GdlDefinition *definition = gdl_game_syntax(text, i);
        if (definition->kind == GDL_KIND_VOXEL)
            matter->voxels[definition->voxel->material] = definition->voxel;
    }
    if (matter->collapse) game_collapse_set_palette(matter->collapse, game->options.palette);
    if (matter->collapse && (game->catalog.has_loose_voxels || game->catalog.has_hanging_voxels))
        game_collapse_set_habits(matter->collapse, (GameHabits){habit_of, game});
    return matter->voxels && matter->collapse;
}

void game_close_matter(Game *game) {
    game_free_lively_blocks(game);
    game_collapse_destroy(game->matter.collapse);
    free((void *)game->matter.voxels);
    free(game->matter.bursts.at);
    game->matter = (GameMatterState){0};
}

bool game_disturb(Game *game, CoreCell cell) {
    return !game_level_allows(game, GAME_WORD_COLLAPSE) ||
           game_has_memory(
               game, game_cell_set_add(&game_current(game)->rubble.disturbed, game_leaf_of(cell)));
}

static void strike(Game *game, GameClump *clump, GameObject *victim) {
    const GameBody *body = &victim->body;
    if (body->is_ghost) return;
    for (int i = 0; i < GAME_CLUMP_VICTIMS; i++)
        if (clump->victims[i] == victim->id.number) return;
    GameBlock block = game_block_of(body);
    double speed = game_clump_speed_in(clump, &block, victim->velocity);
    if (speed <= HARMLESS_SPEED) return;
    memmove(clump->victims + 1, clump->victims, sizeof clump->victims - sizeof *clump->victims);
    clump->victims[0] = victim->id.number;
    game_show_hurt(game, victim);
    victim->flash_end = game->machine.tick + GAME_FLASH_TICKS;
    game_send_engine_event(game, victim, GDL_EVENT_DAMAGED, gdl_none(),
                           gdl_float(HARM * (speed - HARMLESS_SPEED) * sqrt(clump->cell_count)));
}

static void report_blows(Game *game, GameClump *clump) {
    CoreVec3 home = game_cell_offset(clump->home, core_cell(0, 0, 0));
    if (clump->impact_speed > HARMLESS_SPEED)
        game_note(game, (GameHappening){GAME_CLUMP_LANDED, core_vec3_add(home, clump->impact_point),
                                        game_clump_material(clump, 0), clump->impact_speed});
    if (core_vec3_length(clump->velocity) + core_vec3_length(clump->spin) * clump->radius <=
        HARMLESS_SPEED)
        return;
    GameSearch search = {core_vec3_add(home, clump->pose.position),
                         .radius = clump->radius + game->catalog.widest_reach};
    const GameObjects *near = game_within(game, &search);
    for (int i = 0; i < near->count; i++) strike(game, clump, near->at[i]);
}

void game_crumble(Game *game) {
    GameLevel *level = game_current(game);
    GameRubble *rubble = &level->rubble;
    for (int i = 0; i < game->level_count; i++)
        svo_heat_sweep(&game->levels[i].heat, game->machine.tick);
    if (!game_level_allows(game, GAME_WORD_COLLAPSE))
        game_cell_set_clear(&rubble->disturbed);
    else if (rubble->perched.count > 0 && game->machine.tick % PERCH_REVIEW_TICKS == 0)
        game_has_memory(game, game_collapse_review_perches(game->matter.collapse, rubble));
    uint64_t seed = core_mix64(game->machine.seed ^ core_mix64((uint64_t)game->machine.tick));
    CoreError error;
    game_collapse_expect_diggers(game->matter.collapse, game->players.count);
    game->changes.cause = GAME_BY_FALL;
    bool has_stepped =
        game_collapse_step(game->matter.collapse, rubble, game_gravity(game), seed, &error);
    game->changes.cause = GAME_BY_EDIT;
    if (!has_stepped) {
        game_fail(game, &error);
        return;
    }
    game_unload_landed_cells(game);
    const GameBatch *changes = game_collapse_changes(game->matter.collapse);
    for (int i = 0; i < changes->count; i++) svo_heat_clear(&level->heat, changes->at[i].cell);
    for (int i = 0; i < core_min(rubble->clumps.count, GAME_MAX_MOVING_CLUMPS); i++)
        report_blows(game, &rubble->clumps.at[i]);
}
