// Indexes objects by place and kind. Sleepers have an index of their own, which seldom changes.
// An id in either is an object's `order`, so answers do not depend on how slots were reused.
#include "game/state/state.h"

enum { STEPS_PER_POINT_ADDED = 2 };

static void add(Game *game, GameIndex *index, const GameObject *object) {
    game_has_memory(game,
                    game_index_add(index, object->order, object->kind->number, object->position));
}

void game_register_newcomer(Game *game, const GameObject *object) {
    if (game->awake_register.is_fresh) add(game, game->awake_register.index, object);
}

void game_relocate(Game *game, GameObject *object, CoreVec3 position) {
    game_place(object, position);
    GameRegister *kept = object->is_awake ? &game->awake_register : &game->sleeper_register;
    if (kept->is_fresh)
        kept->is_fresh =
            game_index_move(kept->index, object->order, object->kind->number, position);
}

GameIndex *game_index_of(Game *game, bool is_awake) {
    GameRegister *kept = is_awake ? &game->awake_register : &game->sleeper_register;
    if (kept->is_fresh) return kept->index;
    const GameObjects *objects = is_awake ? &game->awake : &game->placed;
    game_index_clear(kept->index);
    for (int i = 0; i < objects->count; i++)
        if (objects->at[i]->is_awake == is_awake && game_is_placed(game, objects->at[i]))
            add(game, kept->index, objects->at[i]);
    gdl_machine_spend(&game->machine, (int64_t)objects->count * STEPS_PER_POINT_ADDED);
    kept->is_fresh = true;
    return kept->index;
}
