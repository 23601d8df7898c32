// Plays in a game that a server shares. For one thread, between frames.
//
//     while (net_guest_poll(guest, core_clock_seconds(), &error) != NET_GUEST_GONE)
//         if (it is NET_GUEST_PLAYING, and a tick is due) net_guest_tick(guest);
//
// Only opening waits, to look a name up. A poll takes a while when it reads the game.
#ifndef NET_GUEST_GUEST_H
#define NET_GUEST_GUEST_H
#include "engine/replica/replica.h"
#include "net/base/room.h"
#include "net/link/link.h"

typedef struct {
    const char *invite, *name;
    const char *identity_file, *cache_folder; // NULL for the user's own.
    EngineSceneOptions scene;                 // Only its threads, memory, simd and host count.
    EngineGameOptions game;                   // Its strings must outlive the guest.
    // Optional. Called just before the scene and the session are closed in a poll, as the server
    // has reloaded its game: destroy all that reads them. The guest then fetches again.
    void (*leave_scene)(void *context);
    void *context;
} NetGuestOptions;

typedef enum {
    NET_GUEST_CONNECTING,
    NET_GUEST_FETCHING, // The game's files.
    NET_GUEST_ARRIVING, // It waits for its player, and the edits near by.
    NET_GUEST_PLAYING,
    NET_GUEST_LEAVING,
    NET_GUEST_GONE,
} NetGuestState;

typedef struct NetGuest NetGuest;

NetGuest *net_guest_open(const NetGuestOptions *options, CoreError *error); // NULL on failure.
// Delivers what is yet to be sent, and says goodbye: poll until it is gone.
void net_guest_leave(NetGuest *guest);
void net_guest_leave_and_wait(NetGuest *guest); // Does both, for two seconds at most.
// Without that, the server may miss the last edits. Accepts NULL.
void net_guest_close(NetGuest *guest);

// Once it is gone, `error` says why, with the status VXK_CANCELLED if it left of itself.
NetGuestState net_guest_poll(NetGuest *guest, double now, CoreError *error);
void net_guest_wait(NetGuest *guest, double seconds); // Or until the server sends something.
// 60 times a second while it plays, in place of engine_game_tick. The next poll reports a failure.
void net_guest_tick(NetGuest *guest);
// In place of a tick: it follows the server, and plays no input.
void net_guest_watch(NetGuest *guest);
// Has the server had all that this guest has done and said, and the guest all that came of it?
bool net_guest_is_settled(const NetGuest *guest);

// NULL until it arrives. They can still be drawn once it is gone. Send input to the session.
EngineScene *net_guest_scene(const NetGuest *guest);
EngineReplica *net_guest_replica(const NetGuest *guest);

const NetRoom *net_guest_room(const NetGuest *guest);
bool net_guest_say(NetGuest *guest, const char *text, CoreError *error);

typedef struct {
    uint64_t wanted_bytes, fetched_bytes; // Of the files that were not in the cache.
    int round_trip;                       // In milliseconds.
    NetTraffic traffic;
} NetGuestStats;

NetGuestStats net_guest_stats(const NetGuest *guest);
#endif
