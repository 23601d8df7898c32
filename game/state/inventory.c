// The player's slots. Each holds one item, and is forgotten when that leaves.
#include "game/state/state.h"

GameObject *game_item_in(const Game *game, const GdlString *slot) {
    for (int i = 0; i < game->slot_count; i++)
        if (game->inventory[i].name == slot) return game_find(game, game->inventory[i].item);
    return NULL;
}

bool game_has_room_in(const Game *game, const GdlString *slot) {
    return game->slot_count < GAME_MAX_SLOTS && !game_item_in(game, slot);
}

void game_empty_slot_of(Game *game, const GameObject *item) {
    int kept = 0;
    for (int i = 0; i < game->slot_count; i++)
        if (game->inventory[i].item.number != item->id.number)
            game->inventory[kept++] = game->inventory[i];
    game->slot_count = kept;
}

bool game_give(Game *game, GdlString *slot, GameObject *item) {
    if (!game_has_room_in(game, slot)) return false;
    game_empty_slot_of(game, item);
    game->inventory[game->slot_count++] = (GameSlot){slot, item->id};
    item->level = GAME_CARRIED;
    item->carrier = (GameId){0};
    item->is_awake = game->has_changed_roster = true;
    game_refresh_traits(game, item);
    return true;
}
