#include "app/cli/game_report.h"

#include "app/cli/hud_report.h"
#include "app/cli/screen_report.h"

#include <inttypes.h>

typedef struct {
    VxkWorld *world;
    VxkError *error;
    VxkGameInfo game;
    VxkPlayer player;
    const json_t *room; // Of a guest, or NULL.
    const char *level;
    char hash[17];
    bool is_playing, has_printed_object, has_memory;
} Report;

static json_t *value_to_json(const VxkValue *value);

static json_t *values_to_json(const VxkValue *values, int64_t count) {
    json_t *array = json_array();
    for (int64_t i = 0; i < count; i++) array = app_json_append(array, value_to_json(&values[i]));
    return array;
}

static json_t *value_to_json(const VxkValue *value) {
    switch (value->type) {
    case VXK_BOOL:
        return json_boolean(value->integer);
    case VXK_INTEGER:
        return json_integer(value->integer);
    case VXK_REAL:
        return json_real(value->real);
    case VXK_TEXT:
        return app_json_text(value->text);
    case VXK_POSITION:
        return app_position_to_json(value->position);
    case VXK_OBJECT:
        return json_pack("{sI}", "id", (json_int_t)value->integer);
    case VXK_LEVEL:
        return json_pack("{so}", "level", app_json_text(value->text));
    case VXK_LIST:
        return json_pack("{so}", "list", values_to_json(value->members, value->integer));
    case VXK_MAP: { // As pairs, since a key need not be a string.
        json_t *pairs = json_array();
        for (int64_t i = 0; i < value->integer; i++)
            pairs = app_json_append(pairs, values_to_json(&value->members[2 * i], 2));
        return json_pack("{so}", "map", pairs);
    }
    default:
        return json_null();
    }
}

static json_t *attributes_to_json(const VxkObject *owner) {
    json_t *object = json_object();
    for (int i = 0; i < owner->attribute_count; i++)
        object = app_json_with(object, owner->attributes[i].name,
                               value_to_json(&owner->attributes[i].value));
    return object;
}

static json_t *object_to_json(const VxkObject *object) {
    return json_pack("{sI so so sf sf sb so}", "id", (json_int_t)object->id, "kind",
                     app_json_text(object->kind), "position",
                     app_position_to_json(object->position), "yaw", object->yaw, "pitch",
                     object->pitch, "awake", object->is_awake, "attr", attributes_to_json(object));
}

static json_t *inventory_to_json(const Report *report) {
    json_t *inventory = json_object();
    for (int i = 0; i < report->player.slot_count; i++) {
        const VxkSlot *slot = &report->player.slots[i];
        VxkObject item;
        bool is_found = vxk_game_object(report->world, slot->item, &item, report->error);
        inventory = app_json_with(inventory, slot->name, is_found ? object_to_json(&item) : NULL);
    }
    return inventory;
}

// A guest gives other players one stack, only to draw what they hold.
static json_t *without_props(const Report *report, const VxkObject *object, json_t *json) {
    size_t i;
    const json_t *player;
    json_t *attributes = json_object_get(json, "attr");
    json_array_foreach(json_object_get(report->room, "players"), i, player) {
        if (json_is_true(json_object_get(player, "you")) ||
            json_integer_value(json_object_get(player, "object")) != (json_int_t)object->id)
            continue;
        json_object_del(attributes, "Stacks");
        if (json_is_number(json_object_get(attributes, "Hand")))
            json_object_del(attributes, "Hand");
    }
    return json;
}

static bool print_object(void *context, const VxkObject *object) {
    Report *report = context;
    printf("%s\n%*s", report->has_printed_object ? "," : "", 2 * APP_JSON_INDENT, "");
    report->has_printed_object = true;
    report->has_memory = app_json_print_nested(
        without_props(report, object, object_to_json(object)), APP_JSON_STATE, 2);
    return report->has_memory && !ferror(stdout);
}

// One at a time, as a level may have more than fit in memory.
static bool print_objects(Report *report) {
    printf(",\n%*s\"objects\": [", APP_JSON_INDENT, "");
    if (!vxk_game_objects(report->world, print_object, report, report->error)) return false;
    if (report->has_printed_object) printf("\n%*s", APP_JSON_INDENT, "");
    printf("]");
    return report->has_memory;
}

// `before` is what parts it from the last.
static bool print_member(const char *before, const char *name, json_t *value) {
    printf("%s\n%*s\"%s\": ", before, APP_JSON_INDENT, "", name);
    return app_json_print_nested(value, APP_JSON_STATE, 1);
}

// Each is read as it is printed, since reading one ends the life of the other.
static bool print_view(const Report *report) {
    VxkCamera camera = {0};
    return (!report->is_playing ||
            vxk_game_camera(report->world, 0, 1, 0, &camera, report->error)) &&
           print_member(",", "hud", app_hud_to_json(&report->player)) &&
           print_member(",", "camera",
                        report->is_playing ? app_camera_to_json(&camera) : json_null()) &&
           print_member(",", "pointer", app_pointer_to_json(&report->player));
}

static bool print_screens(const Report *report) {
    VxkScreen screen = {0}, layouts = {0};
    return (!report->is_playing || vxk_game_screen(report->world, 0, &screen, report->error)) &&
           print_member(",", "screen", app_screen_to_json(&screen)) &&
           (!report->is_playing || vxk_game_layouts(report->world, 0, &layouts, report->error)) &&
           print_member(",", "layouts", app_widgets_to_json(&layouts));
}

// Those who are present, unless player 0 is alone.
static bool print_players(const Report *report) {
    if (report->game.player_count <= report->is_playing) return true;
    json_t *players = json_array();
    VxkPlayer player;
    for (int number = 0; number < VXK_MAX_PLAYERS; number++)
        if (vxk_game_player(report->world, number, &player, NULL))
            players = app_json_append(players, json_pack("{si so so sI}", "number", number, "name",
                                                         app_json_text(player.name), "level",
                                                         app_json_text(player.level), "object",
                                                         (json_int_t)player.object));
    return print_member(",", "players", players);
}

static bool print_members(json_t *object) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!print_member(",", json_object_iter_key(at), json_incref(json_object_iter_value(at))))
            return false;
    return true;
}

static bool print_as_json(Report *report, json_t *more) {
    const char *outcome = report->game.outcome;
    VxkObject level;
    core_fail_out_of_memory(report->error);
    return vxk_game_level(report->world, &level, report->error) &&
           print_member("{", "ticks", json_integer(report->game.ticks)) &&
           print_member(",", "level", app_json_text(report->level)) &&
           print_member(",", "outcome", outcome ? json_string(outcome) : json_null()) &&
           print_member(",", "state_hash", json_string(report->hash)) &&
           print_member(",", "level_attr", attributes_to_json(&level)) && print_objects(report) &&
           print_member(",", "inventory", inventory_to_json(report)) && print_view(report) &&
           print_screens(report) && (json_object_get(more, "players") || print_players(report)) &&
           print_members(more) && (printf("\n}\n"), true);
}

static void print_as_text(const Report *report) {
    const VxkGameInfo *game = &report->game;
    const char *description = report->player.description;
    printf("ticks       %" PRId64 "\nlevel       ", game->ticks);
    app_print_text(report->level);
    printf("\noutcome     %s\n", game->outcome ? game->outcome : "none yet");
    printf("objects     %" PRId64 ", of which %" PRId64 " awake\n", game->object_count,
           game->awake_count);
    printf("state hash  %s\n", report->hash);
    printf("%s%s", description[0] ? "\n" : "", description);
}

bool app_print_game(VxkWorld *world, uint64_t hash, bool as_json, json_t *more, VxkError *error) {
    Report report = {world, error, .room = more, .has_memory = true};
    VxkWorldInfo info;
    if (!vxk_world_info(world, &info, error) || !vxk_game_info(world, &report.game, error))
        return false;
    report.is_playing = vxk_game_player(world, 0, &report.player, error);
    if (!report.is_playing) {
        if (error->status != VXK_BAD_ARGUMENT) return false;
        report.player = (VxkPlayer){.description = ""}; // Player 0 has left.
    }
    report.level = info.level;
    (void)snprintf(report.hash, sizeof report.hash, "%016" PRIx64, hash);
    if (as_json) return print_as_json(&report, more);
    VxkScreen screen = {0};
    if (report.is_playing && !vxk_game_screen(world, 0, &screen, error)) return false;
    print_as_text(&report);
    app_print_screen(&screen);
    return true;
}
