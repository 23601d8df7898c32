// Decides who comes in, and as which player.
#include "core/base/host.h"
#include "net/server/internal.h"

#include <string.h>

void net_server_derive_invite(NetServer *server, int invite) {
    const NetKey salt = net_roster_salt(&server->roster, invite);
    NetServerKey *key = &server->keys[invite];
    key->signer = net_identity_as_server(&server->identity, &salt);
    server->invite.code = key->code = net_code_of(&key->signer.public_key);
    server->invite_text = net_invite_text(&server->invite);
}

static int count_guests(const NetServer *server) {
    int count = 0;
    for (int i = 0; i < NET_MAX_MEMBERS; i++) count += server->seats[i] != NULL;
    return count;
}

// Player 0 is the one of single play, so it goes only to the user who runs the server.
static int find_free_number(const NetServer *server, const NetKey *key) {
    const Game *game = engine_game(server->session);
    if (!server->roster.members[0].name[0] && net_key_is_same(key, &server->own_key)) return 0;
    for (int i = 1; i < NET_MAX_MEMBERS; i++)
        if (!server->roster.members[i].name[0] && !game_is_playing(game, i) &&
            !game_is_away(game, i))
            return i;
    return NET_NOBODY;
}

static int refuse(NetParting *refusal, NetParting why) {
    *refusal = why;
    return NET_NOBODY;
}

static int enrol(NetServer *server, const NetMember *caller, int invite, NetParting *refusal) {
    if (net_roster_bans_key(&server->roster, &caller->key))
        return refuse(refusal, NET_PARTED_BANNED);
    if (invite != net_roster_last_invite(&server->roster))
        return refuse(refusal, NET_PARTED_WRONG_CODE);
    if (count_guests(server) >= server->options.max_guests) return refuse(refusal, NET_PARTED_FULL);
    const int player = find_free_number(server, &caller->key);
    if (player == NET_NOBODY) return refuse(refusal, NET_PARTED_NO_PLACES);
    CoreError error;
    if (net_server_set_member(server, player, *caller, &error)) return player;
    core_warn(engine_scene_host(server->scene), "%s cannot join: %s", caller->name, error.message);
    return refuse(refusal, NET_PARTED_FAILED);
}

static int choose_player(NetServer *server, const NetMember *caller, int invite,
                         NetParting *refusal) {
    const int player = net_roster_find(&server->roster, caller->name);
    if (player == NET_NOBODY) return enrol(server, caller, invite, refusal);
    const NetMember *member = &server->roster.members[player];
    if (member->is_banned) return refuse(refusal, NET_PARTED_BANNED);
    if (!net_key_is_same(&member->key, &caller->key) || (player == 0 && server->has_host))
        return refuse(refusal, NET_PARTED_NAME_TAKEN);
    // A guest that was killed has a link that is yet to fall silent.
    if (server->seats[player]) net_server_drop(server, server->seats[player], NET_PARTED_REPLACED);
    return count_guests(server) < server->options.max_guests ? player
                                                             : refuse(refusal, NET_PARTED_FULL);
}

static bool take_introduction(NetServer *server, NetVisitor *visitor, const uint8_t *bytes,
                              size_t size, NetParting *refusal) {
    NetMember caller = {0};
    if (!net_take_introduction(&visitor->handshake, bytes, size, &caller.key, caller.name))
        return false;
    visitor->player = choose_player(server, &caller, visitor->invite, refusal);
    if (visitor->player == NET_NOBODY) return false;
    server->seats[visitor->player] = visitor;
    net_link_trust(visitor->link);
    net_server_offer(server, visitor);
    return true;
}

static bool answer_hello(const NetServer *server, NetVisitor *visitor, const uint8_t *bytes,
                         size_t size, NetGreeting *answer, NetParting *refusal) {
    for (visitor->invite = net_roster_last_invite(&server->roster);; visitor->invite--) {
        const NetServerKey *key = &server->keys[visitor->invite];
        if (net_answer_hello(&visitor->handshake, &key->code, &key->signer, bytes, size, answer,
                             refusal))
            return true;
        if (*refusal != NET_PARTED_WRONG_CODE || visitor->invite == 0) return false;
    }
}

static bool take_hello(NetServer *server, NetVisitor *visitor, const uint8_t *bytes, size_t size,
                       NetParting *refusal) {
    NetGreeting answer;
    if (!answer_hello(server, visitor, bytes, size, &answer, refusal)) return false;
    net_link_send(visitor->link, true, answer.bytes, answer.size, NULL, 0);
    net_link_seal(visitor->link, &visitor->handshake.cipher);
    visitor->stage = NET_INTRODUCING;
    return true;
}

void net_server_greet(NetServer *server, NetVisitor *visitor, const uint8_t *bytes, size_t size) {
    NetParting refusal = NET_PARTED_MALFORMED;
    if (!(visitor->stage == NET_GREETING ? take_hello : take_introduction)(server, visitor, bytes,
                                                                           size, &refusal))
        net_server_drop(server, visitor, refusal);
}
