// What a player is shown, as data for a window to draw.
#include "game/hud/bytes.h"
#include "game/hud/display.h"
#include "game/view/hotbar.h"

// However short it is, it starts opaque. Its `fraction` is the part of a fade that it has no time
// for.
static double message_opacity(const Game *game, const GameHudEntry *entry) {
    int ticks = (int)lround(GAME_MESSAGE_FADE_TICKS * (1 - entry->fraction));
    return game_fade(game, entry->end, core_max(ticks, 1));
}

static const char *text_of(const GdlString *string) { return string ? string->text : NULL; }

// It fades for at most half its time, so that what is shown again in each tick never does.
static void add_styled(const Game *game, const GameDisplay *display, GameHudItem item, int64_t end,
                       GameHud *hud) {
    const bool is_message = item.kind == GAME_HUD_MESSAGE;
    item.style = game_find_style(display, is_message ? "Message" : item.name) + 1;
    const GameHudStyle *style = &hud->styles[item.style];
    item.color = (uint32_t)game_style_or(style, GAME_STYLE_COLOR, item.color);
    if (!item.icon) item.icon = style->image;
    if (item.kind == GAME_HUD_BAR && style->text) item.text = style->text;
    const double half = game_style_or(style, GAME_STYLE_SECONDS, 0) * GAME_TICKS_PER_SECOND / 2;
    if (end && !is_message)
        item.fade =
            1 - game_fade(game, end, (int)core_clamp_real(half, 1, GAME_MESSAGE_FADE_TICKS));
    hud->items[hud->count++] = item;
}

static void add_entry(const Game *game, const GamePlayer *player, const GameHudEntry *entry,
                      GameHud *hud) {
    const bool is_message = entry->kind == GAME_HUD_MESSAGE;
    const GameHudItem item = {entry->kind, entry->text->text, entry->color,
                              is_message ? message_opacity(game, entry) : entry->fraction,
                              .name = entry->name ? entry->name->text : ""};
    if (!is_message || item.fraction > 0) add_styled(game, player->display, item, entry->end, hud);
}

static void add_mark(Game *game, const GamePlayer *player, const GameHudMark *mark, GameHud *hud) {
    GameHudItem item = {mark->kind, mark->text ? mark->text->text : "", mark->color,
                        .name = mark->name->text, .icon = text_of(mark->icon)};
    *(mark->kind == GAME_HUD_BAR_OVER ? &item.fraction : &item.size) = mark->value;
    if (game_hud_has_target(mark->kind)) {
        const GameObject *object = game_object_at_spot(game, mark->spot);
        const int level = player->object ? player->object->level : game->level;
        if ((object ? object->level : mark->level) != level ||
            (mark->spot.object && !object && !mark->is_paged_out))
            return;
        item.object = object ? object->id.number : mark->spot.object;
        item.position = object ? object->position : mark->spot.position;
    }
    if (mark->kind == GAME_HUD_HOTBAR) game_fill_hotbar(game, player->object, &item, hud);
    add_styled(game, player->display, item, mark->end, hud);
}

static void list_styles(const GameDisplay *display, GameHud *hud) {
    for (int i = 0; i < display->style_count; i++) {
        GameHudStyle *style = &hud->styles[hud->style_count++];
        *style = display->styles[i].numbers;
        style->image = text_of(display->styles[i].image);
        style->text = text_of(display->styles[i].text);
    }
    hud->crosshair_style = game_find_style(display, "Crosshair") + 1;
    hud->pointer_style = game_find_style(display, "Pointer") + 1;
}

// A guest predicts its own stacks and hand, so it need not wait for the server's.
static void predict_hotbar(Game *game, const GamePlayer *player, GameHud *hud) {
    for (int i = 0; i < hud->count; i++) {
        if (hud->items[i].kind != GAME_HUD_HOTBAR) continue;
        hud->items[i].text = "";
        game_fill_hotbar(game, player->object, &hud->items[i], hud);
    }
}

void game_hud(Game *game, int viewer, GameHud *hud) {
    const GamePlayer *player = game_find_player(game, viewer);
    game_clear_hud(hud);
    if (!player) return;
    const GameDisplay *display = player->display;
    if (display && display->told_size) {
        game_decode_hud(display->told, display->told_size, hud, &(GameDirections){0});
        if (game->options.is_replica) predict_hotbar(game, player, hud);
        return;
    }
    if (display) list_styles(display, hud);
    for (int i = 0; i < player->hud_count; i++) add_entry(game, player, &player->hud[i], hud);
    for (int i = 0; display && i < display->mark_count; i++)
        add_mark(game, player, &display->marks[i], hud);
    hud->hurt_flash =
        player->object ? game_fade(game, player->object->flash_end, GAME_FLASH_TICKS) : 0;
    hud->hit_marker = game_fade(game, player->hit_marker_end, GAME_FLASH_TICKS);
}
