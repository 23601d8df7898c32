// NOLINTNEXTLINE(bugprone-reserved-identifier): for O_TMPFILE.
#define _GNU_SOURCE
#include "core/os/file.h"

#include "core/os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_READ_BYTES = 1 << 16,
    MAX_LINKS = 40,             // As many as Linux follows.
    MAX_TEMPORARY_NAMES = 1000, // Only other threads and killed runs can have taken one.
};

static bool fail_because(CoreError *error, const char *verb, const char *path, int number) {
    const char *cause = number == ENOMEM ? "out of memory" : strerror(number);
    return core_fail_as(error, VXK_IO, "%s: cannot %s: %s", path, verb, cause);
}

// An errno, with EFBIG for a file past the limit. That is lowered if the probe, which may be NULL,
// says no.
static int read_all(int file, size_t *limit, CoreFileProbe *probe, size_t unknown_limit,
                    CoreBytes *contents) {
    struct stat status;
    if (fstat(file, &status) != 0) return errno;
    size_t known_size = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0, capacity = 0;
    for (;;) {
        if (contents->size == capacity) {
            capacity = capacity ? capacity + (known_size > capacity ? known_size : capacity)
                                : FIRST_READ_BYTES;
            if (capacity > *limit) capacity = *limit + 1;
            uint8_t *bytes = capacity ? realloc(contents->bytes, capacity) : NULL;
            if (!bytes) return ENOMEM;
            contents->bytes = bytes;
        }
        ssize_t count = read(file, contents->bytes + contents->size, capacity - contents->size);
        if (count < 0 && errno != EINTR) return errno;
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
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return fail_because(error, "read", path, errno);
    int failure = read_all(file, &limit, probe, unknown_limit, contents);
    (void)close(file);
    if (!failure) return true;
    core_bytes_free(contents);
    if (failure != EFBIG) return fail_because(error, "read", path, failure);
    bool is_round = limit && limit % (1 << 20) == 0;
    return core_fail(error, "%s: is larger than the limit of %zu %s", path,
                     is_round ? limit >> 20 : limit, is_round ? "MB" : "bytes");
}

bool core_file_read(const char *path, size_t limit, CoreBytes *contents, CoreError *error) {
    return core_file_read_probed(path, limit, NULL, limit, contents, error);
}

static bool is_same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool core_file_is_same(const char *path, const char *other_path) {
    struct stat file, other;
    return stat(path, &file) == 0 && stat(other_path, &other) == 0 && is_same_inode(&file, &other);
}

// Replaces the last part of a path, or all of it if `name` is absolute. False if it is too long.
static bool replace_name(char path[PATH_MAX], const char *name) {
    size_t start = name[0] == '/' ? 0 : (size_t)core_path_folder_length(path);
    size_t size = strlen(name) + 1;
    if (start + size > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + start, name, size);
    return true;
}

bool core_file_follow_links(const char *path, char target[PATH_MAX]) {
    char next[PATH_MAX];
    target[0] = '\0';
    for (int links = 0; links <= MAX_LINKS; links++) {
        if (!replace_name(target, path)) return false;
        ssize_t length = readlink(target, next, sizeof next - 1);
        if (length < 0) return true;
        next[length] = '\0';
        path = next;
    }
    errno = ELOOP;
    return false;
}

// FNV-1a.
static uint64_t hash_name(const char *name) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *name; name++) hash = (hash ^ (uint8_t)*name) * 0x100000001b3;
    return hash;
}

CoreFileId core_file_id(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISREG(status.st_mode)
                   ? (CoreFileId){CORE_FILE_PLAIN, status.st_dev, status.st_ino, 0}
                   : (CoreFileId){0};
    char target[PATH_MAX];
    if (errno != ENOENT || !path[0] || !core_file_follow_links(path, target))
        return (CoreFileId){0};
    uint64_t name_hash = hash_name(core_path_name(target));
    if (!replace_name(target, ".") || stat(target, &status) != 0) return (CoreFileId){0};
    return (CoreFileId){CORE_FILE_UNMADE, status.st_dev, status.st_ino, name_hash};
}

int core_file_id_compare(CoreFileId a, CoreFileId b) {
    if (a.kind != b.kind) return a.kind < b.kind ? -1 : 1;
    if (a.device != b.device) return a.device < b.device ? -1 : 1;
    if (a.inode != b.inode) return a.inode < b.inode ? -1 : 1;
    return (a.name_hash > b.name_hash) - (a.name_hash < b.name_hash);
}

void core_readers_narrow(CoreReaders *readers, const char *source_path) {
    struct stat source;
    if (stat(source_path, &source) != 0 || !S_ISREG(source.st_mode)) return;
    readers->bars_group |= !(source.st_mode & S_IRGRP);
    if (source.st_mode & S_IROTH) return;
    readers->bars_group |= readers->has_group && readers->group != source.st_gid;
    readers->bars_others = readers->has_group = true;
    readers->group = source.st_gid;
}

static mode_t restricted_mode(const struct stat *file, CoreReaders readers) {
    bool bars_group = readers.bars_group || (readers.has_group && readers.group != file->st_gid);
    return file->st_mode &
           (mode_t) ~((bars_group ? S_IRWXG : 0) | (readers.bars_others ? S_IRWXO : 0));
}

bool core_file_restrict(const char *path, CoreReaders readers) {
    struct stat file;
    if (stat(path, &file) != 0) return errno == ENOENT;
    mode_t mode = restricted_mode(&file, readers);
    return mode == file.st_mode || chmod(path, mode & ~(mode_t)S_IFMT) == 0 ||
           file.st_uid == geteuid(); // Its file system has no permissions.
}

// Tries hidden names beside the target until `make` finds one free.
static bool make_temporary(CoreOutput *output, bool (*make)(CoreOutput *, const char *path)) {
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".voxkiln-%ld-%d.tmp", (long)getpid(), attempt);
        memcpy(output->temporary, output->target, PATH_MAX);
        if (replace_name(output->temporary, name) && make(output, output->temporary)) return true;
        if (errno != EEXIST) break;
    }
    output->temporary[0] = '\0';
    return false;
}

static bool open_named(CoreOutput *output, const char *path) {
    output->stream = fopen(path, "wbx");
    return output->stream != NULL;
}

// Takes the descriptor, which may be -1.
static bool open_stream(CoreOutput *output, int file) {
    output->stream = file < 0 ? NULL : fdopen(file, "wb");
    if (!output->stream && file >= 0) (void)close(file);
    return output->stream != NULL;
}

// NFS and FAT have no nameless files, and without /proc one could never be given a name.
static bool open_nameless(CoreOutput *output) {
    char folder[PATH_MAX];
    memcpy(folder, output->target, PATH_MAX);
    return replace_name(folder, ".") && access("/proc/self/fd", X_OK) == 0 &&
           open_stream(output, open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
}

static bool link_nameless(CoreOutput *output, const char *path) {
    char source[32];
    (void)snprintf(source, sizeof source, "/proc/self/fd/%d", fileno(output->stream));
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

// `old` is the file to be replaced, or NULL. Returns an errno.
static int open_temporary(CoreOutput *output, const struct stat *old) {
    if (old && access(output->path, W_OK) != 0) return errno;
    if (!core_file_follow_links(output->path, output->target)) return errno;
    if (!open_nameless(output) && !make_temporary(output, open_named)) return errno;
    // Some file systems have no permissions, which is no reason to fail.
    if (old) (void)fchmod(fileno(output->stream), old->st_mode & 0777);
    return 0;
}

// As /dev/stdout is. Replacing such a file would cut it off from whoever redirected it.
static bool is_standard_output(const struct stat *file) {
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && is_same_inode(file, &out);
}

bool core_file_names_standard_output(const char *path) {
    struct stat file;
    return core_path_is_link(path) && stat(path, &file) == 0 && is_standard_output(&file);
}

bool core_output_open(CoreOutput *output, const char *path, CoreError *error) {
    *output =
        (CoreOutput){.path = core_file_names_standard_output(path) ? "standard output" : path};
    if (!path[0]) return core_fail(error, "the name of the file to write is empty");
    struct stat old;
    int failure = 0;
    if (stat(path, &old) != 0) {
        failure = errno == ENOENT ? open_temporary(output, NULL) : errno;
    } else if (S_ISREG(old.st_mode) && is_standard_output(&old)) {
        // Opened afresh, it would have its own position, and what is printed would land on top.
        if (!open_stream(output, fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0))) failure = errno;
    } else if (S_ISREG(old.st_mode)) {
        failure = open_temporary(output, &old);
    } else {
        output->stream = fopen(path, "ab");
        if (!output->stream) failure = errno;
    }
    return !failure || fail_because(error, "write", path, failure);
}

void core_output_restrict(CoreOutput *output, CoreReaders readers) {
    struct stat file;
    if (output->target[0] && fstat(fileno(output->stream), &file) == 0)
        (void)fchmod(fileno(output->stream), restricted_mode(&file, readers) & 0777);
}

static void note_step(CoreOutput *output, bool succeeded) {
    if (!succeeded && !output->failure) output->failure = errno ? errno : EIO;
}

bool core_output_write(CoreOutput *output, const void *bytes, size_t size) {
    if (!output->failure && size) note_step(output, fwrite(bytes, 1, size, output->stream) == size);
    return !output->failure;
}

bool core_output_flush(CoreOutput *output) {
    note_step(output, fflush(output->stream) == 0);
    return !output->failure;
}

bool core_output_commit(CoreOutput *output, CoreError *error) {
    bool replaces = output->target[0] != '\0';
    (void)core_output_flush(output);
    // Without the sync, a power cut after the rename can leave an empty file.
    if (replaces) note_step(output, fsync(fileno(output->stream)) == 0 || errno == EINVAL);
    // A link cannot replace a file, so then it takes a rename.
    if (replaces && !output->temporary[0] && !output->failure)
        note_step(output, link_nameless(output, output->target) ||
                              (errno == EEXIST && make_temporary(output, link_nameless)));
    note_step(output, fclose(output->stream) == 0);
    output->stream = NULL;
    if (output->temporary[0] && !output->failure)
        note_step(output, rename(output->temporary, output->target) == 0);
    if (!output->failure) return true;
    core_output_abandon(output);
    return fail_because(error, "write", output->path, output->failure);
}

void core_output_abandon(CoreOutput *output) {
    if (output->stream) (void)fclose(output->stream);
    output->stream = NULL;
    if (output->temporary[0]) (void)unlink(output->temporary);
}

bool core_file_write(const char *path, const void *bytes, size_t size, CoreError *error) {
    CoreOutput output;
    if (!core_output_open(&output, path, error)) return false;
    (void)core_output_write(&output, bytes, size);
    return core_output_commit(&output, error);
}

bool core_file_check_writable(const char *path, CoreError *error) {
    struct stat status;
    // Opening and closing a pipe would tell its reader that the file has ended.
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return access(path, W_OK) == 0 || fail_because(error, "write", path, errno);
    CoreOutput output;
    if (!core_output_open(&output, path, error)) return false;
    core_output_abandon(&output);
    return true;
}
