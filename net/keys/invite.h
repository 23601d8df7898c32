// ADDRESS:PORT/CODE. The code is 130 bits of a hash of the server's public key, which the server
// shows only to those who have the code. So it is both the password and the server's fingerprint.
#ifndef NET_KEYS_INVITE_H
#define NET_KEYS_INVITE_H
#include "net/keys/keys.h"

enum { NET_CODE_LENGTH = 26, NET_MAX_ADDRESS_BYTES = 253 };

typedef struct {
    char text[NET_CODE_LENGTH + 1];
} NetCode;

typedef struct {
    char address[NET_MAX_ADDRESS_BYTES + 1];
    int port;
    NetCode code;
} NetInvite;

typedef struct {
    char text[NET_MAX_ADDRESS_BYTES + sizeof ":65535/" + NET_CODE_LENGTH];
} NetInviteText;

NetCode net_code_of(const NetKey *server_key);
NetKey net_code_secret(const NetCode *code);
// Sent in the open with the first datagram. It only tells the invited from a flood of strangers.
uint32_t net_code_knock(const NetCode *code);

NetInviteText net_invite_text(const NetInvite *invite);
// Forgives what copying does: any text round it, capitals, dashes, and O, I and L for 0 and 1. An
// error does not repeat the code.
bool net_invite_parse(const char *text, NetInvite *invite, CoreError *error);
#endif
