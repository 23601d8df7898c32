// What the player is shown, as data for a window to draw.
#include "game/calls/calls.h"

enum { TEXT_COLOR = 0xffffff, BAR_COLOR = 0xe04848, TEXT_BYTES = 256, FADE_TICKS = 30 };

// The message has no name.
static int find_entry(const Game *game, const GdlString *name) {
    int index = 0;
    while (index < game->hud_count && game->hud[index].name != name) index++;
    return index;
}

static GdlResults show(GdlMachine *machine, GameHudEntry entry, const GdlDatum *color) {
    Game *game = game_of(machine);
    int index = find_entry(game, entry.name);
    if (!entry.text || index == GAME_MAX_HUD_ITEMS ||
        (color->type == GDL_TYPE_STRING && !core_parse_color(color->string->text, &entry.color)))
        return GDL_FAILURE;
    game->hud[index] = entry;
    game->hud_count += index == game->hud_count;
    return GDL_SUCCESS;
}

static GdlString *as_text(GdlMachine *machine, const GdlDatum *value) {
    if (value->type == GDL_TYPE_STRING) return value->string;
    char text[TEXT_BYTES];
    return gdl_machine_string(machine, text, gdl_format_datum(machine, value, text, sizeof text));
}

static GdlResults text(GdlMachine *machine, const GdlDatum *arguments) {
    GameHudEntry entry = {GAME_HUD_TEXT, arguments[1].string, as_text(machine, &arguments[2]),
                          .color = TEXT_COLOR};
    return show(machine, entry, &arguments[3]);
}

static GdlResults bar(GdlMachine *machine, const GdlDatum *arguments) {
    double fraction = core_clamp_real(gdl_number(&arguments[2]) / gdl_number(&arguments[3]), 0, 1);
    GameHudEntry entry = {GAME_HUD_BAR, arguments[1].string, arguments[1].string, BAR_COLOR,
                          .fraction = fraction};
    return show(machine, entry, &arguments[4]);
}

static GdlResults message(GdlMachine *machine, const GdlDatum *arguments) {
    int64_t ticks = gdl_seconds_to_ticks(gdl_number(&arguments[2]));
    GameHudEntry entry = {GAME_HUD_MESSAGE,
                          NULL,
                          as_text(machine, &arguments[1]),
                          TEXT_COLOR,
                          .fraction = core_clamp_real(1 - (double)ticks / FADE_TICKS, 0, 1),
                          .end = machine->tick + ticks};
    return show(machine, entry, &arguments[3]);
}

static GdlResults hide(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    int index = find_entry(game, arguments[1].string);
    if (index < game->hud_count)
        memmove(&game->hud[index], &game->hud[index + 1],
                (size_t)(--game->hud_count - index) * sizeof *game->hud);
    return GDL_SUCCESS;
}

const GdlHostCall game_hud_calls[] = {
    {"Hud.Text", .action = text},
    {"Hud.Bar", .action = bar},
    {"Hud.Message", .action = message},
    {"Hud.Hide", .action = hide},
    {0},
};

// However short it is, it starts opaque. Its `fraction` is the part of a fade that it has no time
// for.
static double message_opacity(const Game *game, const GameHudEntry *entry) {
    int ticks = (int)lround(FADE_TICKS * (1 - entry->fraction));
    return game_fade(game, entry->end, core_max(ticks, 1));
}

void game_hud(const Game *game, GameHud *hud) {
    hud->count = 0;
    for (int i = 0; i < game->hud_count; i++) {
        const GameHudEntry *entry = &game->hud[i];
        bool is_message = entry->kind == GAME_HUD_MESSAGE;
        double fraction = is_message ? message_opacity(game, entry) : entry->fraction;
        if (!is_message || fraction > 0)
            hud->items[hud->count++] =
                (GameHudItem){entry->kind, entry->text->text, entry->color, fraction};
    }
    hud->hurt_flash = game->player ? game_fade(game, game->player->flash_end, GAME_FLASH_TICKS) : 0;
    hud->hit_marker = game_fade(game, game->hit_marker_end, GAME_FLASH_TICKS);
}
