// Players join and leave.
#include "game/records/store.h"
#include "game/systems/systems.h"

#include <assert.h>

static bool spawn_player(Game *game, GamePlayer *player) {
    const GdlDatum none = gdl_none();
    const CoreVec3 nowhere = core_vec3(0, 0, 0);
    if (!game_spawn_body(game, player)) return false;
    game_sort_objects(game); // It may have the number of an earlier player.
    const GdlObject *syntax = game_syntax_of(player->object);
    for (int i = 0; i < syntax->slot_count; i++) {
        GdlString *slot = gdl_heap_permanent(&game->machine.heap, syntax->inventory[i]->name);
        GdlString *name = gdl_heap_permanent(&game->machine.heap, syntax->inventory[i]->item.text);
        if (!game_has_memory(game, slot && name)) return false;
        GameObject *item =
            game_spawn(game, game_meaning(name)->item, GAME_CARRIED, nowhere, none, none);
        if (item && game_give(game, player, slot, item)) continue;
        gdl_machine_stop(&game->machine, "the inventory has more than %d slots", GAME_MAX_SLOTS);
        return false;
    }
    return true;
}

bool game_lacks_bodies(const Game *game) {
    for (int i = 0; game->catalog.player_kind && i < game->players.count; i++)
        if (!game->players.at[i]->object) return true;
    return false;
}

bool game_spawn_players(Game *game) {
    for (int i = 0; game->catalog.player_kind && i < game->players.count; i++)
        if (!game->players.at[i]->object && !spawn_player(game, game->players.at[i])) return false;
    return true;
}

bool game_has_room_for_player(const Game *game) {
    int needed = game->catalog.player_kind
                     ? 1 + game->catalog.player_kind->definition->object->slot_count
                     : 0;
    return game->roster.awake.count + needed <= GAME_MAX_AWAKE &&
           game->roster.objects.count + needed <= GAME_MAX_OBJECTS &&
           (int64_t)game->roster.last_number + needed <= UINT32_MAX;
}

void game_join(Game *game, int number) {
    assert(game_has_room_for_player(game));
    GamePlayer *player = game_list_player(game, number);
    if (!player || !game_spawn_players(game)) return;
    if (player->object) game_admit_player(game, player->object);
    game_note_walls_near_players(game);
    game_settle(game);
    game_review_population(game, true);
}

static void discard_unseen(Game *game, uint32_t number) {
    GamePacked packed;
    if (game_store_take(game, number, &packed)) core_bytes_free(&packed.bytes);
}

void game_leave(Game *game, GamePlayer *player) {
    assert(game->minds.events.count == 0);
    while (player->slot_count) game_remove(game, game_find(game, player->inventory[0].item));
    for (int i = 0; i < player->unseen_slots.count; i++)
        discard_unseen(game, player->unseen_slots.at[i].slot.item.number);
    if (player->object)
        game_remove(game, player->object);
    else
        discard_unseen(game, player->object_number);
    game_settle(game);
    game_unlist_player(game, player);
    game_note_walls_near_players(game);
}
