// The saved form of the objects that are in memory. Those that the text has
// no place for go to the store of paged objects, unseen.
#include "core/base/text.h"
#include "game/paging/paging.h"
#include "game/records/store.h"
#include "game/save/sections.h"

#include <stdio.h>
#include <stdlib.h>

static void tell_of_unseen(Game *game, GameKindName kind) {
    // The mark of the garbage collector is free between ticks, and keeps this to one warning.
    if (game_find_kind(game, kind) || kind.name->block.is_marked) return;
    kind.name->block.is_marked = true;
    char shown[CORE_MAX_NAME_BYTES], text[2 * CORE_MAX_NAME_BYTES];
    (void)snprintf(text, sizeof text,
                   "warning: the game has no %s '%s' now; its objects are kept for its return",
                   gdl_kind_keywords[kind.keyword],
                   core_text_printable(kind.name->text, shown, sizeof shown));
    game_warn(game, text);
}

static void archive_identity(GameArchive *archive, GamePacked *packed, uint32_t previous) {
    packed->number = (uint32_t)game_archive_integer(archive, packed->number, (int64_t)previous + 1,
                                                    archive->game->roster.last_number);
    game_archive_kind_name(archive, &packed->kind);
}

static void write_objects(GameArchive *archive) {
    const GameObjects *objects = &archive->game->roster.objects;
    game_archive_count(archive, objects->count, 0);
    for (int i = 0; i < objects->count; i++) {
        const GameObject *object = objects->at[i];
        GamePacked identity = {object->id.number, .kind = game_name_of_kind(object->kind)};
        archive_identity(archive, &identity, 0);
    }
    for (int i = 0; i < objects->count; i++) game_archive_object(archive, objects->at[i]);
}

static void store_unseen(Game *game, GamePackedList *objects) {
    int seen = 0;
    for (int i = 0; i < objects->count; i++) {
        GamePacked packed = objects->at[i];
        // World format 1 did not say which object was the player's.
        if (packed.kind.keyword == GDL_KIND_PLAYER && game_is_single_player(game) &&
            !game->everyone.at[0]->object_number)
            game->everyone.at[0]->object_number = packed.number;
        tell_of_unseen(game, packed.kind);
        if (game_is_seen(game, &packed))
            objects->at[seen++] = packed;
        else
            game_store_put(game, packed);
    }
    objects->count = seen;
}

static void read_objects(GameArchive *archive) {
    Game *game = archive->game;
    GamePackedList objects = {0};
    int count = game_archive_count(archive, 0, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++)
        if (game_archive_has_memory(archive, CORE_APPEND(objects, (GamePacked){0})))
            archive_identity(archive, &objects.at[i], i ? objects.at[i - 1].number : 0);
    for (int i = 0; i < objects.count && !archive->fault.status; i++)
        game_archive_take_object(archive, &objects.at[i]);
    if (archive->fault.status) {
        game_packed_list_free(&objects);
        return;
    }
    game_list_players(game);
    store_unseen(game, &objects);
    bool is_read = game_unpack_objects(game, &objects);
    for (int i = 0; is_read && i < game->everyone.count; i++)
        is_read = game_page_in(game, &(GameNumbers){&game->everyone.at[i]->object_number, 1, 1});
    game_archive_check_paging(archive);
}

void game_archive_objects(GameArchive *archive) {
    if (archive->is_reading)
        read_objects(archive);
    else
        write_objects(archive);
}

typedef struct {
    bool (*has)(const GameObject *object, GameExtra extra);
    // It is given the object, or else its packed form.
    void (*archive)(GameArchive *archive, GameObject *object, GamePacked *packed, GameExtra extra);
    GameExtra extra;
} Trait;

static void archive_those_with(GameArchive *archive, Trait trait) {
    Game *game = archive->game;
    int count = 0;
    for (int i = 0; i < game->roster.objects.count; i++)
        count += trait.has(game->roster.objects.at[i], trait.extra);
    count = game_archive_count(archive, count, INT32_MAX);
    for (int i = 0, next = 0; i < count && !archive->fault.status; i++) {
        while (!archive->is_reading && !trait.has(game->roster.objects.at[next], trait.extra))
            next++;
        GameId id = archive->is_reading ? (GameId){0} : game->roster.objects.at[next++]->id;
        game_archive_id(archive, &id);
        GameObject spare = {0}, *object = game_find(game, id);
        GamePacked *packed = object ? NULL : game_store_find_to_change(game, id.number);
        trait.archive(archive, object ? object : &spare, packed, trait.extra);
        game_free_components(game, &spare);
    }
}

static void archive_extra(GameArchive *archive, GameObject *object, GamePacked *packed,
                          GameExtra extra) {
    if (packed)
        game_archive_take_extra(archive, packed, extra);
    else
        game_archive_extra(archive, object, extra);
}

void game_archive_fixtures(GameArchive *archive) {
    archive_those_with(archive, (Trait){game_has_extra, archive_extra, GAME_EXTRA_FIXTURE});
}

void game_archive_hidden_parts(GameArchive *archive) {
    archive_those_with(archive, (Trait){game_has_extra, archive_extra, GAME_EXTRA_HIDDEN_PARTS});
}

static bool is_players_work(const GameObject *object, GameExtra extra) {
    (void)extra;
    return object->maker == GAME_MADE_BY_PLAYER;
}

static void mark_players_work(GameArchive *archive, GameObject *object, GamePacked *packed,
                              GameExtra extra) {
    (void)archive, (void)extra;
    *(packed ? &packed->maker : &object->maker) = GAME_MADE_BY_PLAYER;
}

void game_archive_players_work(GameArchive *archive) {
    archive_those_with(archive, (Trait){is_players_work, .archive = mark_players_work});
}

static bool has_unknown_maker(const GameObject *object, GameExtra extra) {
    (void)extra;
    return object->maker >= GAME_MADE_BY_EITHER;
}

static void archive_maker(GameArchive *archive, GameObject *object, GamePacked *packed,
                          GameExtra extra) {
    (void)extra;
    game_archive_maker(archive, packed ? &packed->maker : &object->maker);
}

bool game_has_unknown_makers(const Game *game) {
    for (int i = 0; i < game->roster.objects.count; i++)
        if (has_unknown_maker(game->roster.objects.at[i], 0)) return true;
    return false;
}

void game_archive_unknown_makers(GameArchive *archive) {
    archive_those_with(archive, (Trait){has_unknown_maker, .archive = archive_maker});
}

// One that something else moves would not be known when it is spawned again, and so would double.
static bool looks_built(const GameObject *object) {
    if (game_is_player(object) || object->level == GAME_CARRIED || object->carrier.number)
        return false;
    return object->body.is_static && object->kind->is_visible &&
           (object->mind.routine || core_vec3_dot(object->velocity, object->velocity) == 0);
}

void game_guess_makers(Game *game) {
    for (int i = 0; i < game->roster.objects.count; i++)
        if (looks_built(game->roster.objects.at[i]))
            game->roster.objects.at[i]->maker = GAME_MADE_BY_EITHER;
}
