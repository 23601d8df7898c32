// Opens, steps and closes a server.
#include "core/os/address.h"
#include "core/os/clock.h"
#include "engine/scene/editor_rule.h"
#include "net/base/text.h"
#include "net/server/internal.h"

#include <stdlib.h>
#include <string.h>

#define ANY_ADDRESS "0.0.0.0"

_Static_assert((int)NET_MAX_MEMBERS == (int)GAME_MAX_PLAYERS, "each player may be a member");
_Static_assert((int)ENGINE_MAX_RELIABLE_BYTES < (int)NET_MAX_SERVER_MESSAGE_BYTES &&
                   (int)ENGINE_MAX_UNRELIABLE_BYTES < (int)NET_MAX_GUEST_MESSAGE_BYTES,
               "a link carries all of the game's messages");

static void carry(void *context, int player, bool is_reliable, const uint8_t *bytes, size_t size) {
    const NetServer *server = context;
    if (server->seats[player])
        net_send_game(server->seats[player]->link, server->stock.edition, is_reliable, bytes, size);
}

static bool seat_host(NetServer *server, const char *name, CoreError *error) {
    if (!net_check_name(name, error)) return false;
    if (net_roster_find(&server->roster, name) > 0)
        return core_fail(error, "'%s' is the name of a guest of this world; choose another", name);
    NetMember *member = &server->roster.members[0];
    *member = (NetMember){.key = server->own_key, .is_editor = true};
    memcpy(member->name, name, strlen(name) + 1);
    server->has_host = true;
    return engine_game_send(server->session,
                            &(GameInputEvent){.kind = GAME_INPUT_JOIN, .text = name}, error);
}

// They were given under an earlier text of the game.
static bool withdraw_editors(NetServer *server, CoreError *error) {
    if (engine_scene_has_editor(server->scene)) return true;
    for (int i = 0; i < NET_MAX_MEMBERS; i++) server->roster.members[i].is_editor = false;
    return net_roster_stage(&server->roster, server->scene, error);
}

static bool place_everyone(NetServer *server, CoreError *error) {
    if (!withdraw_editors(server, error)) return false;
    for (int i = 0; i < NET_MAX_MEMBERS; i++) {
        const NetVisitor *visitor = server->seats[i];
        const bool is_present = (i == 0 && server->has_host) || (visitor && visitor->is_in_game);
        if (!net_server_place(server, i, is_present, error)) return false;
    }
    net_server_list_players(server);
    return true;
}

static bool start_listening(NetServer *server, const NetServerOptions *options, CoreError *error) {
    const char *address = options->address ? options->address : ANY_ADDRESS;
    NetInvite *invite = &server->invite;
    for (int i = 0; i <= net_roster_last_invite(&server->roster); i++)
        net_server_derive_invite(server, i);
    server->port = net_port_listen(address, options->port, net_code_knock(&invite->code),
                                   net_server_listener(server), error);
    if (!server->port) return false;
    invite->port = net_port_number(server->port);
    if (strcmp(address, ANY_ADDRESS) == 0)
        core_address_of_machine(invite->address, sizeof invite->address);
    else
        (void)snprintf(invite->address, sizeof invite->address, "%s", address);
    server->invite_text = net_invite_text(invite);
    return true;
}

static bool start(NetServer *server, const NetServerOptions *options, CoreError *error) {
    if (!net_identity_open(&server->identity, options->identity_file,
                           engine_scene_host(server->scene), error) ||
        !net_roster_read(&server->roster, server->scene, error) ||
        !net_stock_fill(&server->stock, server->scene, error) ||
        !start_listening(server, options, error))
        return false;
    server->own_key = net_identity_as_guest(&server->identity).public_key;
    if ((options->host_name && !seat_host(server, options->host_name, error)) ||
        !place_everyone(server, error))
        return false;
    server->mirror =
        engine_mirror_create(server->scene, server->session, (EngineLink){server, carry}, error);
    return server->mirror && net_roster_stage(&server->roster, server->scene, error) &&
           engine_scene_save(server->scene, error);
}

NetServer *net_server_open(EngineScene *scene, EngineGameSession *session,
                           const NetServerOptions *options, CoreError *error) {
    NetServer *server = calloc(1, sizeof *server);
    if (!server) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    server->scene = scene;
    server->session = session;
    server->options = *options;
    if (options->max_guests == 0) server->options.max_guests = NET_DEFAULT_GUESTS;
    if (start(server, options, error)) return server;
    net_server_close(server);
    return NULL;
}

void net_server_close(NetServer *server) {
    if (!server) return;
    for (int i = 0; i < NET_MAX_MEMBERS; i++)
        if (server->seats[i]) net_server_release(server, server->seats[i], NET_PARTED_STOPPED);
    net_port_close(server->port, NET_PARTED_STOPPED);
    engine_mirror_destroy(server->mirror);
    net_stock_free(&server->stock);
    net_identity_close(&server->identity);
    free(server);
}

const char *net_server_invite(const NetServer *server) { return server->invite_text.text; }
const NetRoom *net_server_room(const NetServer *server) { return &server->room; }
const NetRoster *net_server_roster(const NetServer *server) { return &server->roster; }
NetTraffic net_server_traffic(const NetServer *server) { return net_port_traffic(server->port); }

static void send_players(NetServer *server) {
    uint8_t bytes[NET_MAX_PLAYERS_BYTES];
    const NetMessage message = {NET_PLAYERS, .bytes = bytes,
                                net_write_players(&server->room, bytes)};
    net_server_send_to_all(server, &message);
    server->has_stale_players = false;
}

void net_server_poll(NetServer *server, double now) {
    server->now = now;
    net_port_poll(server->port, now);
    for (int i = 0; i < NET_MAX_MEMBERS; i++) {
        NetVisitor *visitor = server->seats[i];
        if (visitor && visitor->stage == NET_FETCHING &&
            net_upload_more(&visitor->upload, &server->stock, visitor->link))
            visitor->stage = NET_LOADING;
        if (visitor && visitor->stage == NET_WAITING) net_server_let_in(server, visitor);
    }
    if (server->has_stale_players) send_players(server);
    net_port_flush(server->port);
}

// ENet has 64 KB on their way at most, so a download is only as fast as its acknowledgements are
// read. Input can wait for its tick.
static bool is_anyone_waiting(const NetServer *server) {
    enum { LARGE_BACKLOG = 32 << 10 };
    for (int i = 0; i < NET_MAX_LINKS; i++) {
        const NetVisitor *visitor = &server->visitors[i];
        if (visitor->link &&
            (visitor->stage != NET_PLAYING || net_link_backlog(visitor->link) > LARGE_BACKLOG))
            return true;
    }
    return server->room.player_count == 0;
}

void net_server_wait(NetServer *server, double seconds) {
    if (is_anyone_waiting(server))
        net_port_wait(server->port, seconds);
    else if (seconds > 0)
        core_clock_sleep(seconds);
}

bool net_server_tick(NetServer *server, CoreError *error) {
    const bool has_ticked = engine_mirror_take_input(server->mirror, error) &&
                            engine_game_tick(server->session, error) &&
                            engine_mirror_publish(server->mirror, error);
    net_port_flush(server->port);
    return has_ticked;
}

bool net_server_follow(NetServer *server, EngineScene *scene, CoreError *error) {
    server->scene = scene;
    const bool has_new_files = engine_mirror_follow(server->mirror, scene);
    if (!place_everyone(server, error)) return false;
    if (!has_new_files) return true;
    if (!net_stock_fill(&server->stock, scene, error)) return false;
    for (int i = 0; i < NET_MAX_MEMBERS; i++)
        if (server->seats[i]) net_server_offer(server, server->seats[i]);
    return true;
}
