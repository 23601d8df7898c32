// The saved form of values, and of references to objects.
#include "game/paging/forms.h"
#include "game/records/store.h"

#include <float.h>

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
typedef enum { NONE, BOOL, INT, FLOAT, STRING, POSITION, OBJECT, LEVEL, LIST } Tag;

static Tag tag_of(GdlTypes type) {
    static const GdlTypes types[] = {GDL_TYPE_NONE,   GDL_TYPE_BOOL,   GDL_TYPE_INT,
                                     GDL_TYPE_FLOAT,  GDL_TYPE_STRING, GDL_TYPE_POSITION,
                                     GDL_TYPE_OBJECT, GDL_TYPE_LEVEL,  GDL_TYPE_LIST};
    Tag tag = NONE;
    while (tag < LIST && !(types[tag] & type)) tag++;
    return tag;
}

static GdlDatum archive_value(GameArchive *archive, GdlDatum datum, Tag last_tag);

static GdlDatum archive_list(GameArchive *archive, GdlMembers *list) {
    int count = game_archive_count(archive, list ? list->count : 0, GDL_MAX_LIST_LENGTH);
    if (!list) list = gdl_heap_list(&archive->game->machine.heap, count);
    game_archive_has_memory(archive, list != NULL);
    if (!list) return gdl_none();
    for (int i = 0; i < count && !archive->fault.status; i++) {
        GdlDatum member = archive_value(archive, list->at[i], LEVEL);
        if (archive->is_reading) list->at[i] = member;
    }
    return gdl_members(list);
}

static GdlDatum archive_value(GameArchive *archive, GdlDatum datum, Tag last_tag) {
    if (archive->is_reading) memset(&datum, 0, sizeof datum);
    if (datum.type & GDL_TYPE_OBJECT && !is_kept(archive->game, game_id_from_bits(datum.object)))
        datum = gdl_none();
    switch ((Tag)game_archive_integer(archive, tag_of(datum.type), NONE, last_tag)) {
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
        return archive_list(archive, datum.list);
    default:
        return gdl_none();
    }
}

void game_archive_datum(GameArchive *archive, GdlDatum *datum) {
    GdlDatum read = archive_value(archive, *datum, LIST);
    if (archive->is_reading) *datum = read;
}
