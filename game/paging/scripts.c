// The saved form of attributes and trees. A tree's state that no longer fits the game's text is
// kept as bytes, and tried again at each load.
#include "game/paging/forms.h"
#include "gdl/syntax/limits.h"

#include <stdlib.h>

enum { SHELVED_PER_NAME = 8 }; // An author may change one tree all day.

static void archive_attributes(GameArchive *archive, GameAttributes *attributes) {
    int count = game_archive_count(archive, attributes->count, GDL_MAX_ATTRIBUTES);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        GameAttribute attribute = archive->is_reading ? (GameAttribute){0} : attributes->at[i];
        attribute.name = game_archive_string(archive, attribute.name, false);
        game_archive_datum(archive, &attribute.value);
        if (!archive->is_reading || archive->is_skimming) continue;
        game_archive_require(archive, !game_find_attribute(attributes, attribute.name),
                             "an attribute comes twice");
        game_archive_has_memory(archive, CORE_APPEND(*attributes, attribute));
    }
}

// `shape` has no more than a routine's shape and counts. It is all zero for no routine.
static void archive_shape(GameArchive *archive, GdlRoutine *shape) {
    shape->shape = game_archive_bits(archive, shape->shape);
    shape->node_count = game_archive_count(archive, shape->node_count, GDL_MAX_TREE_NODES);
    shape->local_count = game_archive_count(archive, shape->local_count, INT32_MAX);
}

// With no mind, it is only read past. Gives whether it is any different from a new one's.
static bool archive_state(GameArchive *archive, const GdlRoutine *shape, GdlMind *mind) {
    bool has_state = false;
    for (int i = 0; i < shape->node_count && !archive->fault.status; i++) {
        int64_t spare = 0, *counter = mind ? &mind->counters[i] : &spare;
        int64_t result = game_archive_integer(archive, mind ? mind->results[i] : 0, 0, GDL_RUNNING);
        if (mind) mind->results[i] = (uint8_t)result;
        game_archive_tick(archive, counter);
        has_state |= result == GDL_RUNNING || *counter != 0;
    }
    for (int i = 0; i < shape->local_count && !archive->fault.status; i++) {
        GdlDatum spare = gdl_none();
        game_archive_datum(archive, mind ? &mind->locals[i] : &spare);
    }
    return has_state;
}

static void write_mind(GameArchive *archive, GdlMind *mind) {
    GdlRoutine shape = mind->routine ? *mind->routine : (GdlRoutine){0};
    archive_shape(archive, &shape);
    archive_state(archive, &shape, mind);
}

// The object's own tree has the name "".
static void archive_label(GameArchive *archive, GameMindLabel *label) {
    game_archive_flag(archive, &label->is_rule);
    label->name = game_archive_permanent(archive, label->name, false);
}

static void write_minds(GameArchive *archive, GameObject *object) {
    write_mind(archive, &object->mind);
    int shelved = object->shelved ? object->shelved->count : 0;
    game_archive_count(archive, object->reaction_count + shelved, INT32_MAX);
    for (int i = 0; i < object->reaction_count; i++) {
        const GdlDefinition *definition = object->reactions[i].routine->definition;
        game_archive_flag(archive, &(bool){definition->kind == GDL_KIND_RULE});
        game_archive_name(archive, definition->name);
        write_mind(archive, &object->reactions[i]);
    }
    for (int i = 0; i < shelved; i++) {
        GameShelvedMind *mind = &object->shelved->at[i];
        archive_label(archive, &mind->label);
        game_archive_put(archive, mind->bytes.bytes, mind->bytes.size);
    }
}

typedef struct {
    GameArchive *archive;
    GameObject *object;
    bool has_own_state;
} Reading;

// NULL unless the text has such a tree, and no earlier state has taken it.
static const GdlRoutine *find_vacant(const Reading *reading, GameMindLabel label) {
    const GameObject *object = reading->object;
    if (label.name->length == 0) return reading->has_own_state ? NULL : object->mind.routine;
    const GdlDefinition *definition =
        gdl_game_find(reading->archive->game->options.definition,
                      label.is_rule ? GDL_KIND_RULE : GDL_KIND_HANDLER, label.name->text);
    for (int i = 0; definition && i < object->reaction_count; i++)
        if (object->reactions[i].routine == definition->routine) return NULL;
    return definition ? definition->routine : NULL;
}

// The newest come first, so it is the oldest that find no room.
static void shelve(const Reading *reading, GameMindLabel label, size_t start) {
    GameArchive *archive = reading->archive;
    GameObject *object = reading->object;
    if (!object->shelved) object->shelved = calloc(1, sizeof *object->shelved);
    GameShelvedMinds *shelved = object->shelved;
    if (!game_archive_has_memory(archive, shelved != NULL) || !shelved) return;
    int alike = 0;
    for (int i = 0; i < shelved->count; i++) alike += shelved->at[i].label.name == label.name;
    if (alike < SHELVED_PER_NAME &&
        game_archive_has_memory(archive, CORE_APPEND(*shelved, (GameShelvedMind){.label = label})))
        game_archive_keep(archive, start, &shelved->at[shelved->count - 1].bytes);
}

static void read_mind(Reading *reading, GameMindLabel label) {
    GameArchive *archive = reading->archive;
    size_t start = archive->at;
    GdlRoutine shape = {0};
    archive_shape(archive, &shape);
    if (archive->fault.status) return;
    const GdlRoutine *routine = archive->is_skimming ? NULL : find_vacant(reading, label);
    if (!routine || routine->shape != shape.shape || routine->node_count != shape.node_count ||
        routine->local_count != shape.local_count) {
        if (archive_state(archive, &shape, NULL) && !archive->is_skimming)
            shelve(reading, label, start);
        return;
    }
    reading->has_own_state |= label.name->length == 0;
    GdlMind *mind = label.name->length ? game_reaction(archive->game, reading->object, routine)
                                       : &reading->object->mind;
    if (!game_archive_has_memory(archive, mind != NULL)) return;
    archive_state(archive, &shape, mind);
    game_archive_require(archive, gdl_mind_is_sound(mind), "a tree's state is impossible");
}

static void read_minds(GameArchive *archive, GameObject *object) {
    Reading reading = {archive, object, false};
    GameMindLabel label = {.name = archive->game->catalog.words[GAME_WORD_NOTHING]};
    read_mind(&reading, label);
    int count = game_archive_count(archive, 0, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        archive_label(archive, &label);
        read_mind(&reading, label);
    }
}

void game_archive_scripts(GameArchive *archive, GameObject *object) {
    archive_attributes(archive, &object->attributes);
    if (archive->is_reading)
        read_minds(archive, object);
    else
        write_minds(archive, object);
}
