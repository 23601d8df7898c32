// An object as bytes, which need no definition and so can wait for one.
#ifndef GAME_SAVE_PACKED_H
#define GAME_SAVE_PACKED_H
#include "game/save/archive.h"

typedef struct {
    uint32_t number;
    GameKindName kind;
    bool is_players_work;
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

bool game_pack(Game *game, GameObject *object, GamePacked *packed, CoreError *error);
// Into a bare object. What it refers to must be in memory, unless that is unseen.
bool game_unpack(Game *game, const GamePacked *packed, GameObject *object, CoreError *error);
// Adds the numbers of the objects that it refers to.
bool game_list_references(Game *game, const GamePacked *packed, GameNumbers *numbers,
                          CoreError *error);

void game_archive_kind_name(GameArchive *archive, GameKindName *kind);
void game_archive_packed(GameArchive *archive, GamePacked *packed); // All but its number.
// Takes what game_archive_object wrote.
void game_archive_take_object(GameArchive *archive, GamePacked *packed);

// What few objects have. A whole game keeps each in a section, for all its objects.
typedef enum { GAME_EXTRA_FIXTURE, GAME_EXTRA_HIDDEN_PARTS, GAME_EXTRA_COUNT } GameExtra;
bool game_has_extra(const GameObject *object, GameExtra extra);
void game_archive_extra(GameArchive *archive, GameObject *object, GameExtra extra);
void game_archive_take_extra(GameArchive *archive, GamePacked *packed, GameExtra extra);
#endif
