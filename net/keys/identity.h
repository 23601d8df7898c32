// A user's secret, which makes them the same player each time.
#ifndef NET_KEYS_IDENTITY_H
#define NET_KEYS_IDENTITY_H
#include "core/base/host.h"
#include "net/keys/keys.h"

typedef struct {
    NetKey secret;
    int file; // -1 if the secret could not be kept.
} NetIdentity;

// Makes the file if there is none. With no `path` it is the user's own, and if there is nowhere to
// keep that, the host is warned and the secret lasts for this run. A damaged file is an error.
bool net_identity_open(NetIdentity *identity, const char *path, const CoreHost *host,
                       CoreError *error);
void net_identity_close(NetIdentity *identity);

NetSigner net_identity_as_guest(const NetIdentity *identity);
// The world holds only the salt, so a copy of a world does not give its invite away.
NetSigner net_identity_as_server(const NetIdentity *identity, const NetKey *salt);

// False while another open identity of the same file has taken that seat.
bool net_identity_take_seat(const NetIdentity *identity, const NetKey *seat);
#endif
