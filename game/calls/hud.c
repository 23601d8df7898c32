// Texts, bars and messages.
#include "game/calls/calls.h"

enum { TEXT_COLOR = 0xffffff, BAR_COLOR = 0xe04848, TEXT_BYTES = 256 };

// The message has no name.
static int find_entry(const GamePlayer *player, const GdlString *name) {
    int index = 0;
    while (index < player->hud_count && player->hud[index].name != name) index++;
    return index;
}

static GdlResults show(GamePlayer *player, GameHudEntry entry, const GdlDatum *color) {
    int index = find_entry(player, entry.name);
    if (!entry.text || index == GAME_MAX_HUD_ITEMS ||
        (color->type == GDL_TYPE_STRING && !core_parse_color(color->string->text, &entry.color)))
        return GDL_FAILURE;
    player->hud[index] = entry;
    player->hud_count += index == player->hud_count;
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
    return show(game_player_argument(machine, arguments), entry, &arguments[3]);
}

static GdlResults bar(GdlMachine *machine, const GdlDatum *arguments) {
    double fraction = core_clamp_real(gdl_number(&arguments[2]) / gdl_number(&arguments[3]), 0, 1);
    GameHudEntry entry = {GAME_HUD_BAR, arguments[1].string, arguments[1].string, BAR_COLOR,
                          .fraction = fraction};
    return show(game_player_argument(machine, arguments), entry, &arguments[4]);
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
    return show(game_player_argument(machine, arguments), entry, &arguments[3]);
}

static GdlResults hide(GdlMachine *machine, const GdlDatum *arguments) {
    GamePlayer *player = game_player_argument(machine, arguments);
    int index = find_entry(player, arguments[1].string);
    if (index < player->hud_count)
        memmove(&player->hud[index], &player->hud[index + 1],
                (size_t)(--player->hud_count - index) * sizeof *player->hud);
    return GDL_SUCCESS;
}

const GdlHostCall game_hud_calls[] = {
    {"Hud.Text", .action = text},
    {"Hud.Bar", .action = bar},
    {"Hud.Message", .action = message},
    {"Hud.Hide", .action = hide},
    {0},
};
