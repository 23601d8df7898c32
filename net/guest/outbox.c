#include "net/guest/outbox.h"

#include "core/base/list.h"
#include "net/base/codec.h"
#include "net/link/messages.h"

#include <math.h>
#include <stdlib.h>

enum { SIZE_BYTES = 2, MAX_WAITING_BYTES = 16 << 20 };
// Of a guest's allowance. The rest is for input and chat, and for messages that come in a bunch.
#define SHARE (1.0 / 3)

bool net_outbox_add(NetOutbox *outbox, const uint8_t *bytes, size_t size) {
    const size_t total = (size_t)outbox->size + SIZE_BYTES + size;
    if (size >= NET_MAX_GUEST_MESSAGE_BYTES || total > MAX_WAITING_BYTES ||
        !CORE_RESERVE(outbox->bytes, outbox->capacity, total))
        return false;
    net_put_bytes(core_put_little(outbox->bytes + outbox->size, size, SIZE_BYTES), bytes, size);
    outbox->size = (int)total;
    return true;
}

void net_outbox_send(NetOutbox *outbox, NetLink *link, double now) {
    while (outbox->sent < outbox->size) {
        const uint8_t *at = outbox->bytes + outbox->sent;
        const size_t size = core_get_little(at, SIZE_BYTES);
        const double seconds =
            fmax(1.0 / NET_GUEST_MESSAGES_A_SECOND,
                 (double)net_sealed_size(size + 1, true) / NET_GUEST_BYTES_A_SECOND);
        if (!net_rate_spend(&outbox->rate, now, seconds / SHARE, NET_BURST_SECONDS)) return;
        net_send_game(link, 0, true, at + SIZE_BYTES, size);
        outbox->sent += SIZE_BYTES + (int)size;
    }
    outbox->sent = outbox->size = 0;
}

void net_outbox_free(NetOutbox *outbox) {
    free(outbox->bytes);
    *outbox = (NetOutbox){.rate = outbox->rate};
}
