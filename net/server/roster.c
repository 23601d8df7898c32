#include "net/server/roster.h"

#include "engine/scene/internal.h"
#include "net/base/codec.h"
#include "net/base/text.h"

#include <string.h>

#define ROSTER_BLOB "state/roster"

enum { ROSTER_VERSION = 1, IS_BANNED = 1, IS_EDITOR = 2 };
enum { MAX_MEMBER_BYTES = 2 + NET_KEY_BYTES + NET_TEXT_LENGTH_BYTES + NET_MAX_NAME_BYTES };

static bool decode(NetRoster *roster, CoreBytes blob) {
    CoreByteReader reader = {.at = blob.bytes, .left = blob.size};
    if (core_take_little(&reader, 1) != ROSTER_VERSION ||
        !net_take_into(&reader, &roster->salt, NET_KEY_BYTES))
        return false;
    while (reader.left > 0) {
        NetMember *member = &roster->members[core_take_little(&reader, 1)];
        const uint64_t flags = core_take_little(&reader, 1);
        member->is_banned = flags & IS_BANNED;
        member->is_editor = flags & IS_EDITOR;
        if (member->name[0] || !net_take_into(&reader, &member->key, NET_KEY_BYTES) ||
            !net_take_text(&reader, member->name, sizeof member->name) ||
            !net_check_name(member->name, &(CoreError){0}))
            return false;
    }
    return true;
}

bool net_roster_read(NetRoster *roster, const EngineScene *scene, CoreError *error) {
    CoreBytes blob;
    if (!svo_world_read_blob(scene->world, ROSTER_BLOB, &blob, error)) return false;
    *roster = (NetRoster){.salt = net_roster_fresh_salt()};
    const bool is_read = blob.size == 0 || decode(roster, blob);
    core_bytes_free(&blob);
    return is_read || core_fail_as(error, VXK_DAMAGED, "%s: its list of players is unsound",
                                   svo_world_path(scene->world));
}

bool net_roster_stage(const NetRoster *roster, EngineScene *scene, CoreError *error) {
    uint8_t bytes[1 + NET_KEY_BYTES + NET_MAX_MEMBERS * MAX_MEMBER_BYTES];
    uint8_t *at =
        net_put_bytes(core_put_little(bytes, ROSTER_VERSION, 1), &roster->salt, NET_KEY_BYTES);
    for (int i = 0; i < NET_MAX_MEMBERS; i++) {
        const NetMember *member = &roster->members[i];
        if (!member->name[0]) continue;
        *at++ = (uint8_t)i;
        *at++ =
            (uint8_t)((member->is_banned ? IS_BANNED : 0) | (member->is_editor ? IS_EDITOR : 0));
        at = net_put_text(net_put_bytes(at, &member->key, NET_KEY_BYTES), member->name);
    }
    return svo_world_write_blob(scene->world, ROSTER_BLOB, bytes, (size_t)(at - bytes), error);
}

int net_roster_last_invite(const NetRoster *roster) { return roster->salt.bytes[0]; }

static NetKey numbered(NetKey salt, int invite) {
    salt.bytes[0] = (uint8_t)invite;
    return salt;
}

NetKey net_roster_salt(const NetRoster *roster, int invite) {
    return numbered(roster->salt, invite);
}

NetKey net_roster_fresh_salt(void) { return numbered(net_random_key(), 0); }

int net_roster_find(const NetRoster *roster, const char *name) {
    const NetFoldedName wanted = net_fold_name(name);
    for (int i = 0; i < NET_MAX_MEMBERS; i++)
        if (roster->members[i].name[0] && net_name_folds_to(roster->members[i].name, &wanted))
            return i;
    return NET_NOBODY;
}

bool net_roster_bans_key(const NetRoster *roster, const NetKey *key) {
    for (int i = 0; i < NET_MAX_MEMBERS; i++)
        if (roster->members[i].is_banned && net_key_is_same(&roster->members[i].key, key))
            return true;
    return false;
}
