// The inside of a server, for the files of this folder.
#ifndef NET_SERVER_INTERNAL_H
#define NET_SERVER_INTERNAL_H
#include "engine/replica/mirror.h"
#include "net/base/rate.h"
#include "net/files/upload.h"
#include "net/keys/handshake.h"
#include "net/keys/identity.h"
#include "net/server/server.h"

// In order. From NET_CHOOSING on, a visitor is a member of the roster.
typedef enum {
    NET_GREETING,
    NET_INTRODUCING,
    NET_CHOOSING,
    NET_FETCHING,
    NET_LOADING,
    NET_WAITING, // For the game, which may be stopped.
    NET_PLAYING
} NetStage;

typedef struct {
    NetLink *link; // NULL if there is no visitor.
    NetStage stage;
    NetHandshake handshake;
    int invite; // The one that it has proved.
    int player;
    bool is_in_game; // It stays so while it fetches a later edition.
    NetUpload upload;
    NetRate chat, chat_warnings;
} NetVisitor;

typedef struct {
    NetSigner signer;
    NetCode code;
} NetServerKey;

struct NetServer {
    EngineScene *scene;
    EngineGameSession *session;
    EngineMirror *mirror;
    NetServerOptions options; // Its strings are not kept.
    bool has_host;
    double now;

    NetIdentity identity;
    NetKey own_key;                     // That of this user as a guest.
    NetServerKey keys[NET_MAX_INVITES]; // See net_roster_last_invite.
    NetInvite invite;                   // The last.
    NetInviteText invite_text;

    NetPort *port;
    NetStock stock;
    NetRoster roster;
    NetRoom room;
    bool has_stale_players; // The guests are yet to hear of a change in the room.
    NetRate refusals;
    NetVisitor visitors[NET_MAX_LINKS];
    NetVisitor *seats[NET_MAX_MEMBERS]; // By player. NULL for one who is not here.
};

// Each file calls only those that are above it here.

// company.c
void net_server_send_to_all(NetServer *server, const NetMessage *message);
void net_server_add_line(NetServer *server, const NetLine *line);
void net_server_notify(NetServer *server, const char *name, const char *news);
void net_server_list_players(NetServer *server);
// On failure the roster is as it was.
bool net_server_set_member(NetServer *server, int player, NetMember member, CoreError *error);
// Puts the player in the game, or away. Does nothing if it is so already.
bool net_server_place(NetServer *server, int player, bool is_present, CoreError *error);
// For a link that has closed, and for one that is to close.
void net_server_release(NetServer *server, NetVisitor *visitor, NetParting parting);
void net_server_drop(NetServer *server, NetVisitor *visitor, NetParting parting);
void net_server_offer(NetServer *server, NetVisitor *visitor);

// door.c
void net_server_derive_invite(NetServer *server, int invite); // It is the one shown from now on.
// Takes a message of a visitor who is no member yet.
void net_server_greet(NetServer *server, NetVisitor *visitor, const uint8_t *bytes, size_t size);

// visits.c
void net_server_let_in(NetServer *server, NetVisitor *visitor); // One who is waiting.
NetListener net_server_listener(NetServer *server);
#endif
