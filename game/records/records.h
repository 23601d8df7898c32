// The host's records that are in use: read when they are first asked for, and written back late.
#ifndef GAME_RECORDS_RECORDS_H
#define GAME_RECORDS_RECORDS_H
#include "game/records/archive.h"

// The `tier` of a record's key. The index has one for each height of its nodes.
enum {
    GAME_TIER_OBJECTS,
    GAME_TIER_LEDGER,
    GAME_TIER_INDEX,
    GAME_TIER_CELLS = GAME_RECORD_TIERS - 1
};

typedef struct {
    size_t size; // Of a struct that starts with a GameRecord, and is empty when it is zero.
    void (*archive)(GameArchive *archive, GameRecord *record); // Writes no bytes if it is empty.
    void (*free)(GameRecord *record);
} GameRecordType;

struct GameRecord {
    GameRecord *next;
    const GameRecordType *type;
    GameRecordKey key;
    uint64_t hash;     // Of the bytes that the host has, or 0 if it has none.
    int64_t last_used; // A tick.
    bool is_changed;
};

// The key's level is the text of a permanent string, or NULL. The record lasts until the next
// release. NULL, with the game stopped, on failure.
void *game_record(Game *game, const GameRecordType *type, GameRecordKey key);
// Forgets the records that were not used lately. One that cannot be written waits.
void game_release_records(Game *game, bool is_thorough);
bool game_write_records(Game *game, CoreError *error);
void game_free_records(Game *game);

// These stop the game, which cannot be saved after that. Always false.
bool game_fail_paging(Game *game, const CoreError *cause);
bool game_fail_damaged(Game *game, const char *fault);
bool game_fail_paging_out_of_memory(Game *game);
static inline bool game_paging_has_memory(Game *game, bool has_memory) {
    return has_memory || game_fail_paging_out_of_memory(game);
}
#endif
