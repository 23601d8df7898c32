#include "game/records/packed.h"

#include <stdlib.h>

void game_packed_list_free(GamePackedList *list) {
    for (int i = 0; i < list->count; i++) core_bytes_free(&list->at[i].bytes);
    free(list->at);
    *list = (GamePackedList){0};
}

bool game_is_seen(const Game *game, const GamePacked *packed) {
    if (!game_find_kind(game, packed->kind)) return false;
    if (!packed->level || packed->kind.keyword == GDL_KIND_PLAYER)
        return game->catalog.player_kind != NULL;
    return game_meaning(packed->level)->keyed_level != NULL;
}

void game_archive_kind_name(GameArchive *archive, GameKindName *kind) {
    static const GdlKind keywords[] = {GDL_KIND_NPC, GDL_KIND_ITEM, GDL_KIND_PLAYER};
    int64_t tag = 0;
    for (size_t i = 0; i < CORE_COUNT(keywords); i++)
        if (keywords[i] == kind->keyword) tag = (int64_t)i;
    tag = game_archive_integer(archive, tag, 0, CORE_COUNT(keywords) - 1);
    GdlString *name = game_archive_permanent(archive, kind->name, false);
    if (archive->is_reading) *kind = (GameKindName){keywords[tag], name};
}

void game_read_whereabouts(GameArchive *archive, GamePacked *packed) {
    if (archive->fault.status) return;
    GameArchive start = game_archive_reader(archive->game, packed->bytes);
    bool is_awake = false;
    packed->level = game_archive_level_key(&start, NULL);
    game_archive_flag(&start, &is_awake);
    game_archive_vector(&start, &packed->position, GAME_ARCHIVE_FAR);
    archive->fault = start.fault;
}

void game_archive_maker(GameArchive *archive, uint8_t *maker) {
    *maker = (uint8_t)game_archive_integer(archive, *maker, 0, GAME_MADE_BY_EITHER_EARLIER);
}

void game_archive_packed(GameArchive *archive, GamePacked *packed) {
    game_archive_kind_name(archive, &packed->kind);
    game_archive_maker(archive, &packed->maker);
    size_t size = (size_t)game_archive_count(archive, (int)packed->bytes.size, INT32_MAX);
    if (!archive->is_reading) {
        game_archive_put(archive, packed->bytes.bytes, size);
        return;
    }
    archive->at += size;
    game_archive_keep(archive, archive->at - size, &packed->bytes);
    game_read_whereabouts(archive, packed);
}
