// Shares a game that is being played. For one thread, between frames. Only opening and closing
// wait.
//
//     net_server_poll(server, core_clock_seconds()); // At least once a tick.
//     net_server_tick(server, &error);               // In place of engine_game_tick.
//
// The caller goes on saving the scene as in single play, which saves the roster too.
#ifndef NET_SERVER_SERVER_H
#define NET_SERVER_SERVER_H
#include "engine/session/session.h"
#include "net/base/room.h"
#include "net/link/link.h"
#include "net/server/roster.h"

typedef struct {
    const char *address; // To listen at. NULL for all of this machine's.
    int port;            // 0 for any that is free.
    int max_guests;      // 0 for NET_DEFAULT_GUESTS.
    // Of player 0, who plays at this machine. With NULL nobody does, and every player starts away.
    const char *host_name;
    const char *identity_file; // NULL for the user's own.
    // Optional. Hears each line of the room as it is added.
    void (*hear)(void *context, const NetLine *line);
    void *context;
} NetServerOptions;

typedef struct NetServer NetServer;

// It saves the scene, so that the invite outlasts a kill. The scene and the session must outlive
// the server. NULL on failure.
NetServer *net_server_open(EngineScene *scene, EngineGameSession *session,
                           const NetServerOptions *options, CoreError *error);
// Sends the guests and their players away. Save afterwards. Accepts NULL.
void net_server_close(NetServer *server);

const char *net_server_invite(const NetServer *server); // The same for a world and a user.
const NetRoom *net_server_room(const NetServer *server);
const NetRoster *net_server_roster(const NetServer *server);
NetTraffic net_server_traffic(const NetServer *server);

void net_server_poll(NetServer *server, double now);
// Sleeps, but wakes early if a guest who is joining has sent something, or at a signal.
void net_server_wait(NetServer *server, double seconds);
// Call it 60 times a second, even after an outcome. It fails only as the game or its world does.
bool net_server_tick(NetServer *server, CoreError *error);
// Call after engine_game_restart or engine_game_move, with the session's scene. If those fail,
// close the server at once.
bool net_server_follow(NetServer *server, EngineScene *scene, CoreError *error);

// The host's own functions. Each fails for a name that the world does not know.

// Under the host's name, or as a notice if there is none.
bool net_server_say(NetServer *server, const char *text, CoreError *error);
void net_server_announce(NetServer *server, const char *format, ...) CORE_PRINTF(2, 3);
bool net_server_kick(NetServer *server, const char *name, CoreError *error);
// The name is refused, and so is any new name with the same key. A ban also makes a new invite, and
// the earlier ones then let in only the names that the world knows.
bool net_server_set_banned(NetServer *server, const char *name, bool is_banned, CoreError *error);
bool net_server_set_editor(NetServer *server, const char *name, bool is_editor, CoreError *error);
// Deletes a player who is away, with all that it carries, and frees the name.
bool net_server_forget(NetServer *server, const char *name, CoreError *error);
// All earlier invites stop working. Those who are playing stay.
bool net_server_renew_invite(NetServer *server, CoreError *error);
#endif
