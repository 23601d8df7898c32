// Links between a server and its guests, over ENet: sealed, and kept within net/base/limits.h.
// Nothing here waits, unless it says so.
#ifndef NET_LINK_LINK_H
#define NET_LINK_LINK_H
#include "net/base/limits.h"
#include "net/base/parting.h"
#include "net/keys/cipher.h"

// Beyond the guests, for those who are yet to prove the code or are being turned away.
enum { NET_MAX_LINKS = 2 * (NET_MAX_GUESTS + 1) };

typedef struct NetPort NetPort; // A socket, and its links.
typedef struct NetLink NetLink;

// These are called only within net_port_poll, and may send and close.
typedef struct {
    void *context;
    void (*opened)(void *context, NetLink *link);
    void (*received)(void *context, NetLink *link, bool is_reliable, const uint8_t *bytes,
                     size_t size);
    // Unless net_link_close was called. The version is the other side's, if it gave the reason.
    void (*closed)(void *context, NetLink *link, NetParting parting, uint32_t version);
} NetListener;

// Port 0 is any that is free. See net_code_knock. NULL on failure.
NetPort *net_port_listen(const char *address, int number, uint32_t knock, NetListener listener,
                         CoreError *error);
// With one link, which is closed as silent if nobody answers. It waits to look a name up.
NetPort *net_port_connect(const char *address, int number, uint32_t knock, NetListener listener,
                          CoreError *error);
// Tells those who are still linked why, in one datagram that may be lost. Accepts NULL.
void net_port_close(NetPort *port, NetParting parting);

int net_port_number(const NetPort *port);
void net_port_set_knock(NetPort *port, uint32_t knock);
// Sends, receives, and drops those who are silent. `now` is in seconds, from any start.
void net_port_poll(NetPort *port, double now);
void net_port_flush(NetPort *port);
void net_port_wait(NetPort *port, double seconds); // Or until a datagram or a signal comes.
bool net_port_is_idle(const NetPort *port);        // It has no link, open or closing.

typedef struct {
    uint64_t sent, received; // Bytes, with the headers of UDP and IP.
} NetTraffic;

NetTraffic net_port_traffic(const NetPort *port);

int net_link_index(const NetLink *link); // Below NET_MAX_LINKS. A later link may have it again.
// The two parts travel as one message. If it cannot be sent, the next poll closes the link.
void net_link_send(NetLink *link, bool is_reliable, const uint8_t *head, size_t head_size,
                   const uint8_t *body, size_t body_size);
void net_link_seal(NetLink *link, const NetCipher *cipher); // For all messages from now on.
// A server's link is closed unless this comes soon, and until then it may send very little.
void net_link_trust(NetLink *link);
void net_link_set_patience(NetLink *link, double seconds); // With silence.
size_t net_link_backlog(const NetLink *link);              // Sent, and not yet acknowledged.
int net_link_round_trip(const NetLink *link);              // In milliseconds.
// A guest that leaves first delivers what it has sent. The link may not be used again.
void net_link_close(NetLink *link, NetParting parting);
#endif
