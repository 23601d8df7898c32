// Holds a guest's reliable messages back, so that a burst of edits is not taken for a flood.
#ifndef NET_GUEST_OUTBOX_H
#define NET_GUEST_OUTBOX_H
#include "net/base/rate.h"
#include "net/link/link.h"

// Starts as {0}.
typedef struct {
    uint8_t *bytes; // Each message, after its size.
    int size, capacity, sent;
    NetRate rate;
} NetOutbox;

// For the game's messages. False if far too many are waiting.
bool net_outbox_add(NetOutbox *outbox, const uint8_t *bytes, size_t size);
void net_outbox_send(NetOutbox *outbox, NetLink *link, double now);
static inline bool net_outbox_is_empty(const NetOutbox *outbox) { return outbox->size == 0; }
void net_outbox_free(NetOutbox *outbox); // It may be used again.
#endif
