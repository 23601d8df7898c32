// Who has played in a world. It is one of the world's blobs, so it is saved in the same commit as
// the players that it names.
#ifndef NET_SERVER_ROSTER_H
#define NET_SERVER_ROSTER_H
#include "engine/scene/scene.h"
#include "net/base/limits.h"
#include "net/keys/keys.h"

enum { NET_MAX_MEMBERS = NET_MAX_GUESTS + 1, NET_NOBODY = -1 };

typedef struct {
    char name[NET_MAX_NAME_BYTES + 1]; // Empty if the number is free.
    NetKey key;
    bool is_banned, is_editor;
} NetMember;

enum { NET_MAX_INVITES = 256 };

typedef struct {
    NetKey
        salt; // Of the server's key. Its first byte counts the bans, each of which changes the key.
    NetMember members[NET_MAX_MEMBERS]; // By their numbers in the game.
} NetRoster;

// A world that has none gets an empty one, with a new salt.
bool net_roster_read(NetRoster *roster, const EngineScene *scene, CoreError *error);
bool net_roster_stage(const NetRoster *roster, EngineScene *scene, CoreError *error);

// The invites that work are numbered from 0. The last is for anybody, and the others, which a guest
// had when it was banned, only for members.
int net_roster_last_invite(const NetRoster *roster);
NetKey net_roster_salt(const NetRoster *roster, int invite);
NetKey net_roster_fresh_salt(void); // Of an only invite.

// Letter case and the encoding of accents do not tell names apart. NET_NOBODY if there is none.
int net_roster_find(const NetRoster *roster, const char *name);
bool net_roster_bans_key(const NetRoster *roster, const NetKey *key);
#endif
