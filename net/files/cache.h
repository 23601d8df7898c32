// The files that servers have sent, in one folder. Each is named by the hash of its contents, so no
// server chooses a path, or can change what another has sent.
#ifndef NET_FILES_CACHE_H
#define NET_FILES_CACHE_H
#include "core/base/bytes.h"
#include "net/keys/keys.h"

#include <limits.h>

typedef struct {
    char folder[PATH_MAX - 2 * sizeof(NetHex)]; // Empty if there is no cache.
    uint64_t max_bytes;
    int max_files;
} NetCache;

NetCache net_cache_at(const char *folder); // NULL for the user's own. It is made when needed.
// False unless it is there, and whole.
bool net_cache_read(const NetCache *cache, const NetKey *hash, size_t size, CoreBytes *contents);
// Deletes the oldest files, until so many more would be within the limits.
void net_cache_make_room(const NetCache *cache, uint64_t bytes, int files);
bool net_cache_write(const NetCache *cache, const NetKey *hash, CoreBytes contents,
                     CoreError *error);
#endif
