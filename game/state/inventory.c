// The players' slots. Each holds one item, and is forgotten when that leaves.
#include "game/state/state.h"

GameObject *game_item_in(const Game *game, const GamePlayer *player, const GdlString *slot) {
    for (int i = 0; i < player->slot_count; i++)
        if (player->inventory[i].name == slot) return game_find(game, player->inventory[i].item);
    return NULL;
}

GameObject *game_item_in_hand(const Game *game, const GamePlayer *player) {
    if (!player->object) return NULL;
    GdlDatum hand = game_attribute(game, player->object, game->catalog.words[GAME_WORD_HAND]);
    return hand.type == GDL_TYPE_STRING ? game_item_in(game, player, hand.string) : NULL;
}

bool game_has_room_in(const Game *game, const GamePlayer *player, const GdlString *slot) {
    return player->slot_count < GAME_MAX_SLOTS && !game_item_in(game, player, slot);
}

void game_empty_slot_of(GameObject *item) {
    GamePlayer *player = item->player;
    if (!player) return;
    int kept = 0;
    for (int i = 0; i < player->slot_count; i++)
        if (player->inventory[i].item.number != item->id.number)
            player->inventory[kept++] = player->inventory[i];
    player->slot_count = kept;
    item->player = NULL;
}

bool game_give(Game *game, GamePlayer *player, GdlString *slot, GameObject *item) {
    if (!game_has_room_in(game, player, slot)) return false;
    game_empty_slot_of(item);
    player->inventory[player->slot_count++] = (GameSlot){slot, item->id};
    item->player = player;
    item->level = GAME_CARRIED;
    item->carrier = (GameId){0};
    item->is_awake = game->roster.has_changed = true;
    game_refresh_traits(game, item);
    return true;
}

int game_carried_count(const Game *game) {
    int count = 0;
    for (int i = 0; i < game->players.count; i++) count += game->players.at[i]->slot_count;
    return count;
}
