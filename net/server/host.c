// What the host may do.
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "engine/scene/editor_rule.h"
#include "net/base/text.h"
#include "net/server/internal.h"

#include <stdarg.h>
#include <string.h>

bool net_server_say(NetServer *server, const char *text, CoreError *error) {
    NetLine line = {0};
    if (!net_check_chat(text, error)) return false;
    if (server->has_host) memcpy(line.name, server->roster.members[0].name, sizeof line.name);
    memcpy(line.text, text, strlen(text) + 1);
    net_server_add_line(server, &line);
    return true;
}

void net_server_announce(NetServer *server, const char *format, ...) {
    NetLine line = {0};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    core_make_printable(line.text);
    if (net_check_chat(line.text, &(CoreError){0})) net_server_add_line(server, &line);
}

static int find_guest(const NetServer *server, const char *name, CoreError *error) {
    const int player = net_roster_find(&server->roster, name);
    if (player == 0 && server->has_host) {
        core_fail(error, "%s is the host", name);
        return NET_NOBODY;
    }
    if (player != NET_NOBODY) return player;
    CoreSuggestion suggestion = {.typed = name};
    for (int i = 0; i < NET_MAX_MEMBERS; i++)
        if (server->roster.members[i].name[0])
            core_suggestion_offer(&suggestion, server->roster.members[i].name);
    const CoreHint hint = core_hint(suggestion.best);
    core_fail(error, "no player is named '%.80s'%s", name, hint.text);
    return NET_NOBODY;
}

bool net_server_kick(NetServer *server, const char *name, CoreError *error) {
    const int player = find_guest(server, name, error);
    if (player == NET_NOBODY) return false;
    if (!server->seats[player]) return core_fail(error, "%s is not here", name);
    net_server_drop(server, server->seats[player], NET_PARTED_KICKED);
    return true;
}

static bool change_invite(NetServer *server, NetKey salt, CoreError *error) {
    const NetKey old = server->roster.salt;
    server->roster.salt = salt;
    if (!net_roster_stage(&server->roster, server->scene, error)) {
        server->roster.salt = old;
        return false;
    }
    net_server_derive_invite(server, net_roster_last_invite(&server->roster));
    net_port_set_knock(server->port, net_code_knock(&server->invite.code));
    if (net_roster_last_invite(&server->roster) > 0) return true;
    for (int i = 0; i < NET_MAX_LINKS; i++)
        if (server->visitors[i].link && server->visitors[i].stage == NET_INTRODUCING)
            net_server_drop(server, &server->visitors[i], NET_PARTED_WRONG_CODE);
    return true;
}

// Anybody can make a new key, so the invite that the guest has must let in no new one.
static bool retire_invite(NetServer *server, CoreError *error) {
    const int next = net_roster_last_invite(&server->roster) + 1;
    return change_invite(server,
                         next < NET_MAX_INVITES ? net_roster_salt(&server->roster, next)
                                                : net_roster_fresh_salt(),
                         error);
}

bool net_server_set_banned(NetServer *server, const char *name, bool is_banned, CoreError *error) {
    const int player = find_guest(server, name, error);
    if (player == NET_NOBODY) return false;
    NetMember member = server->roster.members[player];
    if (is_banned && !member.is_banned && !retire_invite(server, error)) return false;
    member.is_banned = is_banned;
    if (!net_server_set_member(server, player, member, error)) return false;
    if (is_banned && server->seats[player])
        net_server_drop(server, server->seats[player], NET_PARTED_BANNED);
    else
        net_server_notify(server, member.name, is_banned ? "was banned" : "is not banned");
    return engine_scene_save(server->scene, error);
}

bool net_server_set_editor(NetServer *server, const char *name, bool is_editor, CoreError *error) {
    const int player = find_guest(server, name, error);
    if (player == NET_NOBODY) return false;
    if (is_editor && !engine_scene_has_editor(server->scene))
        return core_fail(error, "nobody may edit this game, since it says Editor = false");
    NetMember member = server->roster.members[player];
    member.is_editor = is_editor;
    if (!net_server_set_member(server, player, member, error)) return false;
    if (server->seats[player] && server->seats[player]->stage == NET_PLAYING)
        engine_mirror_allow_editing(server->mirror, player, is_editor);
    net_server_list_players(server);
    net_server_notify(server, member.name,
                      is_editor ? "may use the editor" : "may not use the editor");
    return true;
}

bool net_server_forget(NetServer *server, const char *name, CoreError *error) {
    const int player = find_guest(server, name, error);
    if (player == NET_NOBODY) return false;
    if (server->seats[player]) return core_fail(error, "%s is here, and must leave first", name);
    const NetMember member = server->roster.members[player];
    const GameInputEvent event = {.kind = GAME_INPUT_LEAVE, .text = "", .player = player};
    if ((game_is_away(engine_game(server->session), player) &&
         !engine_game_send(server->session, &event, error)) ||
        !net_server_set_member(server, player, (NetMember){0}, error))
        return false;
    net_server_notify(server, member.name, "is forgotten");
    return true;
}

bool net_server_renew_invite(NetServer *server, CoreError *error) {
    return change_invite(server, net_roster_fresh_salt(), error) &&
           engine_scene_save(server->scene, error);
}
