// Indexes objects by place and kind. Sleepers have an index of their own, which seldom changes.
// Ids in both rise in order of spawning, so answers do not depend on how slots were reused.
#include "game/state/state.h"

#include <stdlib.h>

enum { STEPS_PER_POINT_ADDED = 2, FEW_PLAYERS = 8 };

bool game_create_registers(Game *game) {
    game->registers.awake.index = game_index_create();
    game->registers.sleepers.index = game_index_create();
    return game->registers.awake.index && game->registers.sleepers.index;
}

void game_free_registers(Game *game) {
    GameRegisters *registers = &game->registers;
    game_index_destroy(registers->awake.index);
    game_index_destroy(registers->sleepers.index);
    free((void *)registers->obstacles.at);
    free((void *)registers->fixtures.at);
    free((void *)registers->gateways.at);
    free((void *)registers->found.at);
    free(registers->passages.at);
}

static void add(Game *game, GameIndex *index, const GameObject *object) {
    game_has_memory(game, game_index_add(index, game_id_in_index(object, object->is_awake),
                                         object->kind->number, object->position));
}

void game_register_newcomer(Game *game, const GameObject *object) {
    if (game->registers.awake.is_fresh) add(game, game->registers.awake.index, object);
}

void game_relocate(Game *game, GameObject *object, CoreVec3 position) {
    game_place(object, position);
    game->registers.are_bodies_fresh &= !object->player;
    GameRegister *kept = object->is_awake ? &game->registers.awake : &game->registers.sleepers;
    if (kept->is_fresh)
        kept->is_fresh = game_index_move(kept->index, game_id_in_index(object, object->is_awake),
                                         object->kind->number, position);
}

GameIndex *game_index_of(Game *game, bool is_awake) {
    GameRegister *kept = is_awake ? &game->registers.awake : &game->registers.sleepers;
    if (kept->is_fresh) return kept->index;
    const GameObjects *objects = is_awake ? &game->roster.awake : &game->roster.placed;
    game_index_clear(kept->index);
    for (int i = 0; i < objects->count; i++) {
        GameObject *object = objects->at[i];
        if (object->is_awake != is_awake || !game_is_placed(game, object)) continue;
        object->was_sleeper |= !is_awake;
        add(game, kept->index, object);
    }
    gdl_machine_spend(&game->machine, (int64_t)objects->count * STEPS_PER_POINT_ADDED);
    kept->is_fresh = true;
    return kept->index;
}

GameObject *game_nearest_body(Game *game, CoreVec3 point) {
    GamePins *pins = &game->registers.bodies;
    if (game->players.count <= FEW_PLAYERS) return game_nearest_player(game, point);
    if (!game->registers.are_bodies_fresh) {
        pins->count = 0;
        for (int i = 0; i < game->players.count; i++)
            if (game->players.at[i]->object)
                game_add_pin(pins, i, game->players.at[i]->object->position);
        game_sort_pins(pins);
        game->registers.are_bodies_fresh = true;
    }
    const int place = game_nearest_pin(pins, point).id;
    return place < 0 ? NULL : game->players.at[place]->object;
}
