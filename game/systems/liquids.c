#include "game/systems/liquids.h"

#include "game/liquids/fluids.h"

bool game_open_liquids(Game *game) {
    const GameOptions *options = &game->options;
    if (!game_has_lively_liquid(options->definition)) return true;
    game->flow = game_flow_create(options->definition, options->palette, game->ground.edits);
    return game->flow != NULL;
}

void game_close_liquids(Game *game) {
    game_flow_destroy(game->flow);
    game->flow = NULL;
}

static bool is_liquid(Game *game, CoreCell cell) {
    return game_terrain_find(game->terrain, core_box_cube(cell, 0), GAME_LIQUID);
}

void game_stir_liquids(Game *game, GameChange change) {
    GameFlowEdit edit = {change.cell, change.before, change.now, is_liquid(game, change.cell)};
    for (int face = 0; face < GAME_FACES && !edit.is_near_liquid; face++)
        edit.is_near_liquid = is_liquid(game, game_cell_beyond(change.cell, face));
    game_has_memory(game, game_flow_note(game->flow, &game_current(game)->stirring, edit));
}

void game_move_liquids(Game *game) {
    GameLevel *level = game_current(game);
    if (!game->flow) {
        game_stirring_free(&level->stirring); // Saved under a text whose liquids moved.
        return;
    }
    CoreError error;
    if (!game_flow_tick(game->flow, &level->stirring, game->machine.tick, &error))
        game_fail(game, &error);
}
