// The saved form of one object. What no longer fits the game's text is read, and thrown away.
#include "game/save/archive.h"
#include "gdl/syntax/limits.h"

#include <stdlib.h>

#define FAR 1e15 // Past any position, speed or angle of a game, and far from overflow.

static void archive_attributes(GameArchive *archive, GameAttributes *attributes) {
    int count = game_archive_count(archive, attributes->count, GDL_MAX_ATTRIBUTES);
    for (int i = 0; i < count && !archive->fault; i++) {
        GameAttribute attribute = archive->is_reading ? (GameAttribute){0} : attributes->at[i];
        attribute.name = game_archive_string(archive, attribute.name, false);
        game_archive_datum(archive, &attribute.value);
        if (!archive->is_reading) continue;
        game_archive_require(archive, !game_find_attribute(attributes, attribute.name),
                             "an attribute comes twice");
        game_archive_has_memory(archive, CORE_APPEND(*attributes, attribute));
    }
}

// `mind` is NULL, or has no routine, if there is nothing to write or to read into.
static void archive_mind(GameArchive *archive, GdlMind *mind) {
    const GdlRoutine none = {0}, *routine = mind && mind->routine ? mind->routine : &none;
    uint64_t shape = game_archive_bits(archive, routine->shape);
    int nodes = game_archive_count(archive, routine->node_count, GDL_MAX_TREE_NODES);
    int locals = game_archive_count(archive, routine->local_count, INT32_MAX);
    bool fits = routine != &none && shape == routine->shape && nodes == routine->node_count &&
                locals == routine->local_count;
    for (int i = 0; i < nodes && !archive->fault; i++) {
        int64_t spare = 0;
        int64_t result = game_archive_integer(archive, fits ? mind->results[i] : 0, 0, GDL_RUNNING);
        if (fits && archive->is_reading) mind->results[i] = (uint8_t)result;
        game_archive_tick(archive, fits ? &mind->counters[i] : &spare);
    }
    for (int i = 0; i < locals && !archive->fault; i++) {
        GdlDatum spare = gdl_none();
        game_archive_datum(archive, fits ? &mind->locals[i] : &spare);
    }
    if (fits && archive->is_reading)
        game_archive_require(archive, gdl_mind_is_sound(mind), "a tree's state is impossible");
}

static void archive_reaction(GameArchive *archive, GameObject *object, GdlMind *mind) {
    const GdlDefinition *definition = mind ? mind->routine->definition : NULL;
    bool is_rule = definition && definition->kind == GDL_KIND_RULE;
    game_archive_flag(archive, &is_rule);
    const char *name = game_archive_name(archive, definition ? definition->name : NULL);
    if (archive->is_reading) {
        definition = gdl_game_find(archive->game->options.definition,
                                   is_rule ? GDL_KIND_RULE : GDL_KIND_HANDLER, name);
        mind = definition ? game_reaction(archive->game, object, definition->routine) : NULL;
        game_archive_has_memory(archive, mind || !definition);
    }
    archive_mind(archive, mind);
}

void game_archive_scripts(GameArchive *archive, GameObject *object) {
    archive_attributes(archive, &object->attributes);
    archive_mind(archive, &object->mind);
    int count = game_archive_count(archive, object->reaction_count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault; i++)
        archive_reaction(archive, object, archive->is_reading ? NULL : &object->reactions[i]);
}

// Its size and traits follow from its kind and attributes.
static void archive_body(GameArchive *archive, GameBody *body) {
    game_archive_vector(archive, &body->position, FAR);
    game_archive_vector(archive, &body->velocity, FAR);
    game_archive_flag(archive, &body->is_grounded);
    game_archive_flag(archive, &body->is_blocked);
    game_archive_flag(archive, &body->is_buried);
    game_archive_real(archive, &body->submerged, FAR);
    game_archive_real(archive, &body->step_rise, FAR);
    game_archive_real(archive, &body->landing_speed, FAR);
}

static void archive_steering(GameArchive *archive, GameSteering *steering) {
    int32_t words[sizeof *steering / sizeof(int32_t)];
    memcpy(words, steering, sizeof words);
    for (size_t i = 0; i < CORE_COUNT(words); i++) game_archive_int32(archive, &words[i]);
    if (archive->is_reading) memcpy(steering, words, sizeof words);
}

static void archive_looks(GameArchive *archive, GameObject *object) {
    game_archive_real(archive, &object->look.yaw, FAR);
    game_archive_real(archive, &object->look.stride, FAR);
    game_archive_real(archive, &object->look.gait, FAR);
    game_archive_real(archive, &object->look.sink, FAR);
    game_archive_tick(archive, &object->flash_end);

    int wanted = object->kind ? game_syntax_of(object)->part_count + 1 : -1;
    int count = game_archive_count(archive, object->poses ? wanted : 0, GDL_MAX_PARTS + 1);
    if (archive->is_reading && count == wanted) {
        object->poses = calloc((size_t)count, sizeof *object->poses);
        game_archive_has_memory(archive, object->poses != NULL);
    }
    for (int i = 0; i < count; i++) {
        GamePose spare = {0}, *pose = object->poses ? &object->poses[i] : &spare;
        game_archive_vector(archive, &pose->angles, FAR);
        game_archive_vector(archive, &pose->target, FAR);
    }
}

int game_archive_level_number(GameArchive *archive, int level) {
    const GameLevel *levels = archive->game->levels;
    const GdlString *name =
        game_archive_string(archive, level < 0 ? NULL : levels[level].name, true);
    if (!name) return -1;
    return game_meaning(name)->level ? (int)(game_meaning(name)->level - levels)
                                     : GAME_NO_SUCH_LEVEL;
}

void game_archive_object(GameArchive *archive, GameObject *object) {
    int level = game_archive_level_number(archive, object->level);
    game_archive_flag(archive, &object->is_awake);
    game_archive_vector(archive, &object->position, FAR);
    game_archive_real(archive, &object->yaw, 360);
    game_archive_real(archive, &object->pitch, 360);
    game_archive_vector(archive, &object->velocity, FAR);
    game_archive_real(archive, &object->intent.right, FAR);
    game_archive_real(archive, &object->intent.forward, FAR);
    game_archive_vector(archive, &object->intent.steer, FAR);
    archive_body(archive, &object->body);
    archive_steering(archive, &object->steering);
    game_archive_id(archive, &object->carrier);
    game_archive_vector(archive, &object->carried_at, FAR);
    archive_looks(archive, object);
    game_archive_scripts(archive, object);
    if (!archive->is_reading) return;
    object->level = level;
    object->last_position = object->position;
    object->last_look = object->look;
}
