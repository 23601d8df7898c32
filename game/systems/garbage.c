// Frees the strings, lists and maps that nothing holds. Between ticks, no stack holds any.
#include "game/hud/display.h"
#include "game/systems/systems.h"

static void mark(void *context, GdlDatum value) {
    (void)context;
    gdl_heap_mark(value);
}

static void mark_object(const GameObject *object) { game_visit_values(object, mark, NULL); }

static void mark_player(const GamePlayer *player) {
    game_visit_screen_values(&player->screens, mark, NULL);
    game_keep_display_strings(player->display);
    for (int i = 0; i < player->control_count; i++)
        gdl_heap_mark(gdl_string(player->controls[i].name));
    for (int i = 0; i < player->slot_count; i++)
        gdl_heap_mark(gdl_string(player->inventory[i].name));
    for (int i = 0; i < player->hud_count; i++) {
        gdl_heap_mark(gdl_string(player->hud[i].name));
        gdl_heap_mark(gdl_string(player->hud[i].text));
    }
}

void game_collect_garbage(Game *game) {
    GdlHeap *heap = &game->machine.heap;
    if (!gdl_heap_wants_sweep(heap) && heap->bytes <= GAME_MAX_SCRIPT_BYTES) return;
    for (int i = 0; i < game->roster.objects.count; i++) mark_object(game->roster.objects.at[i]);
    for (int i = 0; i < game->level_count; i++) {
        mark_object(&game->levels[i].self);
        game_visit_cell_values(&game->levels[i].cells, mark, NULL);
    }
    for (int i = 0; i < game->everyone.count; i++) mark_player(game->everyone.at[i]);
    gdl_heap_sweep(heap);
    game->machine.greediest_bytes = 0;
    if (heap->bytes <= GAME_MAX_SCRIPT_BYTES) return;
    game->machine.node = game->machine.greediest; // The last node to run may have made nothing.
    gdl_machine_stop(&game->machine, "the scripts keep more than %d MB of strings, lists and maps",
                     GAME_MAX_SCRIPT_BYTES >> 20);
}
