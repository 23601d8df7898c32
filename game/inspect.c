#include "game/inspect.h"

#include "game/systems/systems.h"

GameId game_player(const Game *game) { return game->player ? game->player->id : (GameId){0}; }
int game_object_count(const Game *game) { return game->placed.count; }
GameId game_object_at(const Game *game, int index) { return game->placed.at[index]->id; }

bool game_object_info(const Game *game, GameId id, GameObjectInfo *info) {
    const GameObject *object = game_find(game, id);
    if (!object) return false;
    *info = (GameObjectInfo){id,
                             object->kind->name->text,
                             object->position,
                             object->yaw,
                             object->pitch,
                             object->is_awake};
    return true;
}

GameId game_pick(Game *game, CoreVec3 origin, CoreVec3 direction, double range) {
    if (!game->terrain) return (GameId){0};
    game->machine.steps_left = INT64_MAX; // Looking costs the scripts nothing,
    GameRay ray = {origin, direction, fmin(range, GAME_MAX_TRACE_RANGE), 0};
    const GameObject *object = game_trace_objects(game, ray, game->player);
    game->awake_register.is_fresh = false; // and leaves nothing that the next tick could notice.
    return object ? object->id : (GameId){0};
}

GameAttributes game_object_attributes(const Game *game, GameId id) {
    const GameObject *object = game_find(game, id);
    return object ? object->attributes : (GameAttributes){0};
}

GameAttributes game_level_attributes(const Game *game) {
    return game_current(game)->self.attributes;
}

int game_slot_count(const Game *game) { return game->slot_count; }

GameId game_slot(const Game *game, int index, const char **name) {
    *name = game->inventory[index].name->text;
    return game->inventory[index].item;
}
