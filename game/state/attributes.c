// Attributes, and the few of them that the engine reads.
#include "game/state/state.h"
#include "gdl/syntax/limits.h"

_Static_assert((int)GDL_MAX_STEP_HEIGHT == GAME_MAX_STEP_HEIGHT, "the checker warns of the limit");

GdlDatum game_attribute(const Game *game, const GameObject *object, const GdlString *name) {
    const GdlDatum *value = game_find_attribute(&object->attributes, name);
    return value ? gdl_machine_living(&game->machine, value) : gdl_none();
}

double game_number_attribute(const Game *game, const GameObject *object, GameWord word,
                             double fallback) {
    GdlDatum value = game_attribute(game, object, game->catalog.words[word]);
    return gdl_number_or(&value, fallback);
}

bool game_level_allows(const Game *game, GameWord word) {
    GdlDatum value = game_attribute(game, &game_current(game)->self, game->catalog.words[word]);
    return value.type == GDL_TYPE_NONE || gdl_is_true(&value);
}

static bool flag(const Game *game, const GameObject *object, GameWord word, bool fallback) {
    GdlDatum value = game_attribute(game, object, game->catalog.words[word]);
    return value.type & (GDL_TYPE_BOOL | GDL_TYPE_NUMBER) ? gdl_is_true(&value) : fallback;
}

static double amount(const Game *game, const GameObject *object, GameWord word, double least,
                     double fallback) {
    return core_clamp_real(game_number_attribute(game, object, word, fallback), least, 1e9);
}

void game_refresh_traits(const Game *game, GameObject *object) {
    const GameKind *kind = object->kind;
    if (!kind) return;
    GameBody *body = &object->body;
    bool is_static = flag(game, object, GAME_WORD_STATIC, false);
    bool is_held = object->carrier.number != 0 || game_is_cells(object);
    body->is_static = is_static || is_held;
    game_set_yaw(object, object->yaw);
    // What can be neither seen nor moved is a marker or a trigger, not a wall.
    body->is_ghost = is_held || flag(game, object, GAME_WORD_GHOST, is_static && !kind->is_visible);
    body->step_height = flag(game, object, GAME_WORD_CLIMBS, true)
                            ? (float)amount(game, object, GAME_WORD_STEP_HEIGHT, 0, 1)
                            : 0;
    body->gravity_scale = amount(game, object, GAME_WORD_WEIGHT, -1e9, 1);
    body->mass = amount(game, object, GAME_WORD_MASS, 1e-9, kind->body.mass);
    body->buoyancy = amount(game, object, GAME_WORD_BUOYANCY, 0, kind->body.buoyancy);
    object->is_hidden = flag(game, object, GAME_WORD_HIDDEN, false);
    object->light_range = fmin(amount(game, object, GAME_WORD_LIGHT, 0, 0), CORE_MAX_LIGHT_RANGE);
    object->is_aimable = flag(game, object, GAME_WORD_AIMABLE, true);
    object->never_sleeps = flag(game, object, GAME_WORD_ALWAYS_AWAKE, false);
}

bool game_starts_hidden(const Game *game, const GameKind *kind) {
    return flag(game, &(GameObject){.attributes = kind->attributes}, GAME_WORD_HIDDEN, false);
}

static bool add(Game *game, GameObject *object, GameAttribute attribute) {
    if (object->attributes.count < GDL_MAX_ATTRIBUTES)
        return game_has_memory(game, CORE_APPEND(object->attributes, attribute));
    gdl_machine_stop(&game->machine, "an object or a level has at most %d attributes",
                     GDL_MAX_ATTRIBUTES);
    return false;
}

bool game_set_attribute(Game *game, GameObject *object, GdlString *name, GdlDatum value) {
    if (!gdl_is_within_limits(&value)) return gdl_machine_admits(&game->machine, &value);
    GdlDatum *kept = game_find_attribute(&object->attributes, name);
    if (kept)
        *kept = value;
    else if (!add(game, object, (GameAttribute){name, value}))
        return false;
    if (name == game->catalog.words[GAME_WORD_LIGHT]) game->view.are_lights_fresh = false;
    if (game_meaning(name)->is_trait) game_refresh_traits(game, object);
    return true;
}

bool game_add_attributes(Game *game, GameObject *object, const GameAttributes *defaults) {
    int old_count = object->attributes.count;
    for (int i = 0; i < defaults->count; i++) {
        GameAttributes old = {object->attributes.at, old_count, 0};
        if (!game_find_attribute(&old, defaults->at[i].name) && !add(game, object, defaults->at[i]))
            return false;
    }
    game_refresh_traits(game, object);
    return true;
}
