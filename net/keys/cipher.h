// Seals the messages of one link with ChaCha20-Poly1305. Each direction has a key, and each message
// a number as its nonce, so none can be changed, sent back or played again.
#ifndef NET_KEYS_CIPHER_H
#define NET_KEYS_CIPHER_H
#include "net/keys/keys.h"

typedef struct {
    NetKey sending, receiving;
    uint64_t sent[2], received[2]; // The next number, for unreliable and for reliable messages.
} NetCipher;

typedef enum { NET_OPENED, NET_STALE, NET_FORGED } NetOpening;

size_t net_sealed_size(size_t size, bool is_reliable);
// In place: the message is at the start of `bytes`, which has the sealed size. False once the
// numbers have run out, after years.
bool net_seal(NetCipher *cipher, bool is_reliable, uint8_t *bytes, size_t size);
// In place. An unreliable message is stale unless it is later than all that were opened.
NetOpening net_open(NetCipher *cipher, bool is_reliable, uint8_t *bytes, size_t *size);
#endif
