// The things that a guest has been told of, and the objects and clumps that stand for them in its
// game. Those have no trees and no physics.
#ifndef GAME_REPLICA_GUEST_PUPPETS_H
#define GAME_REPLICA_GUEST_PUPPETS_H
#include "game/replica/forms/protocol.h"
#include "game/replica/guest/track.h"

typedef struct {
    GameThingKey key;
    GameTrack track;
    // The rest is for an object, which is made again from these if it is lost. It has none while
    // the guest's own state says that it carries the one of that number.
    CoreBytes looks, attributes;
    GameLooksHead head;
    GameId id;
    bool is_stale, is_new;
} GamePuppet;

// Starts as {0}.
typedef struct {
    GamePuppet **at; // By key.
    int count, capacity;
    struct {
        GameThingKey *at; // Of the level's clumps, in their order.
        int count, capacity;
    } clumps;
    double clump_volume;
    size_t bytes;
    int own_player; // The server's number for the guest, who is 0 here.
} GamePuppets;

void game_puppets_free(GamePuppets *puppets); // The game is not touched.
void game_puppets_clear(GamePuppets *puppets, Game *game);
// One from GAME_RECORD_LOOKS on.
void game_puppets_read_record(GamePuppets *puppets, GameArchive *archive, GameRecordKind kind,
                              GameMaterials *materials, int64_t clock);
// The rest of a snapshot.
void game_puppets_read_motion(GamePuppets *puppets, GameArchive *archive, CoreCell anchor,
                              int64_t clock);
// Makes and dresses the objects. `archive` gets any fault.
void game_puppets_realise(GamePuppets *puppets, GameArchive *archive);
// By a tick: see game_track_advance. Then, once the guest's own player has moved, what rides
// follows.
void game_puppets_move(GamePuppets *puppets, Game *game, double now);
void game_puppets_follow(const GamePuppets *puppets, Game *game);
#endif
