// How the messages of a shared game leave. Whoever carries them need not look inside.
#ifndef ENGINE_REPLICA_LINK_H
#define ENGINE_REPLICA_LINK_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    ENGINE_REPLICA_VERSION = 1, // Of these messages. Both sides must have the same.
    // An unreliable message fits one datagram, with room for the carrier's own headers.
    ENGINE_MAX_UNRELIABLE_BYTES = 1100,
    ENGINE_MAX_RELIABLE_BYTES = 64 << 10, // From the server. A guest's all fit the limit above.
};

// Reliable messages must arrive once and in order. Others may be lost, doubled or reordered.
typedef struct {
    void *context;
    // `player` is the guest's, on the server, and 0 on a guest. The bytes are not kept. It must not
    // call back into the sender.
    void (*send)(void *context, int player, bool is_reliable, const uint8_t *bytes, size_t size);
} EngineLink;
#endif
