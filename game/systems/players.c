// Brings players into the game.
#include "game/systems/systems.h"

bool game_spawn_player(Game *game) {
    const GdlDatum none = gdl_none();
    const CoreVec3 nowhere = core_vec3(0, 0, 0);
    if (!game_spawn(game, game->player_kind, core_max(game->level, 0), nowhere, none, none))
        return false;
    game_sort_objects(game); // It may have the number of an earlier player.
    game->machine.player = game_datum_of(game->player);
    const GdlObject *syntax = game_syntax_of(game->player);
    for (int i = 0; i < syntax->slot_count; i++) {
        GdlString *slot = gdl_heap_permanent(&game->machine.heap, syntax->inventory[i]->name);
        GdlString *name = gdl_heap_permanent(&game->machine.heap, syntax->inventory[i]->item.text);
        if (!game_has_memory(game, slot && name)) return false;
        GameObject *item =
            game_spawn(game, game_meaning(name)->item, GAME_CARRIED, nowhere, none, none);
        if (item && game_give(game, slot, item)) continue;
        gdl_machine_stop(&game->machine, "the inventory has more than %d slots", GAME_MAX_SLOTS);
        return false;
    }
    return true;
}
