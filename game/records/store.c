#include "game/records/store.h"

#include "game/records/index.h"

typedef struct {
    GameRecord record;
    GamePacked objects[GAME_OBJECTS_PER_PAGE]; // Number 0 where there is none.
} Page;

static void archive_page(GameArchive *archive, GameRecord *record) {
    GamePacked *objects = ((Page *)record)->objects;
    int count = 0;
    for (int i = 0; i < GAME_OBJECTS_PER_PAGE; i++) count += objects[i].number != 0;
    if (!archive->is_reading && count == 0) return;
    count = game_archive_count(archive, count, GAME_OBJECTS_PER_PAGE);
    uint32_t first = (uint32_t)record->key.place.x * GAME_OBJECTS_PER_PAGE;
    for (int i = first ? 0 : 1; count > 0 && !archive->fault.status; count--, i++) {
        while (!archive->is_reading && !objects[i].number) i++;
        i = (int)game_archive_integer(archive, i, i, GAME_OBJECTS_PER_PAGE - 1);
        if (archive->fault.status) break;
        objects[i].number = first + (uint32_t)i;
        game_archive_packed(archive, &objects[i]);
    }
}

static void free_page(GameRecord *record) {
    for (int i = 0; i < GAME_OBJECTS_PER_PAGE; i++)
        core_bytes_free(&((Page *)record)->objects[i].bytes);
}

static Page *page_of(Game *game, uint32_t number) {
    static const GameRecordType type = {sizeof(Page), archive_page, free_page};
    CoreCell place = core_cell((int32_t)(number / GAME_OBJECTS_PER_PAGE), 0, 0);
    return game_record(game, &type, (GameRecordKey){NULL, GAME_TIER_OBJECTS, place});
}

GamePacked *game_store_find(Game *game, uint32_t number) {
    Page *page = game->paging.count && number ? page_of(game, number) : NULL;
    GamePacked *packed = page ? &page->objects[number % GAME_OBJECTS_PER_PAGE] : NULL;
    return packed && packed->number ? packed : NULL;
}

GamePacked *game_store_find_to_change(Game *game, uint32_t number) {
    GamePacked *packed = game_store_find(game, number);
    if (packed) page_of(game, number)->record.is_changed = true;
    return packed;
}

// The player and what it carries are found by number alone.
static bool is_indexed(const GamePacked *packed) {
    return packed->level && packed->kind.keyword != GDL_KIND_PLAYER;
}

bool game_store_put(Game *game, GamePacked packed) {
    Page *page = page_of(game, packed.number);
    GamePacked *place = page ? &page->objects[packed.number % GAME_OBJECTS_PER_PAGE] : NULL;
    if (!place || place->number) {
        core_bytes_free(&packed.bytes);
        return game_fail_damaged(game, "an object comes twice");
    }
    *place = packed;
    page->record.is_changed = true;
    game->paging.count++;
    return !is_indexed(place) || game_index_paged(game, place);
}

bool game_store_take(Game *game, uint32_t number, GamePacked *packed) {
    GamePacked *place = game_store_find_to_change(game, number);
    if (!place || (is_indexed(place) && !game_unindex_paged(game, place))) return false;
    *packed = *place;
    packed->was_paged_out = true;
    *place = (GamePacked){0};
    game->paging.count--;
    return true;
}

void game_store_drop(Game *game, uint32_t number) {
    GamePacked taken;
    if (game_store_take(game, number, &taken)) core_bytes_free(&taken.bytes);
}

void game_store_visit(Game *game, void (*visit)(Game *game, const GamePacked *found)) {
    int64_t left = game->paging.count;
    for (uint32_t number = game->roster.last_number; number && left && !game->paging.has_failed;
         number--) {
        const GamePacked *found = game_store_find(game, number);
        left -= found != NULL;
        if (found) visit(game, found);
        if (number % GAME_OBJECTS_PER_PAGE == 0) game_release_records(game, true);
    }
}
