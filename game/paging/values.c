// The saved form of values, and of references to objects.
#include "game/paging/forms.h"
#include "game/records/store.h"

#include <float.h>
#include <stdlib.h>

static bool is_kept(const Game *game, GameId id) {
    return id.slot == GAME_NO_SLOT || game_find(game, id);
}

static GameId look_up(GameArchive *archive, uint32_t number) {
    if (archive->is_skimming) {
        if (number && archive->references)
            game_archive_has_memory(archive, CORE_APPEND(*archive->references, number));
        return (GameId){0};
    }
    const GameObject *object = game_find_by_number(archive->game, number);
    if (object) return object->id;
    return game_store_find(archive->game, number) ? (GameId){GAME_NO_SLOT, number} : (GameId){0};
}

void game_archive_id(GameArchive *archive, GameId *id) {
    uint32_t number = is_kept(archive->game, *id) ? id->number : 0;
    number = (uint32_t)game_archive_integer(archive, number, 0, UINT32_MAX);
    if (archive->is_reading) *id = look_up(archive, number);
}

// These numbers are part of the format.
typedef enum { NONE, BOOL, INT, FLOAT, STRING, POSITION, OBJECT, LEVEL, LIST, MAP } Tag;

static Tag tag_of(GdlTypes type) {
    static const GdlTypes types[] = {
        GDL_TYPE_NONE,     GDL_TYPE_BOOL,   GDL_TYPE_INT,   GDL_TYPE_FLOAT, GDL_TYPE_STRING,
        GDL_TYPE_POSITION, GDL_TYPE_OBJECT, GDL_TYPE_LEVEL, GDL_TYPE_LIST,  GDL_TYPE_MAP};
    Tag tag = NONE;
    while (tag < MAP && !(types[tag] & type)) tag++;
    return tag;
}

// What the limits leave for the rest of a value that is being read.
typedef struct {
    int nesting, size;
} Room;

static GdlDatum archive_value(GameArchive *archive, GdlDatum datum, Room *room);

// A key that was a removed object reads as None.
static GdlDatum archive_collection(GameArchive *archive, GdlTypes type, GdlMembers *list,
                                   Room *room) {
    const int width = type == GDL_TYPE_MAP ? 2 : 1;
    const int count = width * game_archive_count(archive, list ? list->count / width : 0,
                                                 GDL_MAX_LIST_LENGTH / width);
    game_archive_require(archive, room->nesting > 0 && count <= room->size, "a value is too large");
    if (!archive->is_skimming)
        game_archive_count_heap(archive, sizeof *list + (size_t)count * sizeof *list->at);
    if (archive->fault.status) return gdl_none();
    const bool is_made = archive->is_reading && !archive->is_skimming;
    if (is_made) list = gdl_heap_list(&archive->game->machine.heap, count);
    if (is_made && !game_archive_has_memory(archive, list != NULL)) return gdl_none();
    room->size -= count;
    room->nesting--;
    for (int i = 0; i < count && !archive->fault.status; i++) {
        GdlDatum member = archive_value(archive, list ? list->at[i] : gdl_none(), room);
        if (!is_made || !list) continue;
        game_archive_require(archive, width == 1 || i % 2 || !(member.type & GDL_TYPE_COLLECTION),
                             "a map's key is a list or a map");
        list->at[i] = member;
    }
    room->nesting++;
    return is_made && !archive->fault.status ? gdl_collection(type, list) : gdl_none();
}

static GdlDatum archive_value(GameArchive *archive, GdlDatum datum, Room *room) {
    if (archive->is_reading) memset(&datum, 0, sizeof datum);
    if (datum.type & GDL_TYPE_OBJECT && !is_kept(archive->game, game_id_from_bits(datum.object)))
        datum = gdl_none();
    switch ((Tag)game_archive_integer(archive, tag_of(datum.type), NONE, MAP)) {
    case BOOL:
        game_archive_flag(archive, &datum.truth);
        return gdl_bool(datum.truth);
    case INT:
        return gdl_int(game_archive_integer(archive, datum.integer, INT64_MIN, INT64_MAX));
    case FLOAT:
        game_archive_real(archive, &datum.real, DBL_MAX);
        return gdl_float(datum.real);
    case STRING:
        return gdl_string(game_archive_string(archive, datum.string, false));
    case POSITION:
        game_archive_vector(archive, &datum.position, DBL_MAX);
        return gdl_position(datum.position);
    case OBJECT: {
        GameId id = game_id_from_bits(datum.object);
        game_archive_id(archive, &id);
        if (id.slot == GAME_NO_SLOT) return (GdlDatum){GDL_TYPE_ITEM, .object = game_id_bits(id)};
        return game_datum_of(game_find(archive->game, id));
    }
    case LEVEL:
        return (GdlDatum){.type = GDL_TYPE_LEVEL};
    case LIST:
        return archive_collection(archive, GDL_TYPE_LIST, datum.list, room);
    case MAP:
        return archive_collection(archive, GDL_TYPE_MAP, datum.list, room);
    default:
        return gdl_none();
    }
}

void game_archive_datum(GameArchive *archive, GdlDatum *datum) {
    GdlDatum read = archive_value(archive, *datum, &(Room){GDL_MAX_NESTING, GDL_MAX_VALUE_SIZE});
    if (archive->is_reading) *datum = read;
}
