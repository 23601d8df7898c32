// NOLINTNEXTLINE(bugprone-reserved-identifier): for O_TMPFILE.
#define _GNU_SOURCE
#include "core/os/file_parts.h"
#include "core/os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 }; // As many as Linux follows.

static bool is_same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool core_file_follow_links(const char *path, char target[PATH_MAX]) {
    char next[PATH_MAX];
    target[0] = '\0';
    for (int links = 0; links <= MAX_LINKS; links++) {
        if (!core_file_replace_name(target, path)) return false;
        ssize_t length = readlink(target, next, sizeof next - 1);
        if (length < 0) return true;
        next[length] = '\0';
        path = next;
    }
    errno = ELOOP;
    return false;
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
    return core_file_replace_name(folder, ".") && access("/proc/self/fd", X_OK) == 0 &&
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
    if (!open_nameless(output) && !core_output_make_temporary(output, open_named)) return errno;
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
    return !failure || core_file_fail(error, "write", path, failure);
}

void core_output_restrict(CoreOutput *output, CoreReaders readers) {
    struct stat file;
    if (output->target[0] && fstat(fileno(output->stream), &file) == 0)
        (void)fchmod(fileno(output->stream), restricted_mode(&file, readers) & 0777);
}

bool core_output_commit(CoreOutput *output, CoreError *error) {
    bool replaces = output->target[0] != '\0';
    (void)core_output_flush(output);
    // Without the sync, a power cut after the rename can leave an empty file.
    if (replaces) core_output_note(output, fsync(fileno(output->stream)) == 0 || errno == EINVAL);
    // A link cannot replace a file, so then it takes a rename.
    if (replaces && !output->temporary[0] && !output->failure)
        core_output_note(
            output, link_nameless(output, output->target) ||
                        (errno == EEXIST && core_output_make_temporary(output, link_nameless)));
    core_output_note(output, fclose(output->stream) == 0);
    output->stream = NULL;
    if (output->temporary[0] && !output->failure)
        core_output_note(output, rename(output->temporary, output->target) == 0);
    return core_output_conclude(output, error);
}

void core_output_abandon(CoreOutput *output) {
    if (output->stream) (void)fclose(output->stream);
    output->stream = NULL;
    if (output->temporary[0]) (void)unlink(output->temporary);
}
