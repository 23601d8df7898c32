#include "net/keys/identity.h"

#include "core/base/bytes.h"
#include "core/os/clock.h"
#include "core/os/descriptor.h"
#include "core/os/path.h"
#include "engine/files/shipped.h"
#include "engine/files/user_folders.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>

// Past the key, since on Windows a lock bars reading.
enum { MAKING_LOCK = NET_KEY_BYTES, FIRST_SEAT_LOCK, SEAT_BYTES = 7, MAKING_TRIES = 2000 };
#define MAKING_PAUSE 0.005

static bool is_empty(int file) { return core_path_status_of_open(file).size == 0; }

// Programs that start together must end with the same secret, so one makes it while others wait.
static bool fill_if_empty(int file) {
    for (int i = 0; is_empty(file); i++) {
        if (core_descriptor_lock_byte(file, MAKING_LOCK)) {
            const NetKey secret = net_random_key();
            return !is_empty(file) ||
                   (core_descriptor_write_at(file, 0, secret.bytes, sizeof secret.bytes) &&
                    core_descriptor_sync(file));
        }
        if (errno != EAGAIN || i == MAKING_TRIES) return false;
        core_clock_sleep(MAKING_PAUSE);
    }
    return true;
}

static bool open_file(NetIdentity *identity, const char *path, CoreError *error) {
    // One that exists may be a link, or read-only, as a careful user would leave it.
    if (core_path_status(path).size > 0) {
        identity->file = core_descriptor_open(path, core_path_is_writable(path));
    } else {
        if (!engine_create_folders_of(path, error)) return false;
        identity->file = core_descriptor_open_for_lock(path);
    }
    if (identity->file >= 0 && fill_if_empty(identity->file)) return true;
    core_fail_as(error, VXK_IO, "%s: cannot keep your key there: %s", path, strerror(errno));
    net_identity_close(identity);
    return false;
}

static bool read_secret(NetIdentity *identity, const char *path, CoreError *error) {
    if (core_path_status_of_open(identity->file).size == NET_KEY_BYTES &&
        core_descriptor_read_at(identity->file, 0, identity->secret.bytes, NET_KEY_BYTES) ==
            NET_KEY_BYTES)
        return true;
    net_identity_close(identity);
    return core_fail(error, "%s: is not a key; restore it, or delete it to start as a new player",
                     path);
}

bool net_identity_open(NetIdentity *identity, const char *path, const CoreHost *host,
                       CoreError *error) {
    *identity = (NetIdentity){.file = -1};
    if (!net_keys_start(error)) return false;
    if (path) return open_file(identity, path, error) && read_secret(identity, path, error);
    char own[PATH_MAX];
    if (!engine_user_path(CORE_USER_DATA, "identity", own))
        core_fail(error, "there is no home folder to keep your key in");
    else if (open_file(identity, own, error))
        return read_secret(identity, own, error);
    else if (core_path_status(own).size > 0)
        return false;
    core_warn(host, "%s; your names and invites will last only for this run", error->message);
    identity->secret = net_random_key();
    return true;
}

void net_identity_close(NetIdentity *identity) {
    core_descriptor_close(identity->file);
    sodium_memzero(&identity->secret, sizeof identity->secret);
    identity->file = -1;
}

NetSigner net_identity_as_guest(const NetIdentity *identity) {
    const NetKey seed = net_derive(&identity->secret, "guest", NULL, 0);
    return net_signer_from(&seed);
}

NetSigner net_identity_as_server(const NetIdentity *identity, const NetKey *salt) {
    const NetKey seed = net_derive(&identity->secret, "server", salt->bytes, sizeof salt->bytes);
    return net_signer_from(&seed);
}

bool net_identity_take_seat(const NetIdentity *identity, const NetKey *seat) {
    const uint64_t place = FIRST_SEAT_LOCK + core_get_little(seat->bytes, SEAT_BYTES);
    return identity->file < 0 || core_descriptor_lock_byte(identity->file, place) ||
           errno != EAGAIN;
}
