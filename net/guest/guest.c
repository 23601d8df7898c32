#include "net/guest/guest.h"

#include "core/os/clock.h"
#include "engine/replica/guest_input.h"
#include "net/base/text.h"
#include "net/files/download.h"
#include "net/keys/handshake.h"
#include "net/keys/identity.h"

#include <stdlib.h>
#include <string.h>

#define LEAVING_SECONDS 2.0
#define LEAVING_PAUSE 0.004

struct NetGuest {
    NetGuestOptions options; // Only the game's strings are kept.
    NetInvite invite;
    char name[NET_MAX_NAME_BYTES + 1];
    NetFoldedName folded_name;
    NetIdentity identity;
    NetCache cache;

    NetGuestState state;
    CoreError failure;
    NetPort *port;
    NetLink *link; // NULL unless it is open.
    NetHandshake handshake;
    bool is_introduced;
    NetDownload download;

    EngineScene *scene;
    EngineReplica *replica;
    bool has_news; // For the replica.
    double updated_at;
    NetRoom room;
    bool awaits_echo; // Of its chat, which the server acknowledges before it passes it on.
};

// With `failure` set.
static void give_up(NetGuest *guest, NetParting parting) {
    if (guest->link) net_link_close(guest->link, parting);
    guest->link = NULL;
    guest->state = NET_GUEST_GONE;
}

static void close_game(NetGuest *guest) {
    engine_replica_close(guest->replica);
    engine_scene_close(guest->scene);
    guest->replica = NULL;
    guest->scene = NULL;
}

static void carry(void *context, int player, bool is_reliable, const uint8_t *bytes, size_t size) {
    (void)player;
    NetGuest *guest = context;
    if (guest->link) net_send_game(guest->link, guest->download.edition, is_reliable, bytes, size);
}

static bool open_game(NetGuest *guest, CoreError *error) {
    guest->scene = engine_scene_read_parcel(&guest->download.parcel, &guest->options.scene, error);
    net_download_free(&guest->download);
    if (!guest->scene) return core_blame(error, "the server's game cannot be read");
    net_send(guest->link, &(NetMessage){.kind = NET_READY, guest->download.edition});
    net_port_flush(guest->port); // The server can get on, while the replica opens.
    guest->state = NET_GUEST_ARRIVING;
    guest->replica =
        engine_replica_open(guest->scene, &guest->options.game, (EngineLink){guest, carry}, error);
    return guest->replica != NULL;
}

static bool take_message(NetGuest *guest, const NetMessage *message, CoreError *error) {
    switch (message->kind) {
    case NET_GAME:
        if (!guest->replica) break;
        guest->has_news = true;
        return engine_replica_receive(guest->replica, message->bytes, message->size, error);
    case NET_OFFER:
        if (guest->scene && guest->options.leave_scene)
            guest->options.leave_scene(guest->options.context);
        close_game(guest);
        guest->state = NET_GUEST_FETCHING;
        // fall through
    case NET_FILE:
    case NET_PIECE:
        return net_download_take(&guest->download, message, &guest->cache, guest->link,
                                 &guest->options.scene.host, error);
    case NET_PLAYERS:
        if (!net_read_players(message->bytes, message->size, &guest->room)) break;
        return true;
    case NET_LINE:
        net_room_add_line(&guest->room, &message->line);
        if (guest->awaits_echo && net_name_folds_to(message->line.name, &guest->folded_name))
            guest->awaits_echo = false;
        return true;
    default:
        break;
    }
    return core_fail(error, "the server has sent a malformed message");
}

static bool take_answer(NetGuest *guest, const uint8_t *bytes, size_t size, CoreError *error) {
    if (!net_take_answer(&guest->handshake, &guest->invite.code, bytes, size))
        return core_fail(error, "the server there is not the one that gave out this invite");
    const NetSigner signer = net_identity_as_guest(&guest->identity);
    const NetGreeting introduction = net_introduce(&guest->handshake, &signer, guest->name);
    net_link_seal(guest->link, &guest->handshake.cipher);
    net_link_send(guest->link, true, introduction.bytes, introduction.size, NULL, 0);
    guest->is_introduced = true;
    return true;
}

static bool take(NetGuest *guest, bool is_reliable, const uint8_t *bytes, size_t size,
                 CoreError *error) {
    NetMessage message;
    if (!guest->is_introduced) return take_answer(guest, bytes, size, error);
    if (!is_reliable)
        return !guest->replica ||
               !net_read_unreliable(bytes, size, guest->download.edition, &message) ||
               take_message(guest, &message, error);
    return net_read_message(bytes, size, &message)
               ? take_message(guest, &message, error)
               : core_fail(error, "the server has sent a malformed message");
}

static void opened(void *context, NetLink *link) {
    NetGuest *guest = context;
    guest->link = link;
    if (guest->state != NET_GUEST_CONNECTING) return;
    const NetGreeting hello = net_say_hello(&guest->handshake, &guest->invite.code, net_version());
    net_link_send(link, true, hello.bytes, hello.size, NULL, 0);
}

static void received(void *context, NetLink *link, bool is_reliable, const uint8_t *bytes,
                     size_t size) {
    (void)link;
    NetGuest *guest = context;
    if (guest->state < NET_GUEST_LEAVING && !take(guest, is_reliable, bytes, size, &guest->failure))
        give_up(guest, NET_PARTED_MALFORMED);
}

static void closed(void *context, NetLink *link, NetParting parting, uint32_t version) {
    (void)link;
    NetGuest *guest = context;
    char reason[sizeof guest->failure.message];
    if (guest->state == NET_GUEST_GONE) return; // It left before it was answered.
    net_explain_to_guest(parting, version, reason, sizeof reason);
    if (parting == NET_PARTED_SILENT && !guest->link)
        core_fail_as(&guest->failure, VXK_IO,
                     "no answer; check that the server is running, and that UDP reaches its port");
    else
        core_fail_as(&guest->failure, VXK_IO, "%s", reason);
    guest->link = NULL;
    guest->state = NET_GUEST_GONE;
}

// The server lets a guest replace its own link, since that may be dead. One that is alive on this
// machine is more likely a slip.
static bool take_seat(NetGuest *guest, CoreError *error) {
    const NetKey secret = net_code_secret(&guest->invite.code);
    const NetKey seat = net_derive(&secret, "seat", guest->folded_name.at, guest->folded_name.size);
    return net_identity_take_seat(&guest->identity, &seat) ||
           core_fail(error, "that name is taken: you are already playing there as %s", guest->name);
}

static bool start(NetGuest *guest, const NetGuestOptions *options, CoreError *error) {
    if (!net_check_name(options->name, error) ||
        !net_invite_parse(options->invite, &guest->invite, error) ||
        !engine_check_guest_input(options->game.input, error) ||
        !net_identity_open(&guest->identity, options->identity_file, &options->scene.host, error))
        return false;
    memcpy(guest->name, options->name, strlen(options->name) + 1);
    guest->folded_name = net_fold_name(guest->name);
    guest->cache = net_cache_at(options->cache_folder);
    const NetInvite *invite = &guest->invite;
    if (take_seat(guest, error))
        guest->port = net_port_connect(invite->address, invite->port, net_code_knock(&invite->code),
                                       (NetListener){guest, opened, received, closed}, error);
    return guest->port || core_blame(error, "%s:%d", invite->address, invite->port);
}

NetGuest *net_guest_open(const NetGuestOptions *options, CoreError *error) {
    NetGuest *guest = calloc(1, sizeof *guest);
    if (!guest) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    guest->options = *options;
    guest->identity.file = -1;
    if (start(guest, options, error)) return guest;
    net_guest_close(guest);
    return NULL;
}

void net_guest_leave(NetGuest *guest) {
    if (guest->state >= NET_GUEST_LEAVING) return;
    core_fail_as(&guest->failure, VXK_CANCELLED, "you have left");
    const bool is_linked = guest->link != NULL;
    give_up(guest, NET_PARTED_LEFT);
    if (is_linked) guest->state = NET_GUEST_LEAVING;
}

void net_guest_close(NetGuest *guest) {
    if (!guest) return;
    guest->link = NULL;
    net_port_close(guest->port, NET_PARTED_LEFT);
    close_game(guest);
    net_download_free(&guest->download);
    net_identity_close(&guest->identity);
    free(guest);
}

static bool check_disk(const NetGuest *guest, CoreError *error) {
    return engine_scene_spilled_bytes(guest->scene) <= NET_MAX_SPILLED_BYTES ||
           core_fail(error, "the server's world takes more than %d MB of temporary files here",
                     NET_MAX_SPILLED_BYTES >> 20);
}

static void step(NetGuest *guest, bool plays) {
    CoreError error;
    if (guest->state != NET_GUEST_PLAYING && (plays || guest->state != NET_GUEST_ARRIVING)) return;
    if (!(plays ? engine_game_tick(engine_replica_session(guest->replica), &error)
                : engine_replica_update(guest->replica, &error)) ||
        !check_disk(guest, &error)) {
        guest->failure = error;
        give_up(guest, NET_PARTED_FAILED);
    }
    net_port_flush(guest->port);
}

void net_guest_tick(NetGuest *guest) { step(guest, true); }
void net_guest_watch(NetGuest *guest) { step(guest, false); }

static void arrive(NetGuest *guest, double now) {
    if (!guest->has_news && now - guest->updated_at < GAME_TICK_SECONDS) return;
    guest->has_news = false;
    guest->updated_at = now;
    net_guest_watch(guest);
    if (guest->state == NET_GUEST_ARRIVING && engine_replica_is_ready(guest->replica))
        guest->state = NET_GUEST_PLAYING;
}

static void advance(NetGuest *guest, double now) {
    if (guest->state == NET_GUEST_FETCHING && guest->download.stage == NET_DOWNLOAD_DONE &&
        !open_game(guest, &guest->failure))
        give_up(guest, NET_PARTED_FAILED);
    if (guest->state == NET_GUEST_ARRIVING) arrive(guest, now);
    if (guest->state == NET_GUEST_LEAVING && net_port_is_idle(guest->port))
        guest->state = NET_GUEST_GONE;
}

NetGuestState net_guest_poll(NetGuest *guest, double now, CoreError *error) {
    net_port_poll(guest->port, now);
    advance(guest, now);
    net_port_flush(guest->port);
    if (guest->state != NET_GUEST_GONE) return guest->state;
    *error = guest->failure;
    core_blame(error, "%s:%d", guest->invite.address, guest->invite.port);
    return NET_GUEST_GONE;
}

void net_guest_wait(NetGuest *guest, double seconds) { net_port_wait(guest->port, seconds); }

void net_guest_leave_and_wait(NetGuest *guest) {
    const double deadline = core_clock_seconds() + LEAVING_SECONDS;
    net_guest_leave(guest);
    while (net_guest_poll(guest, core_clock_seconds(), &(CoreError){0}) != NET_GUEST_GONE &&
           core_clock_seconds() < deadline)
        net_guest_wait(guest, LEAVING_PAUSE);
}

bool net_guest_is_settled(const NetGuest *guest) {
    return guest->state == NET_GUEST_PLAYING && net_link_backlog(guest->link) == 0 &&
           !guest->awaits_echo && engine_replica_is_settled(guest->replica);
}

EngineScene *net_guest_scene(const NetGuest *guest) { return guest->replica ? guest->scene : NULL; }
EngineReplica *net_guest_replica(const NetGuest *guest) { return guest->replica; }
const NetRoom *net_guest_room(const NetGuest *guest) { return &guest->room; }

bool net_guest_say(NetGuest *guest, const char *text, CoreError *error) {
    NetMessage message = {.kind = NET_SAY};
    if (!net_check_chat(text, error)) return false;
    if (guest->state == NET_GUEST_CONNECTING || guest->state >= NET_GUEST_LEAVING)
        return core_fail(error, "there is no server to hear it");
    memcpy(message.line.text, text, strlen(text) + 1);
    net_send(guest->link, &message);
    guest->awaits_echo = true;
    return true;
}

NetGuestStats net_guest_stats(const NetGuest *guest) {
    return (NetGuestStats){guest->download.wanted_bytes, guest->download.received_bytes,
                           guest->link ? net_link_round_trip(guest->link) : 0,
                           net_port_traffic(guest->port)};
}
