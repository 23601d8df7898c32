// Lasting keys: a user's, and the one that a server derives from it for each world.
#ifndef NET_KEYS_KEYS_H
#define NET_KEYS_KEYS_H
#include "core/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { NET_KEY_BYTES = 32 };

typedef struct {
    uint8_t bytes[NET_KEY_BYTES];
} NetKey; // Or a seed, or a hash.

typedef struct {
    NetKey public_key;
    uint8_t secret_key[2 * NET_KEY_BYTES];
} NetSigner; // Ed25519.

typedef struct {
    char text[2 * NET_KEY_BYTES + 1];
} NetHex;

bool net_keys_start(CoreError *error); // Before any other function of this folder.

NetKey net_random_key(void);
bool net_key_is_same(const NetKey *a, const NetKey *b);
NetHex net_key_in_hex(const NetKey *key);
NetKey net_hash(const void *bytes, size_t size); // BLAKE2b.
// What is derived for one purpose says nothing of the key, or of any other purpose.
NetKey net_derive(const NetKey *key, const char *purpose, const void *bytes, size_t size);
NetSigner net_signer_from(const NetKey *seed);
#endif
