// Gives players their objects and inventories, and takes them back.
#include "game/records/store.h"
#include "game/systems/systems.h"

#include <assert.h>

enum { LOSS_COLOR = 0xff6666, LOSS_TICKS = 3 * GAME_TICKS_PER_SECOND };

static bool stock_inventory(Game *game, GamePlayer *player) {
    const GdlDatum none = gdl_none();
    const CoreVec3 nowhere = core_vec3(0, 0, 0);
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

bool game_lacks_body(const Game *game, const GamePlayer *player) {
    return game->catalog.player_kind && !player->object;
}

bool game_spawn_players(Game *game) {
    for (int i = 0; i < game->everyone.count; i++) {
        GamePlayer *player = game->everyone.at[i];
        if (player->is_away || !game_lacks_body(game, player)) continue;
        if (!game_spawn_body(game, player)) return false;
        game_sort_objects(game); // It may have the number of an earlier player.
        if (!stock_inventory(game, player)) return false;
    }
    return true;
}

static void discard_inventory(Game *game, GamePlayer *player) {
    while (player->slot_count) game_remove(game, game_find(game, player->inventory[0].item));
    for (int i = 0; i < player->unseen_slots.count; i++)
        game_store_drop(game, player->unseen_slots.at[i].slot.item.number);
}

// Or it would not know why it is back at the start.
static void tell_of_loss(Game *game, GamePlayer *player) {
    GdlString *text = gdl_heap_permanent(&game->machine.heap, "You lost, and start over.");
    if (game_has_memory(game, text != NULL))
        player->hud[player->hud_count++] = (GameHudEntry){GAME_HUD_MESSAGE, NULL, text, LOSS_COLOR,
                                                          .end = game->machine.tick + LOSS_TICKS};
}

// The game's own last words, if it had any for the loser, say more.
static void clear_but_for_message(Game *game, GamePlayer *player) {
    GameHudEntry message = {0};
    for (int i = 0; i < player->hud_count; i++)
        if (player->hud[i].kind == GAME_HUD_MESSAGE) message = player->hud[i];
    game_clear_player(player);
    if (message.end > game->machine.tick + GAME_TICKS_PER_SECOND)
        player->hud[player->hud_count++] = message;
    else
        tell_of_loss(game, player);
}

// What rode on it stays where it fell.
void game_renew_player(Game *game, GamePlayer *player) {
    discard_inventory(game, player);
    clear_but_for_message(game, player);
    if (!player->object) return;
    for (int i = 0; i < game->roster.objects.count; i++)
        if (game->roster.objects.at[i]->carrier.number == player->object_number)
            game_detach(game, game->roster.objects.at[i]);
    if (game_renew_body(game, player->object)) stock_inventory(game, player);
}

bool game_has_room_for_player(const Game *game) {
    int needed = game->catalog.player_kind
                     ? 1 + game->catalog.player_kind->definition->object->slot_count
                     : 0;
    return game->roster.awake.count + needed <= game_limit_for_players(game, GAME_MAX_AWAKE) &&
           game->roster.objects.count + needed <= GAME_MAX_OBJECTS &&
           (int64_t)game->roster.last_number + needed <= UINT32_MAX;
}

void game_forget_player(Game *game, GamePlayer *player) {
    assert(player->is_away && game->minds.events.count == 0);
    discard_inventory(game, player);
    if (player->object)
        game_remove(game, player->object);
    else
        game_store_drop(game, player->object_number);
    game_settle(game);
    game_unlist_player(game, player);
}
