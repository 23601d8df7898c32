#include "net/link/guard.h"

#include "core/base/bytes.h"

#include <stddef.h>

enum {
    // ENet's own traffic counts here, such as the acknowledgements of a fast download.
    DATAGRAMS_A_SECOND = 2000,
    DATAGRAM_BYTES_A_SECOND = 512 << 10,
    // Before it has proved the code, a peer needs two short messages.
    STRANGER_DATAGRAMS_A_SECOND = 20,
    STRANGER_BYTES_A_SECOND = 1 << 10,
    // Without the knock. Each holds a link only for a while, so they never fill the port.
    STRANGER_CALLS_A_SECOND = 8,
    // Messages that wait for an earlier one. ENet walks their list for each that it adds, and its
    // limit in bytes does not count empty ones.
    MAX_EARLY_MESSAGES = 1024,
    SERVER_WAITING_BYTES = 1 << 20,
    GUEST_WAITING_BYTES = 32 << 20,
};

_Static_assert(STRANGER_CALLS_A_SECOND *(NET_BURST_SECONDS + 3 * NET_ANSWER_SECONDS) <
                   NET_MAX_LINKS - NET_MAX_GUESTS,
               "strangers who call, wait and linger leave links for the invited");

static bool spend(NetRate *rate, const NetPort *port, double amount, double a_second) {
    return net_rate_spend(rate, port->now, amount / a_second, NET_BURST_SECONDS);
}

static bool admits_call(NetPort *port, CoreByteReader commands) {
    const uint8_t *call = core_take_bytes(&commands, sizeof(ENetProtocolConnect));
    if (!port->is_server || !call ||
        (call[0] & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT)
        return false;
    return core_get_big(call + offsetof(ENetProtocolConnect, data), sizeof port->knock) ==
               port->knock ||
           spend(&port->strangers, port, 1, STRANGER_CALLS_A_SECOND);
}

// ENet would only ignore it, and its sender would try again for ever. The first fragment of a long
// message may share its datagram, but the next is too large to.
static bool starts_with_long_message(const ENetHost *host, CoreByteReader commands) {
    const uint8_t *fragment = core_take_bytes(&commands, sizeof(ENetProtocolSendFragment));
    const int kind = fragment ? fragment[0] & ENET_PROTOCOL_COMMAND_MASK : 0;
    return (kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
            kind == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT) &&
           core_get_big(fragment + offsetof(ENetProtocolSendFragment, totalLength),
                        sizeof(enet_uint32)) > host->maximumPacketSize;
}

static size_t count_early_messages(const ENetPeer *peer) {
    size_t count = 0;
    for (size_t i = 0; i < peer->channelCount; i++)
        count += enet_list_size(&peer->channels[i].incomingReliableCommands) +
                 enet_list_size(&peer->channels[i].incomingUnreliableCommands);
    return count;
}

static bool is_within_allowance(NetLink *link, size_t size) {
    return spend(&link->datagrams, link->port, 1,
                 link->is_trusted ? DATAGRAMS_A_SECOND : STRANGER_DATAGRAMS_A_SECOND) &&
           spend(&link->datagram_bytes, link->port, (double)size,
                 link->is_trusted ? DATAGRAM_BYTES_A_SECOND : STRANGER_BYTES_A_SECOND) &&
           count_early_messages(link->peer) <= MAX_EARLY_MESSAGES;
}

static bool admits_datagram(NetPort *port) {
    const ENetHost *host = port->host;
    const size_t size = host->receivedDataLength;
    CoreByteReader reader = {.at = host->receivedData, .left = size};
    const uint64_t header = core_take_big(&reader, sizeof(enet_uint16));
    if (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) core_take_big(&reader, sizeof(enet_uint16));
    const size_t index = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (reader.has_run_out) return false;
    if (index == ENET_PROTOCOL_MAXIMUM_PEER_ID) return admits_call(port, reader);
    if (index >= host->peerCount) return false;
    NetLink *link = &port->links[index];
    if (link->peer->address.host != host->receivedAddress.host ||
        link->peer->address.port != host->receivedAddress.port)
        return false;
    link->heard_at = port->now;
    if (link->state == NET_LINK_FREE) return true;
    if (starts_with_long_message(host, reader)) net_link_fail(link, NET_PARTED_MALFORMED);
    if (port->is_server && !link->has_fault && !is_within_allowance(link, size))
        net_link_fail(link, NET_PARTED_FLOODED);
    return !link->has_fault;
}

static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    const NetLink *first = host->peers[0].data; // A host has no pointer for its owner.
    return !admits_datagram(first->port);
}

void net_guard_port(NetPort *port) {
    ENetHost *host = port->host;
    host->intercept = intercept;
    host->maximumPacketSize = net_sealed_size(
        port->is_server ? NET_MAX_GUEST_MESSAGE_BYTES : NET_MAX_SERVER_MESSAGE_BYTES, false);
    host->maximumWaitingData = port->is_server ? SERVER_WAITING_BYTES : GUEST_WAITING_BYTES;
}

bool net_guard_message(NetLink *link, size_t size) {
    return !link->port->is_server ||
           (spend(&link->messages, link->port, 1, NET_GUEST_MESSAGES_A_SECOND) &&
            spend(&link->message_bytes, link->port, (double)size, NET_GUEST_BYTES_A_SECOND));
}
