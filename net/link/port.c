// The functions of net/link/link.h.
#include "net/base/codec.h"
#include "net/link/guard.h"

#include <enet/utility.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

enum {
    DATAGRAM_HEADER_BYTES = 28,
    MTU = 1280 - 48, // It passes through any tunnel that can carry IPv6.
    // ENet reads at most 256 datagrams in a call. A flood must not hold the game up for ever.
    DATAGRAMS_A_ROUND = 256,
    MAX_ROUNDS = 16,
    CLOSING_SECONDS = 3,
    // Silence is timed here instead, since ENet looks only when it resends, ever more seldom.
    ENET_PATIENCE_MS = 2 * NET_LOADING_SECONDS * 1000,
    LEAST_RESEND_MS = 200, // As in TCP.
    PARTING_SHIFT = 24,
};

static NetPort *create_port(const ENetAddress *address, size_t link_count, NetListener listener,
                            CoreError *error) {
    if (enet_initialize() != 0) {
        core_fail_as(error, VXK_IO, "the network cannot be started");
        return NULL;
    }
    NetPort *port = calloc(1, sizeof *port + link_count * sizeof *port->links);
    ENetHost *host = port ? enet_host_create(address, link_count, NET_CHANNELS, 0, 0) : NULL;
    if (!host) {
        core_fail_as(error, core_status_of_errno(errno), "%s", strerror(errno));
        free(port);
        enet_deinitialize();
        return NULL;
    }
    port->host = host;
    port->listener = listener;
    port->is_server = link_count > 1;
    host->mtu = MTU;
    for (size_t i = 0; i < link_count; i++) {
        port->links[i] = (NetLink){.port = port, .peer = &host->peers[i]};
        host->peers[i].data = &port->links[i];
        enet_peer_reset(&host->peers[i]); // It takes the host's MTU.
    }
    net_guard_port(port);
    return port;
}

static bool look_up(const char *name, int number, ENetAddress *address, CoreError *error) {
    *address = (ENetAddress){.port = (enet_uint16)number};
    if (enet_address_set_host_ip(address, name) != 0 && enet_address_set_host(address, name) != 0)
        return core_fail_as(error, VXK_IO, "no IPv4 address is known by that name");
    return address->host != ENET_HOST_BROADCAST || core_fail(error, "that is no one machine");
}

NetPort *net_port_listen(const char *address, int number, uint32_t knock, NetListener listener,
                         CoreError *error) {
    ENetAddress own;
    NetPort *port = look_up(address, number, &own, error)
                        ? create_port(&own, NET_MAX_LINKS, listener, error)
                        : NULL;
    if (port)
        port->knock = knock;
    else
        core_blame(error, "cannot listen at %s:%d", address, number);
    return port;
}

static bool is_loopback(const ENetAddress *address) {
    return ENET_NET_TO_HOST_32(address->host) >> 24 == 127;
}

NetPort *net_port_connect(const char *address, int number, uint32_t knock, NetListener listener,
                          CoreError *error) {
    ENetAddress server;
    if (!look_up(address, number, &server, error)) return NULL;
    // A game on this machine needs no socket that others can reach.
    const ENetAddress own = {.host = is_loopback(&server) ? server.host : ENET_HOST_ANY};
    NetPort *port = create_port(&own, 1, listener, error);
    if (!port) return NULL;
    if (enet_host_connect(port->host, &server, NET_CHANNELS, knock)) {
        port->links[0].state = NET_LINK_CALLING;
        return port;
    }
    net_port_close(port, NET_PARTED_FAILED);
    core_fail_out_of_memory(error);
    return NULL;
}

static uint32_t pack_parting(NetParting parting) {
    return (uint32_t)parting << PARTING_SHIFT | net_version();
}

static void cut(NetLink *link, NetParting parting) {
    enet_peer_disconnect_now(link->peer, pack_parting(parting));
    *link = (NetLink){link->port, link->peer, .started_at = link->port->now};
}

void net_port_close(NetPort *port, NetParting parting) {
    if (!port) return;
    enet_host_flush(port->host); // Those that are closing have reasons of their own.
    for (size_t i = 0; i < port->host->peerCount; i++) cut(&port->links[i], parting);
    enet_host_destroy(port->host);
    enet_deinitialize();
    free(port);
}

int net_port_number(const NetPort *port) { return port->host->address.port; }
void net_port_set_knock(NetPort *port, uint32_t knock) { port->knock = knock; }

static void end(NetLink *link, NetParting parting, uint32_t version) {
    const NetListener *listener = &link->port->listener;
    const bool is_news = link->state == NET_LINK_OPEN || link->state == NET_LINK_CALLING;
    cut(link, parting);
    if (is_news) listener->closed(listener->context, link, parting, version);
}

static void open_link(NetLink *link) {
    NetPort *port = link->port;
    *link = (NetLink){port,
                      link->peer,
                      NET_LINK_OPEN,
                      .is_trusted = !port->is_server,
                      .started_at = port->now,
                      .heard_at = port->now,
                      .patience = NET_SILENCE_SECONDS};
    enet_peer_timeout(link->peer, 0, ENET_PATIENCE_MS, ENET_PATIENCE_MS);
    // ENet would take a slow frame for congestion, and then throw unreliable messages away.
    enet_peer_throttle_configure(link->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    if (link->peer->channelCount != NET_CHANNELS) net_link_fail(link, NET_PARTED_MALFORMED);
    port->listener.opened(port->listener.context, link);
}

static void deliver(NetLink *link, bool is_reliable, ENetPacket *packet) {
    const NetListener *listener = &link->port->listener;
    size_t size = packet->dataLength;
    if (link->state != NET_LINK_OPEN || link->has_fault) return;
    if (!net_guard_message(link, size)) {
        net_link_fail(link, NET_PARTED_FLOODED);
        return;
    }
    const NetOpening opening = link->is_sealed
                                   ? net_open(&link->cipher, is_reliable, packet->data, &size)
                               : is_reliable ? NET_OPENED
                                             : NET_FORGED;
    if (opening == NET_FORGED) net_link_fail(link, NET_PARTED_MALFORMED);
    if (opening == NET_OPENED)
        listener->received(listener->context, link, is_reliable, packet->data, size);
}

static void take_event(const ENetEvent *event) {
    NetLink *link = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) open_link(link);
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        const uint32_t parting = event->data >> PARTING_SHIFT;
        end(link, parting < NET_PARTED_COUNT ? (NetParting)parting : NET_PARTED_LEFT,
            event->data & ((1U << PARTING_SHIFT) - 1));
    }
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        deliver(link, event->channelID == NET_RELIABLE_CHANNEL, event->packet);
        enet_packet_destroy(event->packet);
    }
}

// ENet waits little more than a round trip before it sends again, so on a fast link it would repeat
// a download's whole window many times over while the peer wrote one file or drew one frame.
static void put_off_resends(NetPort *port) {
    for (size_t i = 0; i < port->host->peerCount; i++) {
        if (port->links[i].state != NET_LINK_OPEN) continue;
        ENetList *sent = &port->links[i].peer->sentReliableCommands;
        for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent);
             at = enet_list_next(at)) {
            ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
            command->roundTripTimeout = ENET_MAX(command->roundTripTimeout, LEAST_RESEND_MS);
        }
    }
}

// True if there may be more. ENet also fails for one datagram that is too long, or that cannot be
// sent, so that is no reason to stop.
static bool serve_round(NetPort *port) {
    ENetHost *host = port->host;
    const enet_uint32 before = host->totalReceivedPackets;
    ENetEvent event;
    put_off_resends(port);
    const int result = enet_host_service(host, &event, 0);
    const bool was_cut_short = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE);
    if (result > 0) take_event(&event);
    while (enet_host_check_events(host, &event) > 0) take_event(&event);
    return was_cut_short || host->totalReceivedPackets - before >= DATAGRAMS_A_ROUND;
}

static bool is_overdue(const NetLink *link) {
    const double now = link->port->now, age = now - link->started_at;
    if (link->state == NET_LINK_CLOSING) return age > CLOSING_SECONDS;
    return link->is_trusted ? now - link->heard_at > link->patience : age > NET_ANSWER_SECONDS;
}

static void sweep(NetLink *link) {
    if (link->state != NET_LINK_FREE) {
        if (link->has_fault || is_overdue(link))
            end(link, link->has_fault ? link->fault : NET_PARTED_SILENT, net_version());
    } else if (link->peer->state == ENET_PEER_STATE_DISCONNECTED) {
        link->started_at = link->port->now;
    } else if (is_overdue(link)) { // It has called, and ENet waits for it to say more.
        enet_peer_reset(link->peer);
        link->started_at = link->port->now;
    }
}

NetTraffic net_port_traffic(const NetPort *port) {
    const ENetHost *host = port->host;
    return (NetTraffic){port->traffic.sent + host->totalSentData +
                            (uint64_t)host->totalSentPackets * DATAGRAM_HEADER_BYTES,
                        port->traffic.received + host->totalReceivedData +
                            (uint64_t)host->totalReceivedPackets * DATAGRAM_HEADER_BYTES};
}

void net_port_poll(NetPort *port, double now) {
    ENetHost *host = port->host;
    // While this side was busy, the other could not be heard, so that time does not count.
    const double absence = port->has_polled ? fmax(now - port->now - 1, 0) : now;
    for (size_t i = 0; absence != 0 && i < host->peerCount; i++) {
        port->links[i].started_at += absence;
        port->links[i].heard_at += absence;
    }
    port->now = now;
    port->has_polled = true;
    for (int i = 0; i < MAX_ROUNDS && serve_round(port); i++) {
    }
    for (size_t i = 0; i < host->peerCount; i++) sweep(&port->links[i]);
    port->traffic = net_port_traffic(port);
    host->totalSentData = host->totalSentPackets = 0;
    host->totalReceivedData = host->totalReceivedPackets = 0;
}

void net_port_flush(NetPort *port) { enet_host_flush(port->host); }

void net_port_wait(NetPort *port, double seconds) {
    enet_uint32 wanted = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    if (seconds > 0)
        (void)enet_socket_wait(port->host->socket, &wanted, (enet_uint32)ceil(seconds * 1000));
}

bool net_port_is_idle(const NetPort *port) {
    for (size_t i = 0; i < port->host->peerCount; i++)
        if (port->links[i].state != NET_LINK_FREE) return false;
    return true;
}

int net_link_index(const NetLink *link) { return (int)(link - link->port->links); }

static void ENET_CALLBACK leave_backlog(ENetPacket *packet) {
    NetLink *link = packet->userData;
    link->backlog -= packet->dataLength;
}

void net_link_send(NetLink *link, bool is_reliable, const uint8_t *head, size_t head_size,
                   const uint8_t *body, size_t body_size) {
    if (link->backlog > NET_MAX_BACKLOG_BYTES) net_link_fail(link, NET_PARTED_BEHIND);
    // If the peer has just gone, an event is on its way to say why.
    if (link->has_fault || link->peer->state != ENET_PEER_STATE_CONNECTED) return;
    const size_t size = head_size + body_size;
    ENetPacket *packet = enet_packet_create(
        NULL, link->is_sealed ? net_sealed_size(size, is_reliable) : size,
        is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet) {
        if (size) net_put_bytes(net_put_bytes(packet->data, head, head_size), body, body_size);
        packet->userData = link;
        packet->freeCallback = leave_backlog;
        link->backlog += packet->dataLength;
        // ENet has one limit for both directions.
        ENetHost *host = link->port->host;
        const size_t limit = host->maximumPacketSize;
        host->maximumPacketSize = packet->dataLength;
        const bool is_sent =
            (!link->is_sealed || net_seal(&link->cipher, is_reliable, packet->data, size)) &&
            enet_peer_send(link->peer, is_reliable ? NET_RELIABLE_CHANNEL : NET_UNRELIABLE_CHANNEL,
                           packet) == 0;
        host->maximumPacketSize = limit;
        if (is_sent) return;
        enet_packet_destroy(packet);
    }
    net_link_fail(link, NET_PARTED_FAILED);
}

void net_link_seal(NetLink *link, const NetCipher *cipher) {
    link->cipher = *cipher;
    link->is_sealed = true;
}

void net_link_trust(NetLink *link) {
    link->is_trusted = true;
    link->datagrams = link->datagram_bytes = (NetRate){0};
}

void net_link_set_patience(NetLink *link, double seconds) { link->patience = seconds; }
size_t net_link_backlog(const NetLink *link) { return link->backlog; }
int net_link_round_trip(const NetLink *link) { return (int)link->peer->roundTripTime; }

void net_link_close(NetLink *link, NetParting parting) {
    link->state = NET_LINK_CLOSING;
    link->started_at = link->port->now;
    if (parting == NET_PARTED_LEFT)
        enet_peer_disconnect_later(link->peer, pack_parting(parting));
    else
        enet_peer_disconnect(link->peer, pack_parting(parting));
}
