#include "game/records/records.h"

#include <stdlib.h>
#include <xxhash.h>

enum { IDLE_TICKS = 120, FEW_RECORDS = 32, MANY_RECORDS = 4096 };

bool game_fail_paging(Game *game, const CoreError *cause) {
    GamePaging *paging = &game->paging;
    if (!paging->has_failed) paging->failure = *cause;
    paging->has_failed = true;
    return game_fail(game, cause);
}

bool game_fail_damaged(Game *game, const char *fault) {
    CoreError cause;
    core_fail_as(&cause, VXK_DAMAGED, "the saved game cannot be read: %s", fault);
    return game_fail_paging(game, &cause);
}

bool game_fail_paging_out_of_memory(Game *game) {
    CoreError cause;
    core_fail_out_of_memory(&cause);
    return game_fail_paging(game, &cause);
}

static uint64_t hash_place(GameRecordKey key) {
    return game_hash_cell((uint64_t)key.tier, key.place);
}

static uint64_t hash_bytes(GameRecordKey key, const uint8_t *bytes, size_t size) {
    return size ? XXH3_64bits_withSeed(bytes, size, hash_place(key)) : 0;
}

static bool read_record(Game *game, GameRecord *record) {
    const GameStorage *storage = &game->options.storage;
    CoreBytes bytes = {0};
    CoreError error;
    if (!storage->read_record(storage->context, record->key, &bytes, &error))
        return game_fail_paging(game, &error);
    record->hash = hash_bytes(record->key, bytes.bytes, bytes.size);
    GameArchive archive = game_archive_reader(game, bytes);
    if (bytes.size) record->type->archive(&archive, record);
    core_bytes_free(&bytes);
    return game_archive_finish(&archive, &error) || game_fail_paging(game, &error);
}

static void free_record(GameRecord *record) {
    record->type->free(record);
    free(record);
}

void *game_record(Game *game, const GameRecordType *type, GameRecordKey key) {
    GamePaging *paging = &game->paging;
    GameRecord **chain = &paging->chains[hash_place(key) % GAME_RECORD_CHAINS], *record = *chain;
    while (record && (record->key.level != key.level || record->key.tier != key.tier ||
                      !core_cell_equal(record->key.place, key.place)))
        record = record->next;
    if (!record) {
        record = paging->has_failed ? NULL : calloc(1, type->size);
        if (!game_paging_has_memory(game, record != NULL) || !record) return NULL;
        *record = (GameRecord){*chain, type, key, .hash = 0};
        if (!read_record(game, record)) {
            free_record(record);
            return NULL;
        }
        *chain = record;
        paging->record_count++;
    }
    record->last_used = game->machine.tick;
    return record;
}

static bool write_record(Game *game, GameRecord *record, CoreError *error) {
    if (!record->is_changed) return true;
    const GameStorage *storage = &game->options.storage;
    GameArchive archive = {.game = game};
    record->type->archive(&archive, record);
    bool is_written = game_archive_finish(&archive, error);
    uint64_t hash = is_written ? hash_bytes(record->key, archive.output, archive.at) : 0;
    if (is_written && hash != record->hash)
        is_written =
            storage->write_record(storage->context, record->key, archive.output, archive.at, error);
    free(archive.output);
    if (!is_written) return false;
    game->paging.hash += hash - record->hash;
    record->hash = hash;
    record->is_changed = false;
    return true;
}

bool game_write_records(Game *game, CoreError *error) {
    const GamePaging *paging = &game->paging;
    if (paging->has_failed)
        return core_fail_as(error, paging->failure.status, "the game's state cannot be saved: %s",
                            paging->failure.message);
    for (int i = 0; i < GAME_RECORD_CHAINS; i++)
        for (GameRecord *record = paging->chains[i]; record; record = record->next)
            if (!write_record(game, record, error)) return false;
    return true;
}

void game_release_records(Game *game, bool is_thorough) {
    GamePaging *paging = &game->paging;
    if (paging->record_count <= FEW_RECORDS || paging->has_failed) return;
    is_thorough |= paging->record_count > MANY_RECORDS;
    CoreError error;
    for (int i = 0; i < GAME_RECORD_CHAINS; i++)
        for (GameRecord **link = &paging->chains[i]; *link;) {
            GameRecord *record = *link;
            if (!is_thorough && game->machine.tick - record->last_used < IDLE_TICKS) {
                link = &record->next;
                continue;
            }
            if (!write_record(game, record, &error)) return; // The next save reports it.
            *link = record->next;
            free_record(record);
            paging->record_count--;
        }
}

void game_free_records(Game *game) {
    for (int i = 0; i < GAME_RECORD_CHAINS; i++)
        for (GameRecord *record = game->paging.chains[i], *next; record; record = next) {
            next = record->next;
            free_record(record);
        }
}
