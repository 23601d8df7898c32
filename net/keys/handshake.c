#include "net/keys/handshake.h"

#include "net/base/codec.h"
#include "net/base/text.h"

#include <sodium.h>

// Every version's hello starts with this and the version.
static const char MARK[] = "voxkiln";

enum {
    VERSION_BYTES = 4,
    HELLO_BODY_BYTES = sizeof MARK + VERSION_BYTES + NET_KEY_BYTES,
    PROOF_BYTES = NET_KEY_BYTES + crypto_sign_BYTES,
};

_Static_assert(PROOF_BYTES + NET_TEXT_LENGTH_BYTES + NET_MAX_NAME_BYTES <=
                   sizeof((NetGreeting){0}.bytes),
               "an introduction is the longest greeting");

static NetKey make_fresh_key(NetKey *secret) {
    NetKey public_key;
    crypto_kx_keypair(public_key.bytes, secret->bytes);
    return public_key;
}

// It starts the transcript too.
static NetKey hello_mac(const NetCode *code, const uint8_t *body) {
    const NetKey secret = net_code_secret(code);
    return net_derive(&secret, "hello", body, HELLO_BODY_BYTES);
}

static bool agree(NetHandshake *handshake, const NetCode *code, const NetKey *theirs,
                  bool is_server) {
    NetKey own, sending, receiving;
    const uint8_t *secret = handshake->fresh_secret.bytes;
    const bool is_agreed =
        crypto_scalarmult_base(own.bytes, secret) == 0 &&
        (is_server ? crypto_kx_server_session_keys : crypto_kx_client_session_keys)(
            receiving.bytes, sending.bytes, own.bytes, secret, theirs->bytes) == 0;
    sodium_memzero(&handshake->fresh_secret, sizeof handshake->fresh_secret);
    if (!is_agreed) return false;
    const NetKey code_secret = net_code_secret(code);
    const NetKey said[] = {handshake->transcript, is_server ? own : *theirs};
    handshake->transcript = net_derive(&code_secret, "transcript", said, sizeof said);
    handshake->cipher = (NetCipher){
        .sending = net_derive(&handshake->transcript, "cipher", &sending, sizeof sending),
        .receiving = net_derive(&handshake->transcript, "cipher", &receiving, sizeof receiving)};
    return true;
}

// A server has no name.
static NetKey statement(const NetHandshake *handshake, const char *name) {
    return net_derive(&handshake->transcript, name ? "guest" : "server", name,
                      name ? strlen(name) : 0);
}

static uint8_t *put_proof(uint8_t *at, const NetSigner *signer, NetKey signed_hash) {
    at = net_put_bytes(at, &signer->public_key, NET_KEY_BYTES);
    crypto_sign_detached(at, NULL, signed_hash.bytes, NET_KEY_BYTES, signer->secret_key);
    return at + crypto_sign_BYTES;
}

static bool check_proof(const uint8_t *proof, NetKey signed_hash, NetKey *signer) {
    memcpy(signer->bytes, proof, NET_KEY_BYTES);
    return crypto_sign_verify_detached(proof + NET_KEY_BYTES, signed_hash.bytes, NET_KEY_BYTES,
                                       signer->bytes) == 0;
}

NetGreeting net_say_hello(NetHandshake *handshake, const NetCode *code, uint32_t version) {
    NetGreeting hello = {.size = HELLO_BODY_BYTES + NET_KEY_BYTES};
    const NetKey fresh = make_fresh_key(&handshake->fresh_secret);
    uint8_t *at = net_put_bytes(hello.bytes, MARK, sizeof MARK);
    at = net_put_bytes(core_put_little(at, version, VERSION_BYTES), &fresh, sizeof fresh);
    handshake->transcript = hello_mac(code, hello.bytes);
    net_put_bytes(at, &handshake->transcript, NET_KEY_BYTES);
    return hello;
}

static bool refuse(NetParting *refusal, NetParting why) {
    *refusal = why;
    return false;
}

bool net_answer_hello(NetHandshake *handshake, const NetCode *code, const NetSigner *server,
                      const uint8_t *bytes, size_t size, NetGreeting *answer, NetParting *refusal) {
    CoreByteReader reader = {.at = bytes, .left = size};
    const uint8_t *mark = core_take_bytes(&reader, sizeof MARK);
    const uint64_t version = core_take_little(&reader, VERSION_BYTES);
    if (reader.has_run_out || memcmp(mark, MARK, sizeof MARK) != 0)
        return refuse(refusal, NET_PARTED_MALFORMED);
    if (version != net_version()) return refuse(refusal, NET_PARTED_VERSION);
    NetKey theirs, mac;
    if (!net_take_into(&reader, &theirs, sizeof theirs) ||
        !net_take_into(&reader, &mac, sizeof mac) || !net_is_all_taken(&reader))
        return refuse(refusal, NET_PARTED_MALFORMED);
    handshake->transcript = hello_mac(code, bytes);
    if (!net_key_is_same(&mac, &handshake->transcript))
        return refuse(refusal, NET_PARTED_WRONG_CODE);
    const NetKey fresh = make_fresh_key(&handshake->fresh_secret);
    if (!agree(handshake, code, &theirs, true)) return refuse(refusal, NET_PARTED_MALFORMED);
    uint8_t *proof = net_put_bytes(answer->bytes, &fresh, sizeof fresh);
    put_proof(proof, server, statement(handshake, NULL));
    answer->size = NET_KEY_BYTES + net_sealed_size(PROOF_BYTES, true);
    return net_seal(&handshake->cipher, true, proof, PROOF_BYTES) ||
           refuse(refusal, NET_PARTED_FAILED);
}

bool net_take_answer(NetHandshake *handshake, const NetCode *code, const uint8_t *bytes,
                     size_t size) {
    CoreByteReader reader = {.at = bytes, .left = size};
    NetKey theirs, server_key;
    NetGreeting proof = {.size = net_sealed_size(PROOF_BYTES, true)};
    if (!net_take_into(&reader, &theirs, sizeof theirs) ||
        !net_take_into(&reader, proof.bytes, proof.size) || !net_is_all_taken(&reader) ||
        !agree(handshake, code, &theirs, false) ||
        net_open(&handshake->cipher, true, proof.bytes, &proof.size) != NET_OPENED ||
        !check_proof(proof.bytes, statement(handshake, NULL), &server_key))
        return false;
    const NetCode proven = net_code_of(&server_key);
    return sodium_memcmp(proven.text, code->text, NET_CODE_LENGTH) == 0;
}

NetGreeting net_introduce(const NetHandshake *handshake, const NetSigner *guest, const char *name) {
    NetGreeting introduction;
    uint8_t *end =
        net_put_text(put_proof(introduction.bytes, guest, statement(handshake, name)), name);
    introduction.size = (size_t)(end - introduction.bytes);
    return introduction;
}

bool net_take_introduction(const NetHandshake *handshake, const uint8_t *bytes, size_t size,
                           NetKey *guest_key, char name[NET_MAX_NAME_BYTES + 1]) {
    CoreByteReader reader = {.at = bytes, .left = size};
    const uint8_t *proof = core_take_bytes(&reader, PROOF_BYTES);
    return net_take_text(&reader, name, NET_MAX_NAME_BYTES + 1) && net_is_all_taken(&reader) &&
           net_check_name(name, &(CoreError){0}) &&
           check_proof(proof, statement(handshake, name), guest_key);
}
