// Where a thing has lately been, and where it is shown: a little in the past, so that it can move
// smoothly from one placement to the next. The less often they come, the further back.
#ifndef GAME_REPLICA_GUEST_TRACK_H
#define GAME_REPLICA_GUEST_TRACK_H
#include "game/replica/forms/things.h"

enum { GAME_TRACK_LENGTH = 6 };

typedef struct {
    double clock; // The server's.
    GamePlacement placement;
} GameWaypoint;

// Starts as {0}.
typedef struct {
    GameWaypoint at[GAME_TRACK_LENGTH]; // Oldest first.
    int count;
    bool is_at_rest;
    double interval; // The usual one between waypoints, in ticks.
    double shown;    // By the server's clock.
} GameTrack;

// One that is older than the newest is dropped.
void game_track_add(GameTrack *track, GameWaypoint waypoint, bool is_at_rest);
// Moves on by a tick. `now` is the clock of the news that is arriving. It has a waypoint. True if
// it jumped there.
bool game_track_advance(GameTrack *track, GameThingKey key, double now, GamePlacement *placement);
#endif
