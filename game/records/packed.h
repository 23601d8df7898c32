// An object as bytes, which need no definition and so can wait for one.
#ifndef GAME_RECORDS_PACKED_H
#define GAME_RECORDS_PACKED_H
#include "game/records/archive.h"

typedef struct {
    uint32_t number;
    GameKindName kind;
    uint8_t maker;   // A GameMaker.
    CoreBytes bytes; // Those of game_archive_object, and then any of its extras.

    const GdlString *level; // A key, or NULL if it is carried. Both follow from the bytes.
    CoreVec3 position;
    bool was_paged_out;
} GamePacked;

typedef struct {
    GamePacked *at;
    int count, capacity;
} GamePackedList;

void game_packed_list_free(GamePackedList *list);

// Does the text have its kind, and a place for it?
bool game_is_seen(const Game *game, const GamePacked *packed);

void game_archive_kind_name(GameArchive *archive, GameKindName *kind);
void game_archive_maker(GameArchive *archive, uint8_t *maker);
void game_archive_packed(GameArchive *archive, GamePacked *packed);   // All but its number.
void game_read_whereabouts(GameArchive *archive, GamePacked *packed); // From its bytes.
#endif
