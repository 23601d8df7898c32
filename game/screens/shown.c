// Keeps what each player is shown.
#include "game/screens/glance.h"
#include "game/screens/opening.h"
#include "game/screens/resolve.h"
#include "game/screens/screens.h"
#include "game/state/stages.h"

static bool pauses(Game *game, const GamePlayer *player, const GameOpenScreen *open) {
    return game_is_single_player(game) &&
           game_screen_says(game, player, open, GDL_KEY_PAUSES, false);
}

static void refresh_screen(Game *game, GamePlayer *player) {
    CoreWidgets *list = &player->screens.screen.list;
    const GameOpenScreen *open = game_lasting_screen(game, player);
    core_widgets_clear(list);
    if (!open) return;
    game_resolve_screen(game, player, open, list, NULL);
    list->pauses = pauses(game, player, open);
    list->stays_open = !game_screen_says(game, player, open, GDL_KEY_CLOSABLE, true);
}

static void refresh_layouts(Game *game, GamePlayer *player) {
    game_resolve_screen(game, player, NULL, &player->screens.layouts.list, NULL);
}

static void keep_fresh(Game *game, GamePlayer *player, GameShown *shown,
                       void (*refresh)(Game *, GamePlayer *)) {
    if (shown->is_fresh || player->screens.is_told) return;
    const int watched = game_turn_to_player(game, player->number);
    refresh(game, player);
    game_turn_to(game, watched);
    shown->is_fresh = true;
}

const CoreWidgets *game_screen(Game *game, int number) {
    GamePlayer *player = game_find_player(game, number);
    if (!player || !(player->screens.open.definition || player->screens.is_told)) return NULL;
    GameShown *shown = &player->screens.screen;
    keep_fresh(game, player, shown, refresh_screen);
    return shown->list.name ? &shown->list : NULL;
}

const CoreWidgets *game_layouts(Game *game, int number) {
    static const CoreWidgets nothing;
    GamePlayer *player = game_find_player(game, number);
    if (!player) return &nothing;
    if (player->object && gdl_game_screens(game->options.definition)->layout_count > 0)
        keep_fresh(game, player, &player->screens.layouts, refresh_layouts);
    return &player->screens.layouts.list;
}

// A player who is alone is in the level at hand.
bool game_is_paused(Game *game) {
    const GamePlayer *player = game_find_player(game, 0);
    if (!player) return false;
    const GameScreens *screens = &player->screens;
    if (screens->is_told) return screens->screen.list.pauses;
    return screens->open.definition && pauses(game, player, &screens->open) &&
           game_lasting_screen(game, player);
}

static bool read_shown(GamePlayer *player, GameShown *shown, CoreByteReader *reader) {
    player->screens.is_told = true;
    return core_widgets_read(&shown->list, reader);
}

bool game_read_screen(Game *game, int number, CoreByteReader *reader) {
    GamePlayer *player = game_find_player(game, number);
    return player && read_shown(player, &player->screens.screen, reader);
}

bool game_read_layouts(Game *game, int number, CoreByteReader *reader) {
    GamePlayer *player = game_find_player(game, number);
    return player && read_shown(player, &player->screens.layouts, reader);
}
