// Keeps the room, the roster and the game's players in step.
#include "core/base/host.h"
#include "engine/scene/editor_rule.h"
#include "net/server/internal.h"

#include <string.h>

static void tell_host(NetServer *server, const NetLine *line) {
    net_room_add_line(&server->room, line);
    if (server->options.hear) server->options.hear(server->options.context, line);
}

void net_server_send_to_all(NetServer *server, const NetMessage *message) {
    for (int i = 0; i < NET_MAX_MEMBERS; i++)
        if (server->seats[i]) net_send(server->seats[i]->link, message);
}

void net_server_add_line(NetServer *server, const NetLine *line) {
    tell_host(server, line);
    net_server_send_to_all(server, &(NetMessage){NET_LINE, .line = *line});
}

void net_server_notify(NetServer *server, const char *name, const char *news) {
    NetLine line = {0};
    (void)snprintf(line.text, sizeof line.text, "%s %s", name, news);
    net_server_add_line(server, &line);
}

void net_server_list_players(NetServer *server) {
    const bool has_editor = engine_scene_has_editor(server->scene);
    NetRoom *room = &server->room;
    room->player_count = 0;
    for (int i = 0; i < NET_MAX_MEMBERS; i++) {
        const NetMember *member = &server->roster.members[i];
        const bool is_host = i == 0 && server->has_host;
        if (!is_host && !(server->seats[i] && server->seats[i]->is_in_game)) continue;
        NetPlayer *player = &room->players[room->player_count++];
        *player = (NetPlayer){.player = i, is_host, is_host ? has_editor : member->is_editor};
        memcpy(player->name, member->name, sizeof player->name);
    }
    server->has_stale_players = true;
}

bool net_server_set_member(NetServer *server, int player, NetMember member, CoreError *error) {
    const NetMember old = server->roster.members[player];
    server->roster.members[player] = member;
    if (net_roster_stage(&server->roster, server->scene, error)) return true;
    server->roster.members[player] = old;
    return false;
}

bool net_server_place(NetServer *server, int player, bool is_present, CoreError *error) {
    const Game *game = engine_game(server->session);
    if (!game || game_is_playing(game, player) == is_present) return true;
    const GameInputEvent event = {.kind = is_present ? GAME_INPUT_JOIN : GAME_INPUT_AWAY,
                                  .text = is_present ? server->roster.members[player].name : "",
                                  .player = player};
    return engine_game_send(server->session, &event, error);
}

// Only the host hears of these, and only of a few, since anybody can cause them.
static void note_refusal(NetServer *server, const char *who, NetParting parting) {
    NetLine line = {0};
    if (!net_rate_spend(&server->refusals, server->now, 1, 2 * NET_BURST_SECONDS)) return;
    (void)snprintf(line.text, sizeof line.text, "%s %s", who, net_explain_to_host(parting));
    tell_host(server, &line);
}

void net_server_release(NetServer *server, NetVisitor *visitor, NetParting parting) {
    const NetVisitor gone = *visitor;
    *visitor = (NetVisitor){0};
    if (gone.stage < NET_CHOOSING) {
        if (parting != NET_PARTED_SILENT && parting != NET_PARTED_STOPPED)
            note_refusal(server, "A caller", parting);
        return;
    }
    const char *name = server->roster.members[gone.player].name;
    server->seats[gone.player] = NULL;
    if (!gone.is_in_game) {
        note_refusal(server, name, parting);
        return;
    }
    // It fails only in a stopped game, and net_server_follow makes up for that.
    if (engine_game(server->session)) engine_mirror_dismiss(server->mirror, gone.player);
    (void)net_server_place(server, gone.player, false, &(CoreError){0});
    net_server_list_players(server);
    if (parting != NET_PARTED_STOPPED)
        net_server_notify(server, name, net_explain_to_host(parting));
}

void net_server_drop(NetServer *server, NetVisitor *visitor, NetParting parting) {
    net_link_close(visitor->link, parting);
    net_server_release(server, visitor, parting);
}

void net_server_offer(NetServer *server, NetVisitor *visitor) {
    visitor->stage = NET_CHOOSING;
    net_link_set_patience(visitor->link, NET_LOADING_SECONDS);
    net_stock_offer(&server->stock, visitor->link);
}
