#include "app/cli/game_report.h"

#include "game/inspect.h"

#include <inttypes.h>

enum { DESCRIPTION_BYTES = 4096 };

static json_t *position_to_json(CoreVec3 position) {
    return json_pack("[fff]", position.x, position.y, position.z);
}

static json_t *value_to_json(Game *game, const GdlDatum *value) {
    switch (value->type) {
    case GDL_TYPE_NONE:
        return json_null();
    case GDL_TYPE_BOOL:
        return json_boolean(value->truth);
    case GDL_TYPE_INT:
        return json_integer(value->integer);
    case GDL_TYPE_FLOAT:
        return json_real(value->real);
    case GDL_TYPE_STRING:
        return app_json_text(value->string->text);
    case GDL_TYPE_POSITION:
        return position_to_json(value->position);
    case GDL_TYPE_LEVEL:
        return json_pack("{so}", "level", app_json_text(game_level(game)->name));
    case GDL_TYPE_LIST: {
        json_t *members = json_array();
        for (int i = 0; i < value->list->count; i++)
            members = app_json_append(members, value_to_json(game, &value->list->at[i]));
        return json_pack("{so}", "list", members);
    }
    default: {
        uint32_t number = game_number_in_value(game, value);
        return number ? json_pack("{sI}", "id", (json_int_t)number) : json_null();
    }
    }
}

// Takes both references. NULL if either is.
static json_t *with_member(json_t *object, const char *name, json_t *value) {
    json_t *key = app_json_text(name);
    bool is_set = json_object_set_new(object, json_string_value(key), value) == 0;
    json_decref(key);
    if (!is_set) json_decref(object);
    return is_set ? object : NULL;
}

static json_t *attributes_to_json(Game *game, GameAttributes attributes) {
    json_t *object = json_object();
    for (int i = 0; i < attributes.count; i++)
        object = with_member(object, attributes.at[i].name->text,
                             value_to_json(game, &attributes.at[i].value));
    return object;
}

static json_t *object_to_json(Game *game, const GameObjectInfo *info, GameAttributes attributes) {
    return json_pack("{sI so so sf sf sb so}", "id", (json_int_t)info->id.number, "kind",
                     app_json_text(info->kind), "position", position_to_json(info->position), "yaw",
                     info->yaw, "pitch", info->pitch, "awake", info->is_awake, "attr",
                     attributes_to_json(game, attributes));
}

static json_t *inventory_to_json(Game *game) {
    json_t *inventory = json_object();
    for (int i = 0; i < game_slot_count(game); i++) {
        const char *slot;
        GameId item = game_slot(game, i, &slot);
        GameObjectInfo info = {.kind = ""};
        game_object_info(game, item, &info);
        inventory = with_member(inventory, slot,
                                object_to_json(game, &info, game_object_attributes(game, item)));
    }
    return inventory;
}

static json_t *hud_to_json(const Game *game) {
    static const char *const kinds[] = {
        [GAME_HUD_TEXT] = "text", [GAME_HUD_BAR] = "bar", [GAME_HUD_MESSAGE] = "message"};
    GameHud hud;
    game_hud(game, &hud);
    json_t *items = json_array();
    for (int i = 0; i < hud.count; i++) {
        const GameHudItem *item = &hud.items[i];
        json_t *entry =
            json_pack("{ss so}", "kind", kinds[item->kind], "text", app_json_text(item->text));
        if (item->kind == GAME_HUD_BAR)
            entry = with_member(entry, "fraction", json_real(item->fraction));
        items = app_json_append(items, entry);
    }
    return items;
}

typedef struct {
    Game *game;
    bool has_any, has_memory;
} Listing;

static bool print_object(void *context, const GameObjectInfo *info, GameAttributes attributes) {
    Listing *listing = context;
    printf("%s\n%*s", listing->has_any ? "," : "", 2 * APP_JSON_INDENT, "");
    listing->has_any = true;
    listing->has_memory =
        app_json_print_nested(object_to_json(listing->game, info, attributes), APP_JSON_STATE, 2);
    return listing->has_memory && !ferror(stdout);
}

// `before` is what parts it from the last.
static bool print_member(const char *before, const char *name, json_t *value) {
    printf("%s\n%*s\"%s\": ", before, APP_JSON_INDENT, "", name);
    return app_json_print_nested(value, APP_JSON_STATE, 1);
}

// One at a time, as a level may have more than fit in memory.
static bool print_objects(Game *game, CoreError *error) {
    Listing listing = {game, .has_memory = true};
    printf(",\n%*s\"objects\": [", APP_JSON_INDENT, "");
    if (!game_visit_objects(game, print_object, &listing, error)) return false;
    if (listing.has_any) printf("\n%*s", APP_JSON_INDENT, "");
    printf("]");
    return listing.has_memory;
}

AppStatus app_print_game_as_json(Game *game, int64_t ticks, const char *hash) {
    const char *outcome = game_outcome_name(game_outcome(game));
    CoreError error;
    core_fail_out_of_memory(&error);
    if (!print_member("{", "ticks", json_integer(ticks)) ||
        !print_member(",", "level", app_json_text(game_level(game)->name)) ||
        !print_member(",", "outcome", outcome ? json_string(outcome) : json_null()) ||
        !print_member(",", "state_hash", json_string(hash)) ||
        !print_member(",", "level_attr", attributes_to_json(game, game_level_attributes(game))) ||
        !print_objects(game, &error) || !print_member(",", "inventory", inventory_to_json(game)) ||
        !print_member(",", "hud", hud_to_json(game)))
        return app_error("%s", error.message);
    printf("\n}\n");
    return APP_DONE;
}

void app_print_game(Game *game, int64_t ticks, const char *hash) {
    const char *outcome = game_outcome_name(game_outcome(game));
    int awake = 0;
    for (int i = 0; i < game_object_count(game); i++) {
        GameObjectInfo info;
        awake += game_object_info(game, game_object_at(game, i), &info) && info.is_awake;
    }
    printf("ticks       %" PRId64 "\nlevel       ", ticks);
    app_print_text(game_level(game)->name);
    printf("\noutcome     %s\n", outcome ? outcome : "none yet");
    printf("objects     %" PRId64 ", of which %d awake\n", game_level_population(game), awake);
    printf("state hash  %s\n", hash);
    char description[DESCRIPTION_BYTES];
    game_describe_attributes(game, game_player(game), description, sizeof description);
    printf("%s%s", description[0] ? "\n" : "", description);
}
