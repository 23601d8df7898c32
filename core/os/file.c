#include "core/os/descriptor.h"
#include "core/os/file_parts.h"
#include "core/os/path.h"
#include "core/os/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_READ_BYTES = 1 << 16,
    MAX_TEMPORARY_NAMES = 1000, // Only other threads and killed runs can have taken one.
};

bool core_file_fail(CoreError *error, const char *verb, const char *path, int number) {
    const char *cause = number == ENOMEM ? "out of memory" : strerror(number);
    return core_fail_as(error, VXK_IO, "%s: cannot %s: %s", path, verb, cause);
}

// An errno, with EFBIG for a file past the limit. That is lowered if the probe, which may be NULL,
// says no.
static int read_all(int file, size_t *limit, CoreFileProbe *probe, size_t unknown_limit,
                    CoreBytes *contents) {
    const CorePathStatus status = core_path_status_of_open(file);
    if (status.kind == CORE_PATH_UNREACHABLE) return errno;
    if (status.kind == CORE_PATH_FOLDER) return EISDIR;
    size_t known_size = status.kind == CORE_PATH_FILE ? (size_t)status.size : 0, capacity = 0;
    for (;;) {
        if (contents->size == capacity) {
            capacity = capacity ? capacity + (known_size > capacity ? known_size : capacity)
                                : FIRST_READ_BYTES;
            if (capacity > *limit) capacity = *limit + 1;
            uint8_t *bytes = capacity ? realloc(contents->bytes, capacity) : NULL;
            if (!bytes) return ENOMEM;
            contents->bytes = bytes;
        }
        int64_t count =
            core_descriptor_read(file, contents->bytes + contents->size, capacity - contents->size);
        if (count < 0) return errno;
        if (count > 0) contents->size += (size_t)count;
        if (probe && (count == 0 || contents->size >= CORE_PROBE_BYTES)) {
            if (!probe(*contents)) *limit = unknown_limit;
            probe = NULL;
            if (*limit == 0) {
                contents->size = 0;
                break;
            }
        }
        if (contents->size > *limit || known_size > *limit) return EFBIG;
        if (count == 0) break;
    }
    contents->bytes[contents->size] = 0;
    return 0;
}

bool core_file_read_probed(const char *path, size_t limit, CoreFileProbe *probe,
                           size_t unknown_limit, CoreBytes *contents, CoreError *error) {
    *contents = (CoreBytes){0};
    int file = core_descriptor_open_to_read_all(path);
    if (file < 0) return core_file_fail(error, "read", path, errno);
    int failure = read_all(file, &limit, probe, unknown_limit, contents);
    core_descriptor_close(file);
    if (!failure) return true;
    core_bytes_free(contents);
    if (failure != EFBIG) return core_file_fail(error, "read", path, failure);
    bool is_round = limit && limit % (1 << 20) == 0;
    return core_fail(error, "%s: is larger than the limit of %zu %s", path,
                     is_round ? limit >> 20 : limit, is_round ? "MB" : "bytes");
}

bool core_file_read(const char *path, size_t limit, CoreBytes *contents, CoreError *error) {
    return core_file_read_probed(path, limit, NULL, limit, contents, error);
}

bool core_file_is_same(const char *path, const char *other_path) {
    const CorePathStatus file = core_path_status(path), other = core_path_status(other_path);
    return file.kind && other.kind && file.device == other.device && file.serial == other.serial;
}

bool core_file_replace_name(char path[PATH_MAX], const char *name) {
    size_t start = core_path_root_length(name) ? 0 : (size_t)core_path_folder_length(path);
    size_t size = strlen(name) + 1;
    if (start + size > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + start, name, size);
    return true;
}

// FNV-1a.
static uint64_t hash_name(const char *name) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *name; name++) hash = (hash ^ (uint8_t)*name) * 0x100000001b3;
    return hash;
}

CoreFileId core_file_id(const char *path) {
    CorePathStatus status = core_path_status(path);
    if (status.kind == CORE_PATH_FILE)
        return (CoreFileId){CORE_FILE_PLAIN, status.device, status.serial, 0};
    char target[PATH_MAX];
    if (status.kind || errno != ENOENT || !path[0] || !core_file_follow_links(path, target))
        return (CoreFileId){0};
    uint64_t name_hash = hash_name(core_path_name(target));
    if (!core_file_replace_name(target, ".") || !(status = core_path_status(target)).kind)
        return (CoreFileId){0};
    return (CoreFileId){CORE_FILE_UNMADE, status.device, status.serial, name_hash};
}

int core_file_id_compare(CoreFileId a, CoreFileId b) {
    if (a.kind != b.kind) return a.kind < b.kind ? -1 : 1;
    if (a.device != b.device) return a.device < b.device ? -1 : 1;
    if (a.inode != b.inode) return a.inode < b.inode ? -1 : 1;
    return (a.name_hash > b.name_hash) - (a.name_hash < b.name_hash);
}

bool core_output_make_temporary(CoreOutput *output, bool (*make)(CoreOutput *, const char *path)) {
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".voxkiln-%ld-%d.tmp", core_process_number(), attempt);
        memcpy(output->temporary, output->target, PATH_MAX);
        if (core_file_replace_name(output->temporary, name) && make(output, output->temporary))
            return true;
        if (errno != EEXIST) break;
    }
    output->temporary[0] = '\0';
    return false;
}

void core_output_note(CoreOutput *output, bool succeeded) {
    if (!succeeded && !output->failure) output->failure = errno ? errno : EIO;
}

bool core_output_write(CoreOutput *output, const void *bytes, size_t size) {
    if (!output->failure && size)
        core_output_note(output, fwrite(bytes, 1, size, output->stream) == size);
    return !output->failure;
}

bool core_output_flush(CoreOutput *output) {
    core_output_note(output, fflush(output->stream) == 0);
    return !output->failure;
}

bool core_output_conclude(CoreOutput *output, CoreError *error) {
    if (!output->failure) return true;
    core_output_abandon(output);
    return core_file_fail(error, "write", output->path, output->failure);
}

bool core_file_write(const char *path, const void *bytes, size_t size, CoreError *error) {
    CoreOutput output;
    if (!core_output_open(&output, path, error)) return false;
    (void)core_output_write(&output, bytes, size);
    return core_output_commit(&output, error);
}

bool core_file_check_writable(const char *path, CoreError *error) {
    // Opening and closing a pipe would tell its reader that the file has ended.
    if (core_path_status(path).kind == CORE_PATH_SPECIAL)
        return core_path_is_writable(path) || core_file_fail(error, "write", path, errno);
    CoreOutput output;
    if (!core_output_open(&output, path, error)) return false;
    core_output_abandon(&output);
    return true;
}
