#include "net/files/cache.h"

#include "core/os/file.h"
#include "core/os/path.h"
#include "engine/files/shipped.h"
#include "engine/files/user_folders.h"
#include "net/base/limits.h"

#include <stdlib.h>
#include <string.h>

NetCache net_cache_at(const char *folder) {
    NetCache cache = {.max_bytes = NET_MAX_CACHE_BYTES, .max_files = NET_MAX_CACHE_FILES};
    char own[PATH_MAX];
    if (!folder && engine_user_path(CORE_USER_CACHE, "files", own)) folder = own;
    if (folder && strlen(folder) < sizeof cache.folder)
        memcpy(cache.folder, folder, strlen(folder) + 1);
    return cache;
}

typedef struct {
    char text[PATH_MAX];
} Path;

static Path path_of(const NetCache *cache, const char *hex) {
    Path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%.*s", cache->folder, 2 * NET_KEY_BYTES, hex);
    return path;
}

bool net_cache_read(const NetCache *cache, const NetKey *hash, size_t size, CoreBytes *contents) {
    const NetHex hex = net_key_in_hex(hash);
    const Path path = path_of(cache, hex.text);
    if (!cache->folder[0] || !core_path_is_file(path.text) ||
        !core_file_read(path.text, size, contents, &(CoreError){0}))
        return false;
    const NetKey found = net_hash(contents->bytes, contents->size);
    if (contents->size == size && net_key_is_same(&found, hash)) return true;
    core_bytes_free(contents);
    return false;
}

typedef struct {
    const char *name;
    CorePathStatus status;
} Entry;

static int compare_newest_first(const void *a, const void *b) {
    const uint64_t first = ((const Entry *)a)->status.written_at,
                   second = ((const Entry *)b)->status.written_at;
    return (first < second) - (first > second);
}

static bool is_ours(const char *name) {
    const size_t length = 2 * NET_KEY_BYTES;
    return strlen(name) == length && strspn(name, "0123456789abcdef") == length;
}

void net_cache_make_room(const NetCache *cache, uint64_t bytes, int files) {
    if (!cache->folder[0] || files == 0) return;
    CoreFolderList list = core_folder_list(cache->folder);
    Entry *entries = calloc((size_t)list.count + 1, sizeof *entries);
    size_t count = 0;
    for (int i = 0; entries && i < list.count; i++) {
        const Path path = path_of(cache, list.names[i]);
        if (is_ours(list.names[i]))
            entries[count++] = (Entry){list.names[i], core_path_status(path.text)};
    }
    if (count) qsort(entries, count, sizeof *entries, compare_newest_first);
    for (size_t i = 0; i < count; i++) {
        const Path path = path_of(cache, entries[i].name);
        bytes += (uint64_t)entries[i].status.size;
        if (++files > cache->max_files || bytes > cache->max_bytes) (void)remove(path.text);
    }
    free(entries);
    core_folder_list_free(&list);
}

bool net_cache_write(const NetCache *cache, const NetKey *hash, CoreBytes contents,
                     CoreError *error) {
    const NetHex hex = net_key_in_hex(hash);
    const Path path = path_of(cache, hex.text);
    if (!cache->folder[0]) return core_fail(error, "there is no home folder");
    // Writing would follow a link, or wait at a pipe.
    if (core_path_is_link(path.text) || !core_path_is_file(path.text)) (void)remove(path.text);
    return engine_create_folders_of(path.text, error) &&
           core_file_write(path.text, contents.bytes, contents.size, error);
}
