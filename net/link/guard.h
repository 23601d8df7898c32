// What a port takes in, and how fast.
#ifndef NET_LINK_GUARD_H
#define NET_LINK_GUARD_H
#include "net/link/internal.h"

// Sets ENet's own limits, and looks at each datagram before ENet does.
void net_guard_port(NetPort *port);
// False if the message is over a guest's allowance.
bool net_guard_message(NetLink *link, size_t size);
#endif
