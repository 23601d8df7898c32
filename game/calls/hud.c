// What the HUD shows, and its styles.
#include "game/calls/audience.h"
#include "game/hud/style_keys.h"
#include "game/view/sitter.h"

#include "core/base/text.h"

enum { TEXT_COLOR = 0xffffff, BAR_COLOR = 0xe04848, MARKER_COLOR = 0xffd479 };
enum { TEXT_BYTES = 256, SHOWN_BYTES = 48, USUAL_SLOTS = 9, USUAL_MAP_RADIUS = 48 };

static GdlResults fail_past(GdlMachine *machine, int limit, const char *what, const char *advice) {
    gdl_machine_warn(machine, *gdl_call_place(machine->node), "a HUD has at most %d %s%s", limit,
                     what, advice);
    return GDL_FAILURE;
}

static bool read_color(const GdlDatum *given, uint32_t *color) {
    return given->type != GDL_TYPE_STRING || core_parse_color(given->string->text, color);
}

// 0 if what has this name stays.
static int64_t end_of(const GdlMachine *machine, const GamePlayer *player, const GdlString *name) {
    const int64_t ticks = game_style_ticks(player->display, name);
    return ticks ? machine->tick + ticks + 1 : 0;
}

// The message has no name.
static int find_entry(const GamePlayer *player, const GdlString *name) {
    int index = 0;
    while (index < player->hud_count && player->hud[index].name != name) index++;
    return index;
}

static GdlResults show(GdlMachine *machine, const GdlDatum *arguments, GameHudEntry entry,
                       const GdlDatum *color) {
    GamePlayer *player = game_player_argument(machine, arguments);
    int index = find_entry(player, entry.name);
    if (!entry.text || !read_color(color, &entry.color)) return GDL_FAILURE;
    if (index == GAME_MAX_HUD_ITEMS)
        return fail_past(machine, index, "texts, bars and messages",
                         "; take some away with Hud.Hide");
    if (entry.name) entry.end = end_of(machine, player, entry.name);
    player->hud[index] = entry;
    player->hud_count += index == player->hud_count;
    return GDL_SUCCESS;
}

static GdlString *as_text(GdlMachine *machine, const GdlDatum *value) {
    if (value->type == GDL_TYPE_STRING) return value->string;
    if (value->type == GDL_TYPE_NONE) return NULL;
    char text[TEXT_BYTES];
    return gdl_machine_string(machine, text, gdl_format_datum(machine, value, text, sizeof text));
}

static double fraction_of(const GdlDatum value_and_most[2]) {
    return core_clamp_real(gdl_number(&value_and_most[0]) / gdl_number(&value_and_most[1]), 0, 1);
}

static GdlResults text(GdlMachine *machine, const GdlDatum *arguments) {
    GameHudEntry entry = {GAME_HUD_TEXT, arguments[1].string, as_text(machine, &arguments[2]),
                          .color = TEXT_COLOR};
    return show(machine, arguments, entry, &arguments[3]);
}

static GdlResults bar(GdlMachine *machine, const GdlDatum *arguments) {
    GameHudEntry entry = {GAME_HUD_BAR, arguments[1].string, arguments[1].string, BAR_COLOR,
                          .fraction = fraction_of(&arguments[2])};
    return show(machine, arguments, entry, &arguments[4]);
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
    return show(machine, arguments, entry, &arguments[3]);
}

// `color` may be NULL.
static GdlResults put(GdlMachine *machine, const GdlDatum *arguments, GameHudMark mark,
                      const GdlDatum *color) {
    GamePlayer *player = game_player_argument(machine, arguments);
    if (!mark.name || (color && !read_color(color, &mark.color)) ||
        !game_open_display(game_of(machine), player))
        return GDL_FAILURE;
    mark.end = end_of(machine, player, mark.name);
    if (game_put_mark(player->display, &mark)) return GDL_SUCCESS;
    return fail_past(machine, GAME_MAX_HUD_MARKS, "icons, labels, markers and the like",
                     "; take some away with Hud.Hide, or style them with \"Seconds\"");
}

// From the arguments (name, target).
static GdlResults put_on(GdlMachine *machine, const GdlDatum *arguments, GameHudMark mark,
                         const GdlDatum *color) {
    const Game *game = game_of(machine);
    mark.name = arguments[1].string;
    mark.spot = game_spot_of(game, &arguments[2]);
    const GameObject *object = game_object_at_spot(game, mark.spot);
    mark.level = core_max(object ? object->level : game->level, -1);
    return put(machine, arguments, mark, color);
}

// For what a HUD has only one of.
static GameHudMark sole_mark(GdlMachine *machine, GameHudKind kind, const char *name, double size) {
    return (GameHudMark){kind, gdl_machine_string(machine, name, strlen(name)), .color = TEXT_COLOR,
                         .value = size};
}

static void check_picture(GdlMachine *machine, const GdlString *kind) {
    char shown[SHOWN_BYTES];
    if (kind && kind->length && !game_find_sitter(game_of(machine), kind->text).type &&
        !gdl_game_picture(game_of(machine)->options.definition, kind->text))
        gdl_machine_warn(machine, *gdl_call_place(machine->node),
                         "no Voxel, and no Item or NPC that can be seen, is named '%s'",
                         core_text_printable(kind->text, shown, sizeof shown));
}

static GdlResults icon(GdlMachine *machine, const GdlDatum *arguments) {
    check_picture(machine, arguments[2].string);
    const GameHudMark mark = {GAME_HUD_ICON, arguments[1].string, as_text(machine, &arguments[3]),
                              arguments[2].string, .color = TEXT_COLOR};
    return put(machine, arguments, mark, &arguments[4]);
}

static GdlResults hotbar(GdlMachine *machine, const GdlDatum *arguments) {
    const double count = gdl_number_or(&arguments[1], USUAL_SLOTS);
    if (count > GAME_MAX_HOTBAR_SLOTS)
        fail_past(machine, GAME_MAX_HOTBAR_SLOTS, "slots in its hotbar", "");
    const double slots = floor(core_clamp_real(count, 1, GAME_MAX_HOTBAR_SLOTS));
    return put(machine, arguments, sole_mark(machine, GAME_HUD_HOTBAR, "Hotbar", slots), NULL);
}

static GdlResults minimap(GdlMachine *machine, const GdlDatum *arguments) {
    const double radius = core_clamp_real(gdl_number_or(&arguments[1], USUAL_MAP_RADIUS),
                                          GAME_LEAST_MAP_RADIUS, GAME_MOST_MAP_RADIUS);
    return put(machine, arguments, sole_mark(machine, GAME_HUD_MINIMAP, "Minimap", radius), NULL);
}

static GdlResults aim_outline(GdlMachine *machine, const GdlDatum *arguments) {
    const double range = core_clamp_real(gdl_number(&arguments[1]), 0, GAME_MOST_AIM_RANGE);
    return put(machine, arguments, sole_mark(machine, GAME_HUD_AIM, "Aim", range), &arguments[2]);
}

static GdlResults outline(GdlMachine *machine, const GdlDatum *arguments) {
    return put_on(machine, arguments, (GameHudMark){GAME_HUD_OUTLINE, .color = TEXT_COLOR},
                  &arguments[3]);
}

static GdlResults label(GdlMachine *machine, const GdlDatum *arguments) {
    const GameHudMark mark = {GAME_HUD_LABEL, .text = as_text(machine, &arguments[3]),
                              .color = TEXT_COLOR};
    return put_on(machine, arguments, mark, &arguments[4]);
}

static GdlResults bar_over(GdlMachine *machine, const GdlDatum *arguments) {
    const GameHudMark mark = {GAME_HUD_BAR_OVER, .color = BAR_COLOR,
                              .value = fraction_of(&arguments[3])};
    return put_on(machine, arguments, mark, &arguments[5]);
}

static GdlResults marker(GdlMachine *machine, const GdlDatum *arguments) {
    GdlString *words = as_text(machine, &arguments[3]);
    const GameHudMark mark = {GAME_HUD_MARKER, .text = words ? words : arguments[1].string,
                              .color = MARKER_COLOR};
    return put_on(machine, arguments, mark, &arguments[4]);
}

static GdlResults hide(GdlMachine *machine, const GdlDatum *arguments) {
    GamePlayer *player = game_player_argument(machine, arguments);
    const uint32_t object =
        arguments[2].type & GDL_TYPE_OBJECT ? game_id_from_bits(arguments[2].object).number : 0;
    game_remove_marks(player->display, arguments[1].string, object);
    int index = find_entry(player, arguments[1].string);
    if (!object && index < player->hud_count)
        memmove(&player->hud[index], &player->hud[index + 1],
                (size_t)(--player->hud_count - index) * sizeof *player->hud);
    return GDL_SUCCESS;
}

// What is shown already has its time counted from now.
static void time_afresh(const GdlMachine *machine, GamePlayer *player, const GdlString *name) {
    const int64_t end = end_of(machine, player, name);
    const int index = find_entry(player, name);
    if (index < player->hud_count) player->hud[index].end = end;
    for (int i = 0; i < player->display->mark_count; i++)
        if (player->display->marks[i].name == name) player->display->marks[i].end = end;
}

static GdlResults style(GdlMachine *machine, const GdlDatum *arguments) {
    GamePlayer *player = game_player_argument(machine, arguments);
    GameDisplay *display = game_open_display(game_of(machine), player);
    if (!display) return GDL_FAILURE;
    GdlString *name = arguments[1].string;
    int index = game_find_style(display, name->text);
    GameNamedStyle changed = index < 0 ? (GameNamedStyle){.name = name} : display->styles[index];
    if (index < 0) index = display->style_count;
    if (index == GAME_MAX_HUD_STYLES) return fail_past(machine, index, "styles", "");
    const GdlMembers *pairs = arguments[2].list;
    CoreError error;
    for (int i = 0; i < pairs->count; i += 2) {
        if (game_set_style(&changed, &pairs->at[i], &pairs->at[i + 1], &error)) continue;
        gdl_machine_warn(machine, *gdl_call_place(machine->node), "%s", error.message);
        return GDL_FAILURE;
    }
    check_picture(machine, changed.image);
    const int64_t ticks = game_style_ticks(display, name);
    display->styles[index] = changed;
    display->style_count += index == display->style_count;
    if (ticks != game_style_ticks(display, name)) time_afresh(machine, player, name);
    return GDL_SUCCESS;
}

GAME_FOR_AUDIENCE(text)
GAME_FOR_AUDIENCE(bar)
GAME_FOR_AUDIENCE(message)
GAME_FOR_AUDIENCE(icon)
GAME_FOR_AUDIENCE(hotbar)
GAME_FOR_AUDIENCE(minimap)
GAME_FOR_AUDIENCE(aim_outline)
GAME_FOR_AUDIENCE(outline)
GAME_FOR_AUDIENCE(label)
GAME_FOR_AUDIENCE(bar_over)
GAME_FOR_AUDIENCE(marker)
GAME_FOR_AUDIENCE(hide)
GAME_FOR_AUDIENCE(style)

const GdlHostCall game_hud_calls[] = {
    {"Hud.Text", .action = text_for_audience},
    {"Hud.Bar", .action = bar_for_audience},
    {"Hud.Message", .action = message_for_audience},
    {"Hud.Icon", .action = icon_for_audience},
    {"Hud.Hotbar", .action = hotbar_for_audience},
    {"Hud.Minimap", .action = minimap_for_audience},
    {"Hud.AimOutline", .action = aim_outline_for_audience},
    {"Hud.Outline", .action = outline_for_audience},
    {"Hud.Label", .action = label_for_audience},
    {"Hud.BarOver", .action = bar_over_for_audience},
    {"Hud.Marker", .action = marker_for_audience},
    {"Hud.Hide", .action = hide_for_audience},
    {"Hud.Style", .action = style_for_audience},
    {0},
};
