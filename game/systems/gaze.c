// Uses what the players aim at.
#include "game/cells/events.h"
#include "game/search/fixtures.h"
#include "game/state/arm.h"
#include "game/systems/systems.h"

static void use_aimed_cell(Game *game, const GameObject *player, const GameRay *ray) {
    GameHit hit;
    if (!game_any_cell_takes(game, GDL_CELL_USED) ||
        !game_trace_cells(game->terrain, ray, GAME_AIMABLE, &hit))
        return;
    GameCellEvent event = game_cell_event(
        game, hit.cell, game_terrain_material(game->terrain, hit.cell), GDL_CELL_USED);
    event.sender = game_datum_of(player);
    game_send_cell_event(game, event, game_new_prompting(game, player->player));
}

static void use_aimed_object(Game *game, const GameObject *player) {
    if (!player || !game_control(player->player, game->catalog.words[GAME_WORD_USE]).was_pressed)
        return;
    double reach = game_arm_length(game, player);
    GameRay ray = game_gaze(player, reach);
    const GameObject *used = game_trace_objects(game, ray, player);
    ray.range = game_range_among_walls(game, &ray, player);
    if (!used) used = game_trace_open_fixtures(game, ray);
    if (used)
        game_send_event(game, (GameEvent){game_datum_of(used), game_datum_of(player), gdl_none(),
                                          game->catalog.engine_handlers[GDL_EVENT_USED],
                                          .prompting = game_new_prompting(game, player->player)});
    else
        use_aimed_cell(game, player, &ray);
}

void game_use_aimed_objects(Game *game) {
    for (int i = 0; i < game->players.count; i++)
        use_aimed_object(game, game->players.at[i]->object);
}
