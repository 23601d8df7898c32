#include "game/view/hotbar.h"

#include "game/stacks/stacks.h"
#include "game/view/camera.h"
#include "gdl/behavior/titles.h"

static const char *title_of(Game *game, GameStack stack) {
    const GdlString *key = gdl_heap_permanent(&game->machine.heap, "Title");
    const GdlDatum own = key ? game_stack_attribute(game, stack, key) : gdl_none();
    if (own.type == GDL_TYPE_STRING) return own.string->text;
    const GdlString *title =
        gdl_heap_permanent(&game->machine.heap, gdl_title_of(&game->machine, stack.kind).text);
    return title ? title->text : "";
}

void game_fill_hotbar(Game *game, const GameObject *holder, GameHudItem *hotbar, GameHud *hud) {
    GameStacks stacks;
    game_start_looking(game);
    game_read_stacks(game, game_datum_of(holder), &stacks);
    hotbar->size = core_clamp(stacks.slot_count, 1, (int)hotbar->size);
    const double hand = holder ? game_number_attribute(game, holder, GAME_WORD_HAND, -1) : -1;
    hud->slot_in_hand = hand >= 0 && hand < hotbar->size ? (int)hand : -1;
    for (int i = 0; i < hotbar->size; i++) {
        const GameStack stack = i < stacks.count ? stacks.at[i] : (GameStack){0};
        hud->slots[i] = (GameHudSlot){.condition = -1};
        if (!stack.kind) continue;
        hud->slots[i] =
            (GameHudSlot){stack.kind->text, stack.count, game_stack_condition(game, stack)};
        if (i == hud->slot_in_hand) hotbar->text = title_of(game, stack);
    }
}
