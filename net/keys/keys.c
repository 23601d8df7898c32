#include "net/keys/keys.h"

#include <sodium.h>
#include <string.h>

_Static_assert(sizeof(NetSigner) == crypto_sign_PUBLICKEYBYTES + crypto_sign_SECRETKEYBYTES,
               "a signer holds libsodium's keys");

bool net_keys_start(CoreError *error) {
    return sodium_init() >= 0 || core_fail_as(error, VXK_IO, "libsodium cannot start");
}

NetKey net_random_key(void) {
    NetKey key;
    randombytes_buf(key.bytes, sizeof key.bytes);
    return key;
}

bool net_key_is_same(const NetKey *a, const NetKey *b) {
    return crypto_verify_32(a->bytes, b->bytes) == 0;
}

NetHex net_key_in_hex(const NetKey *key) {
    NetHex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, key->bytes, sizeof key->bytes);
    return hex;
}

NetKey net_hash(const void *bytes, size_t size) {
    NetKey hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, bytes, size, NULL, 0);
    return hash;
}

NetKey net_derive(const NetKey *key, const char *purpose, const void *bytes, size_t size) {
    NetKey derived;
    crypto_generichash_state state;
    crypto_generichash_init(&state, key->bytes, sizeof key->bytes, sizeof derived.bytes);
    crypto_generichash_update(&state, (const uint8_t *)purpose, strlen(purpose) + 1);
    if (size) crypto_generichash_update(&state, bytes, size);
    crypto_generichash_final(&state, derived.bytes, sizeof derived.bytes);
    return derived;
}

NetSigner net_signer_from(const NetKey *seed) {
    NetSigner signer;
    crypto_sign_seed_keypair(signer.public_key.bytes, signer.secret_key, seed->bytes);
    return signer;
}
