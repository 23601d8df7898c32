#include "game/inspect.h"
#include "game/paging/forms.h"

#include "game/records/index.h"
#include "game/records/store.h"
#include "game/systems/systems.h"

GameId game_player(const Game *game, int player) {
    const GameObject *object = game_player_object(game, player);
    return object ? object->id : (GameId){0};
}

static GameObjectInfo info_of(const GameObject *object) {
    return (GameObjectInfo){object->id,    object->kind->name->text, object->position, object->yaw,
                            object->pitch, object->is_awake};
}

bool game_object_info(const Game *game, GameId id, GameObjectInfo *info) {
    const GameObject *object = game_find(game, id);
    if (object) *info = info_of(object);
    return object != NULL;
}

uint32_t game_number_in_value(Game *game, const GdlDatum *value) {
    GameId id = game_id_from_bits(value->object);
    const GamePacked *packed = id.slot == GAME_NO_SLOT ? game_store_find(game, id.number) : NULL;
    return game_find(game, id) || (packed && game_is_seen(game, packed)) ? id.number : 0;
}

int64_t game_level_population(Game *game) {
    return game->roster.placed.count +
           game_count_paged(game, &(GamePagedSearch){.radius = INFINITY});
}

typedef struct {
    Game *game;
    GameObjectVisitor *visit;
    void *context;
    int next_placed;
} Visit;

static bool visit_object(const Visit *visit, const GameObject *object) {
    GameObjectInfo info = info_of(object);
    return visit->visit(visit->context, &info, object->attributes);
}

static bool visit_placed_up_to(Visit *visit, uint32_t number) {
    const GameObjects *placed = &visit->game->roster.placed;
    while (visit->next_placed < placed->count &&
           placed->at[visit->next_placed]->id.number <= number)
        if (!visit_object(visit, placed->at[visit->next_placed++])) return false;
    return true;
}

static bool visit_paged(const Visit *visit, const GamePacked *packed) {
    Game *game = visit->game;
    if (!game_is_seen(game, packed)) return true;
    GameObject object = {{GAME_NO_SLOT, packed->number},
                         .kind = game_find_kind(game, packed->kind)};
    CoreError error;
    bool is_read = game_unpack(game, packed, &object, &error) || game_fail_paging(game, &error);
    object.is_awake = false;
    bool goes_on = is_read && game_add_attributes(game, &object, &object.kind->attributes) &&
                   visit_object(visit, &object);
    game_free_components(game, &object);
    return goes_on;
}

static bool has_paged(const Game *game, CoreError *error) {
    if (game->paging.has_failed) *error = game->paging.failure;
    return !game->paging.has_failed;
}

bool game_visit_objects(Game *game, GameObjectVisitor *visitor, void *context, CoreError *error) {
    Visit visit = {game, visitor, context, 0};
    bool goes_on = true;
    int64_t left = game->paging.count;
    for (int64_t number = 1; goes_on && left > 0 && number <= game->roster.last_number; number++) {
        const GamePacked *packed = game_store_find(game, (uint32_t)number);
        left -= packed != NULL;
        goes_on =
            visit_placed_up_to(&visit, (uint32_t)number) && !game->paging.has_failed &&
            (!packed || packed->level != game_current(game)->key || visit_paged(&visit, packed));
        if (number % GAME_OBJECTS_PER_PAGE != 0) continue;
        game_release_records(game, true);
        game_collect_garbage(game);
    }
    if (goes_on) visit_placed_up_to(&visit, UINT32_MAX);
    return has_paged(game, error);
}

bool game_visit_object(Game *game, uint32_t number, GameObjectVisitor *visitor, void *context,
                       CoreError *error) {
    Visit visit = {game, visitor, context, 0};
    const GameObject *object = game_find_by_number(game, number);
    const GamePacked *packed = object ? NULL : game_store_find(game, number);
    if (object) visit_object(&visit, object);
    if (packed) visit_paged(&visit, packed);
    return has_paged(game, error);
}

int game_awake_count(const Game *game) {
    int count = 0;
    for (int i = 0; i < game->roster.awake.count; i++)
        count += game_is_placed(game, game->roster.awake.at[i]);
    return count;
}

GameAttributes game_level_attributes(const Game *game) {
    return game_current(game)->self.attributes;
}

int game_slot_count(const Game *game, int player) {
    return game_find_player(game, player)->slot_count;
}

GameId game_slot(const Game *game, int player, int index, const char **name) {
    const GameSlot *slot = &game_find_player(game, player)->inventory[index];
    *name = slot->name->text;
    return slot->item;
}
