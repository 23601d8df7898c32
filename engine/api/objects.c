// Looking at a game's objects and players.
#include "engine/api/games.h"
#include "engine/api/hud.h"
#include "engine/viewpoints/public.h"
#include "game/inspect.h"
#include "game/state/stages.h"

enum {
    DESCRIPTION_BYTES = 4096,
    // Beyond all that the game holds. Each attribute gets its own copy of a list that is shared.
    MOST_COPIED_MEMBERS = 1 << 20,
};

typedef struct {
    VxkWorld *world;
    Game *game;
    VxkObject *object;
    bool (*visit)(void *context, const VxkObject *object); // NULL to keep just one.
    void *context;
    bool lacks_memory;
    const char *overfull; // The kind of an object with too many copies to give.
} Reader;

static void *push(Reader *reader, int count, size_t size) {
    void *memory = core_arena_push(&reader->world->values, (size_t)count + 1, size);
    reader->lacks_memory |= !memory;
    return memory;
}

static VxkValue read_value(Reader *reader, const GdlDatum *datum);

static VxkValue read_collection(Reader *reader, const GdlDatum *collection) {
    const GdlMembers *list = collection->list;
    VxkValue *members = push(reader, list->count, sizeof *members);
    for (int i = 0; members && i < list->count; i++) members[i] = read_value(reader, &list->at[i]);
    return collection->type == GDL_TYPE_MAP
               ? (VxkValue){VXK_MAP, list->count / 2, .members = members}
               : (VxkValue){VXK_LIST, list->count, .members = members};
}

static VxkValue read_value(Reader *reader, const GdlDatum *datum) {
    switch (datum->type) {
    case GDL_TYPE_NONE:
        return (VxkValue){.type = VXK_NONE};
    case GDL_TYPE_BOOL:
        return (VxkValue){VXK_BOOL, .integer = datum->truth};
    case GDL_TYPE_INT:
        return (VxkValue){VXK_INTEGER, datum->integer, .real = (double)datum->integer};
    case GDL_TYPE_FLOAT:
        return (VxkValue){VXK_REAL, .real = datum->real};
    case GDL_TYPE_STRING:
        return (VxkValue){VXK_TEXT, .text = datum->string->text};
    case GDL_TYPE_POSITION:
        return (VxkValue){VXK_POSITION, .position = engine_public_vec3(datum->position)};
    case GDL_TYPE_LEVEL:
        return (VxkValue){VXK_LEVEL, .text = game_level(reader->game)->name};
    case GDL_TYPE_LIST:
    case GDL_TYPE_MAP:
        return read_collection(reader, datum);
    default: {
        uint32_t number = game_number_in_value(reader->game, datum);
        return (VxkValue){number ? VXK_OBJECT : VXK_NONE, .integer = number};
    }
    }
}

static bool has_too_many_copies(const Game *game, GameAttributes own) {
    size_t members = 0;
    for (int i = 0; i < own.count; i++)
        if (own.at[i].value.type & GDL_TYPE_COLLECTION)
            members += (size_t)own.at[i].value.list->size;
    return members > MOST_COPIED_MEMBERS + game->machine.heap.bytes / sizeof(GdlDatum);
}

static bool read_object(void *context, const GameObjectInfo *info, GameAttributes own) {
    Reader *reader = context;
    if (has_too_many_copies(reader->game, own)) {
        reader->overfull = info->kind;
        return false;
    }
    core_arena_free(&reader->world->values);
    VxkAttribute *attributes = push(reader, own.count, sizeof *attributes);
    for (int i = 0; attributes && i < own.count; i++)
        attributes[i] = (VxkAttribute){own.at[i].name->text, read_value(reader, &own.at[i].value)};
    *reader->object = (VxkObject){info->id.number, info->kind,  engine_public_vec3(info->position),
                                  info->yaw,       info->pitch, info->is_awake,
                                  attributes,      own.count};
    return !reader->lacks_memory && reader->visit && reader->visit(reader->context, reader->object);
}

static bool has_read(const Reader *reader, CoreError *error) {
    if (reader->overfull)
        return core_fail(error,
                         "the attributes of '%s' cannot be listed: written out for each, the lists "
                         "and maps that they share pass the limit of %d members",
                         reader->overfull, MOST_COPIED_MEMBERS);
    return !reader->lacks_memory || core_fail_out_of_memory(error);
}

bool vxk_game_objects(VxkWorld *world, bool (*visit)(void *context, const VxkObject *object),
                      void *context, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    Reader reader = {world, engine_game_of(world, error), &(VxkObject){0}, visit,
                     .context = context};
    return reader.game && ENGINE_GIVEN(visit, error) &&
           game_visit_objects(reader.game, read_object, &reader, error) && has_read(&reader, error);
}

bool vxk_game_object(VxkWorld *world, VxkObjectId id, VxkObject *object, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    Reader reader = {world, engine_game_of(world, error), .object = object};
    if (!reader.game || !ENGINE_GIVEN(object, error)) return false;
    object->id = 0;
    return game_visit_object(reader.game, id, read_object, &reader, error) &&
           has_read(&reader, error) &&
           ENGINE_REQUIRE(object->id, error, "the game has no object %u", id);
}

bool vxk_game_level(VxkWorld *world, VxkObject *level, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    Reader reader = {world, engine_game_of(world, error), .object = level};
    if (!reader.game || !ENGINE_GIVEN(level, error)) return false;
    GameObjectInfo info = {.kind = game_level(reader.game)->name, .is_awake = true};
    read_object(&reader, &info, game_level_attributes(reader.game));
    return has_read(&reader, error);
}

bool vxk_game_player(VxkWorld *world, int player, VxkPlayer *info, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    Game *game = engine_game_with_player(world, player, error);
    if (!game || !ENGINE_GIVEN(info, error)) return false;
    const GdlLevel *level = game_player_level(game, player); // None, if the game failed to start.
    int slot_count = game_slot_count(game, player);
    core_arena_free(&world->player);
    char *description = core_arena_push(&world->player, DESCRIPTION_BYTES, 1);
    VxkSlot *slots = core_arena_push(&world->player, (size_t)slot_count + 1, sizeof *slots);
    if (!description || !slots) return core_fail_out_of_memory(error);
    game_describe_attributes(game, game_player(game, player), description, DESCRIPTION_BYTES);
    for (int i = 0; i < slot_count; i++)
        slots[i].item = game_slot(game, player, i, &slots[i].name).number;
    *info = (VxkPlayer){game_player(game, player).number,
                        description,
                        slots,
                        .slot_count = slot_count,
                        .name = game_player_name(game, player),
                        .level = level ? level->name : ""};
    const int watched = game_turn_to_player(game, player);
    const bool is_described = engine_describe_hud(game, player, &world->player, info);
    game_turn_to(game, watched);
    return is_described || core_fail_out_of_memory(error);
}
