// Acts on what guests send.
#include "core/base/host.h"
#include "net/server/internal.h"

#include <string.h>

void net_server_let_in(NetServer *server, NetVisitor *visitor) {
    const NetMember *member = &server->roster.members[visitor->player];
    const bool is_new = !visitor->is_in_game;
    CoreError error;
    if (!game_check(engine_game(server->session), &error)) return;
    visitor->is_in_game = true;
    if (!net_server_place(server, visitor->player, true, &error) ||
        !engine_mirror_admit(server->mirror, visitor->player, &error)) {
        core_warn(engine_scene_host(server->scene), "%s cannot join: %s", member->name,
                  error.message);
        net_server_drop(server, visitor, NET_PARTED_FAILED);
        return;
    }
    visitor->stage = NET_PLAYING;
    net_link_set_patience(visitor->link, NET_SILENCE_SECONDS);
    engine_mirror_allow_editing(server->mirror, visitor->player, member->is_editor);
    net_server_list_players(server);
    if (is_new) net_server_notify(server, member->name, "joined");
}

static void pass_chat_on(NetServer *server, NetVisitor *visitor, NetLine line) {
    if (net_rate_spend(&visitor->chat, server->now, 1.0 / NET_CHAT_LINES_A_SECOND,
                       NET_BURST_SECONDS)) {
        memcpy(line.name, server->roster.members[visitor->player].name, sizeof line.name);
        net_server_add_line(server, &line);
    } else if (net_rate_spend(&visitor->chat_warnings, server->now, 1, 1.5)) {
        net_send(visitor->link,
                 &(NetMessage){NET_LINE, .line.text = "Too fast: that was not sent"});
    }
}

// False if it is malformed. What belongs to an earlier edition is merely late.
static bool take_message(NetServer *server, NetVisitor *visitor, const NetMessage *message) {
    const bool is_late = message->edition != server->stock.edition;
    switch (message->kind) {
    case NET_GAME:
        if (visitor->stage != NET_PLAYING) return visitor->is_in_game;
        return engine_mirror_receive(server->mirror, visitor->player, message->bytes, message->size,
                                     &(CoreError){0});
    case NET_WANT:
        if (is_late || visitor->stage != NET_CHOOSING) return is_late;
        visitor->upload = (NetUpload){.wants = message->wants};
        visitor->stage = net_upload_more(&visitor->upload, &server->stock, visitor->link)
                             ? NET_LOADING
                             : NET_FETCHING;
        return true;
    case NET_READY:
        if (is_late || visitor->stage != NET_LOADING) return is_late;
        visitor->stage = NET_WAITING;
        return true;
    case NET_SAY:
        pass_chat_on(server, visitor, message->line);
        return true;
    default:
        return false;
    }
}

static void opened(void *context, NetLink *link) {
    NetServer *server = context;
    server->visitors[net_link_index(link)] = (NetVisitor){.link = link};
}

static void received(void *context, NetLink *link, bool is_reliable, const uint8_t *bytes,
                     size_t size) {
    NetServer *server = context;
    NetVisitor *visitor = &server->visitors[net_link_index(link)];
    NetMessage message;
    // An unreliable message may overtake the one that says that its guest is ready.
    if (!is_reliable && (visitor->stage != NET_PLAYING ||
                         !net_read_unreliable(bytes, size, server->stock.edition, &message)))
        return;
    if (visitor->stage < NET_CHOOSING)
        net_server_greet(server, visitor, bytes, size);
    else if ((is_reliable && !net_read_message(bytes, size, &message)) ||
             !take_message(server, visitor, &message))
        net_server_drop(server, visitor, NET_PARTED_MALFORMED);
}

static void closed(void *context, NetLink *link, NetParting parting, uint32_t version) {
    (void)version;
    NetServer *server = context;
    // A guest could give any reason, and the others would be told it.
    const bool is_ours = parting == NET_PARTED_SILENT || parting >= NET_PARTED_MALFORMED;
    net_server_release(server, &server->visitors[net_link_index(link)],
                       is_ours ? parting : NET_PARTED_LEFT);
}

NetListener net_server_listener(NetServer *server) {
    return (NetListener){server, opened, received, closed};
}
