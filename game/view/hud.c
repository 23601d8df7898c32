// What a player is shown, as data for a window to draw.
#include "game/state/state.h"
#include "game/view/view.h"

// However short it is, it starts opaque. Its `fraction` is the part of a fade that it has no time
// for.
static double message_opacity(const Game *game, const GameHudEntry *entry) {
    int ticks = (int)lround(GAME_MESSAGE_FADE_TICKS * (1 - entry->fraction));
    return game_fade(game, entry->end, core_max(ticks, 1));
}

void game_hud(const Game *game, int viewer, GameHud *hud) {
    const GamePlayer *player = game_find_player(game, viewer);
    *hud = (GameHud){0};
    if (!player) return;
    for (int i = 0; i < player->hud_count; i++) {
        const GameHudEntry *entry = &player->hud[i];
        bool is_message = entry->kind == GAME_HUD_MESSAGE;
        double fraction = is_message ? message_opacity(game, entry) : entry->fraction;
        if (!is_message || fraction > 0)
            hud->items[hud->count++] =
                (GameHudItem){entry->kind, entry->text->text, entry->color, .fraction = fraction};
    }
    hud->hurt_flash =
        player->object ? game_fade(game, player->object->flash_end, GAME_FLASH_TICKS) : 0;
    hud->hit_marker = game_fade(game, player->hit_marker_end, GAME_FLASH_TICKS);
}
