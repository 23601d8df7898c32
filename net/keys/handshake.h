// How a guest and a server come to share a cipher, and learn who the other is.
//
//     Hello         guest   version, a fresh X25519 key, and a MAC of both under the code
//     Answer        server  a fresh X25519 key; then, sealed, its lasting key and its signature
//     Introduction  guest   sealed: its lasting key, its signature, and its name
//
// The cipher comes from the fresh keys and the code, so it needs the code, and a recording stays
// secret from those who learn the code later. Each signature covers the code, both fresh keys and
// the signer's role. The guest checks the server's key against the code before it says who it is.
#ifndef NET_KEYS_HANDSHAKE_H
#define NET_KEYS_HANDSHAKE_H
#include "net/base/limits.h"
#include "net/base/parting.h"
#include "net/keys/cipher.h"
#include "net/keys/invite.h"

typedef struct {
    uint8_t bytes[192];
    size_t size;
} NetGreeting;

typedef struct {
    NetKey fresh_secret; // The guest's, until it is answered.
    NetKey transcript;
    NetCipher cipher;
} NetHandshake;

// The guest's side. The introduction is yet to be sealed, with the handshake's cipher.
NetGreeting net_say_hello(NetHandshake *handshake, const NetCode *code, uint32_t version);
bool net_take_answer(NetHandshake *handshake, const NetCode *code, const uint8_t *bytes,
                     size_t size);
NetGreeting net_introduce(const NetHandshake *handshake, const NetSigner *guest, const char *name);

// The server's side. The introduction has been opened.
bool net_answer_hello(NetHandshake *handshake, const NetCode *code, const NetSigner *server,
                      const uint8_t *bytes, size_t size, NetGreeting *answer, NetParting *refusal);
bool net_take_introduction(const NetHandshake *handshake, const uint8_t *bytes, size_t size,
                           NetKey *guest_key, char name[NET_MAX_NAME_BYTES + 1]);
#endif
