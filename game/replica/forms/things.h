// What a guest is told of a thing: an object that is not its own, or a falling clump.
#ifndef GAME_REPLICA_FORMS_THINGS_H
#define GAME_REPLICA_FORMS_THINGS_H
#include "game/replica/forms/cells.h"

enum { GAME_MAX_LOOKS_BYTES = 64 << 10, GAME_MAX_ATTRIBUTE_BYTES = 4 << 10 };

// An object's is its number. A clump's is below 0.
typedef int64_t GameThingKey;

static inline GameThingKey game_archive_key(GameArchive *archive, GameThingKey key) {
    return game_archive_integer(archive, key, INT64_MIN / 4, UINT32_MAX);
}

typedef struct {
    CoreVec3 position;
    double turn[4]; // A clump's quaternion, or an object's yaw and pitch.
} GamePlacement;

// A fine one is as exact as physics is. Any other takes about 7 bytes, if it is near the anchor.
void game_archive_placement(GameArchive *archive, GamePlacement *placement, GameThingKey key,
                            CoreCell anchor, bool is_fine);
// Is the difference large enough to be written?
bool game_placement_differs(const GamePlacement *a, const GamePlacement *b, GameThingKey key,
                            bool is_fine);

// Looks are all that it takes to draw an object and to run into it. They start with this.
typedef struct {
    const GameKind *kind;
    int player;       // Its number on the server, if it is a player.
    uint32_t carrier; // The number of what it rides on, or 0.
    CoreVec3 carried_at;
    const GameKind *held; // Of the item in a player's hand, or NULL.
} GameLooksHead;

void game_archive_player_name(GameArchive *archive, GamePlayer *player);
void game_write_looks(GameArchive *archive, GameObject *object);
void game_read_looks_head(GameArchive *archive,
                          GameLooksHead *head); // Sound unless it has a fault.
// The rest, into objects of the head's kinds. They keep the attributes that it does not mention.
void game_read_looks(GameArchive *archive, GameObject *object, GameObject *held);
// Its other attributes, but for those that are as its kind has them, and what a player carries.
void game_write_public_attributes(GameArchive *archive, const GameObject *object);
// All of the archive, which may be empty, into an object that has just its kind's attributes. It
// loses those whose values are not sent.
void game_read_public_attributes(GameArchive *archive, GameObject *object);

void game_write_clump(GameArchive *archive, GameMaterials *materials, const GameClump *clump);
// Into {0}. Free it even after a fault.
void game_read_clump(GameArchive *archive, GameMaterials *materials, GameClump *clump);
#endif
