// The cells and heat of one level that changed in a tick, written once as records for all guests.
#ifndef GAME_REPLICA_SERVER_PATCHES_H
#define GAME_REPLICA_SERVER_PATCHES_H
#include "game/replica/forms/cells.h"

typedef struct {
    CoreBox box;
    size_t start, size; // Of its record. A size of 0 means that the change is too large for one.
    bool is_heat;
} GamePatch;

// Starts as {0}.
typedef struct {
    GamePatch *at;
    int count, capacity;
    GameArchive records;
    SvoBoxes log;
    SvoPieces pieces;
} GamePatches;

void game_patches_free(GamePatches *patches);
// Of the level at hand, since the last call for it. Heat counts from the tick `since`.
bool game_patches_gather(GamePatches *patches, Game *game, GameMaterials *materials, int64_t since,
                         CoreError *error);

static inline CoreBytes game_patch_record(const GamePatches *patches, const GamePatch *patch) {
    return (CoreBytes){patches->records.output + patch->start, patch->size};
}
#endif
