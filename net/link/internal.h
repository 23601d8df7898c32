// The inside of a port, for the files of this folder.
#ifndef NET_LINK_INTERNAL_H
#define NET_LINK_INTERNAL_H
#include "net/base/rate.h"
#include "net/link/link.h"

#include <enet/enet.h>

enum { NET_UNRELIABLE_CHANNEL, NET_RELIABLE_CHANNEL, NET_CHANNELS };

typedef enum { NET_LINK_FREE, NET_LINK_CALLING, NET_LINK_OPEN, NET_LINK_CLOSING } NetLinkState;

struct NetLink {
    NetPort *port;
    ENetPeer *peer;
    NetLinkState state;
    bool is_sealed, is_trusted, has_fault;
    NetParting fault;
    NetCipher cipher;
    double started_at, heard_at, patience; // It starts again as it closes.
    size_t backlog;
    NetRate datagrams, datagram_bytes, messages, message_bytes;
};

struct NetPort {
    ENetHost *host;
    NetListener listener;
    bool is_server, has_polled;
    uint32_t knock;
    NetRate strangers;
    double now;
    NetTraffic traffic;
    NetLink links[]; // One for each of ENet's peers.
};

// The next poll closes it.
static inline void net_link_fail(NetLink *link, NetParting fault) {
    if (!link->has_fault) link->fault = fault;
    link->has_fault = true;
}
#endif
