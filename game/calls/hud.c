// Texts, bars and messages.
#include "game/calls/calls.h"

enum { TEXT_COLOR = 0xffffff, BAR_COLOR = 0xe04848, TEXT_BYTES = 256 };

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
                          .fraction =
                              core_clamp_real(1 - (double)ticks / GAME_MESSAGE_FADE_TICKS, 0, 1),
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
