#include "net/keys/cipher.h"

#include "core/base/bytes.h"

#include <sodium.h>

// A reliable message's number is known from their order. An unreliable one ends with its number.
enum { TAG_BYTES = crypto_aead_chacha20poly1305_ietf_ABYTES, NUMBER_BYTES = 4 };

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_for(bool is_reliable, uint64_t number) {
    Nonce nonce = {{is_reliable}};
    core_put_little(nonce.bytes + 1, number, sizeof number);
    return nonce;
}

size_t net_sealed_size(size_t size, bool is_reliable) {
    return size + TAG_BYTES + (is_reliable ? 0 : NUMBER_BYTES);
}

bool net_seal(NetCipher *cipher, bool is_reliable, uint8_t *bytes, size_t size) {
    const uint64_t number = cipher->sent[is_reliable]++;
    if (!is_reliable && number > UINT32_MAX) return false;
    if (!is_reliable) core_put_little(bytes + size + TAG_BYTES, number, NUMBER_BYTES);
    const Nonce nonce = nonce_for(is_reliable, number);
    return crypto_aead_chacha20poly1305_ietf_encrypt(bytes, NULL, bytes, size, NULL, 0, NULL,
                                                     nonce.bytes, cipher->sending.bytes) == 0;
}

NetOpening net_open(NetCipher *cipher, bool is_reliable, uint8_t *bytes, size_t *size) {
    if (*size < net_sealed_size(0, is_reliable)) return NET_FORGED;
    *size -= net_sealed_size(0, is_reliable);
    const uint64_t number = is_reliable ? cipher->received[is_reliable]
                                        : core_get_little(bytes + *size + TAG_BYTES, NUMBER_BYTES);
    if (number < cipher->received[is_reliable]) return NET_STALE;
    const Nonce nonce = nonce_for(is_reliable, number);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(bytes, NULL, NULL, bytes, *size + TAG_BYTES, NULL,
                                                  0, nonce.bytes, cipher->receiving.bytes) != 0)
        return NET_FORGED;
    cipher->received[is_reliable] = number + 1;
    return NET_OPENED;
}
