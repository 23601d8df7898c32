#include "game/replica/forms/values.h"

#include "game/paging/forms.h"
#include "gdl/syntax/limits.h"

enum { BYTES_PER_VALUE = 16, MOST_MINDS = 256, POSE_STEPS = 4, MOST_POSE_DEGREES = 3600 };
enum { END_OF_MINDS, OWN_TREE, RULE, HANDLER };

static bool pay_for(GdlDatum value, int *allowance) {
    *allowance -=
        1 + (value.type == GDL_TYPE_STRING ? (int)value.string->length / BYTES_PER_VALUE : 0);
    for (int i = 0; value.type & GDL_TYPE_COLLECTION && *allowance >= 0 && i < value.list->count;
         i++)
        pay_for(value.list->at[i], allowance);
    return *allowance >= 0;
}

bool game_afford_value(GdlDatum value, int *allowance) {
    int left = *allowance;
    if (!pay_for(value, &left)) return false;
    *allowance = left;
    return true;
}

bool game_afford_attribute(GameAttribute attribute, int *allowance) {
    return game_afford_value(gdl_string(attribute.name), allowance) &&
           game_afford_value(attribute.value, allowance);
}

void game_write_attributes(GameArchive *archive, const GameObject *object, GameAttributeTest *test,
                           int *allowance) {
    for (int i = 0; i < object->attributes.count; i++) {
        GameAttribute attribute = object->attributes.at[i];
        if ((test && !test(archive->game, object, attribute)) ||
            !game_afford_attribute(attribute, allowance))
            continue;
        game_archive_string(archive, attribute.name, false);
        game_archive_datum(archive, &attribute.value);
    }
    game_archive_string(archive, NULL, true);
}

void game_read_attributes(GameArchive *archive, GameObject *object) {
    GameAttribute attribute;
    while ((attribute.name = game_archive_string(archive, NULL, true)) && !archive->fault.status) {
        attribute.value = gdl_none();
        game_archive_datum(archive, &attribute.value);
        GdlDatum *kept = game_find_attribute(&object->attributes, attribute.name);
        game_archive_require(archive, kept || object->attributes.count < GDL_MAX_ATTRIBUTES,
                             "an object has too many attributes");
        if (archive->fault.status) break;
        if (kept)
            *kept = attribute.value;
        else
            game_archive_has_memory(archive, CORE_APPEND(object->attributes, attribute));
    }
}

void game_archive_poses(GameArchive *archive, GameObject *object) {
    const int most = game_syntax_of(object)->part_count + 1;
    object->hidden_parts = (uint64_t)game_archive_integer(archive, (int64_t)object->hidden_parts,
                                                          INT64_MIN, INT64_MAX);
    int count = object->poses ? most : 0;
    while (count && core_vec3_equal(object->poses[count - 1].target, core_vec3(0, 0, 0))) count--;
    count = game_archive_count(archive, count, most);
    const bool is_new = count && !object->poses;
    if (is_new && !game_archive_has_memory(archive, game_make_poses(object, 0))) return;
    for (int i = 0; object->poses && i < (archive->is_reading ? most : count); i++) {
        CoreVec3 target = i < count ? object->poses[i].target : core_vec3(0, 0, 0);
        for (int axis = 0; axis < 3 && i < count; axis++)
            target.at[axis] =
                game_archive_rounded(archive, target.at[axis], POSE_STEPS, MOST_POSE_DEGREES);
        if (archive->is_reading) object->poses[i].target = target;
    }
}

// Of a result, only whether it was Running matters to later ticks.
static bool has_state_at(const GdlMind *mind, int node) {
    return mind->counters[node] != 0 || mind->results[node] == GDL_RUNNING;
}

static bool has_state(const GdlMind *mind) {
    int64_t counters = 0;
    if (!mind->routine) return false;
    for (int node = 0; node < mind->routine->node_count; node++) counters |= mind->counters[node];
    return counters || gdl_mind_is_running(mind);
}

static void write_mind(GameArchive *archive, const GdlMind *mind, int *allowance) {
    for (int node = 0, last = -1; node < mind->routine->node_count; node++) {
        if (!has_state_at(mind, node)) continue;
        game_put_number(archive, node - last);
        game_put_number(archive, 2 * mind->counters[node] + (mind->results[node] == GDL_RUNNING));
        last = node;
    }
    game_put_number(archive, 0);
    for (int i = 0, last = -1; gdl_mind_is_running(mind) && i < mind->routine->local_count; i++) {
        if (mind->locals[i].type == GDL_TYPE_NONE || !game_afford_value(mind->locals[i], allowance))
            continue;
        game_put_number(archive, i - last);
        game_archive_datum(archive, &mind->locals[i]);
        last = i;
    }
    game_put_number(archive, 0);
}

void game_write_minds(GameArchive *archive, const GameObject *object, int *allowance) {
    if (has_state(&object->mind)) {
        game_put_number(archive, OWN_TREE);
        write_mind(archive, &object->mind, allowance);
    }
    const GdlMind *sorted[MOST_MINDS];
    int count = 0;
    for (int i = 0; i < object->reaction_count && count < MOST_MINDS; i++) {
        const GdlMind *mind = &object->reactions[i];
        if (!has_state(mind)) continue;
        int place = count++;
        for (; place > 0 && sorted[place - 1]->routine->salt > mind->routine->salt; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = mind;
    }
    for (int i = 0; i < count; i++) {
        const GdlDefinition *definition = sorted[i]->routine->definition;
        game_put_number(archive, definition->kind == GDL_KIND_RULE ? RULE : HANDLER);
        game_archive_name(archive, definition->name);
        write_mind(archive, sorted[i], allowance);
    }
    game_put_number(archive, END_OF_MINDS);
}

static void clear_mind(GdlMind *mind) {
    if (!mind->routine) return;
    memset(mind->counters, 0, (size_t)mind->routine->node_count * sizeof *mind->counters);
    memset(mind->results, 0, (size_t)mind->routine->node_count);
    for (int i = 0; i < mind->routine->local_count; i++) mind->locals[i] = gdl_none();
}

// Moves the place on, among so many. False at their end.
static bool read_step(GameArchive *archive, int *place, int count) {
    const int step = (int)game_take_number(archive, 0, count - 1 - *place);
    *place += step;
    return step != 0;
}

static void read_mind(GameArchive *archive, GdlMind *mind) {
    for (int node = -1; read_step(archive, &node, mind->routine->node_count);) {
        const int64_t state = game_take_number(archive, 0, INT64_MAX / 2);
        mind->counters[node] = state / 2;
        mind->results[node] = state % 2 ? GDL_RUNNING : 0;
    }
    for (int i = -1; read_step(archive, &i, mind->routine->local_count);)
        game_archive_datum(archive, &mind->locals[i]);
    game_archive_require(archive, gdl_mind_is_sound(mind), "a tree's state is impossible");
    if (archive->fault.status) clear_mind(mind);
}

static GdlMind *find_mind(GameArchive *archive, GameObject *object, int64_t sort) {
    if (sort == OWN_TREE) return object->mind.routine ? &object->mind : NULL;
    const GdlDefinition *definition = gdl_game_find(archive->game->options.definition,
                                                    sort == RULE ? GDL_KIND_RULE : GDL_KIND_HANDLER,
                                                    game_archive_name(archive, ""));
    return definition && definition->routine
               ? game_reaction(archive->game, object, definition->routine)
               : NULL;
}

void game_read_minds(GameArchive *archive, GameObject *object) {
    clear_mind(&object->mind);
    for (int i = 0; i < object->reaction_count; i++) clear_mind(&object->reactions[i]);
    for (int64_t sort; (sort = game_take_number(archive, END_OF_MINDS, HANDLER)) != END_OF_MINDS;) {
        GdlMind *mind = find_mind(archive, object, sort);
        game_archive_require(archive, mind, "it names a tree that the game lacks");
        if (mind) read_mind(archive, mind);
    }
}
