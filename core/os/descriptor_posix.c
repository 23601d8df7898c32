// NOLINTNEXTLINE(bugprone-reserved-identifier): for F_OFD_SETLK and statx.
#define _GNU_SOURCE
#include "core/os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int core_descriptor_open(const char *path, bool for_writing) {
    return open(path, (for_writing ? O_RDWR : O_RDONLY) | O_CLOEXEC | O_NONBLOCK);
}

int core_descriptor_open_to_read_all(const char *path) { return open(path, O_RDONLY | O_CLOEXEC); }

const char *core_temporary_folder(void) {
    const char *path = getenv("TMPDIR");
    return path && *path ? path : "/tmp";
}

int core_descriptor_open_nameless(const char *folder) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/voxkiln-XXXXXX", folder) >= (int)sizeof path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    int descriptor = mkstemp(path);
    if (descriptor >= 0) (void)unlink(path);
    return descriptor;
}

int core_descriptor_open_for_lock(const char *path) {
    return open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC | O_NONBLOCK, 0600);
}

void core_descriptor_close(int descriptor) {
    if (descriptor >= 0) (void)close(descriptor);
}

int64_t core_descriptor_read(int descriptor, void *bytes, size_t size) {
    for (;;) {
        ssize_t count = read(descriptor, bytes, size);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
        if (errno == EAGAIN) (void)poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, -1);
    }
}

int64_t core_descriptor_read_at(int descriptor, uint64_t offset, void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        ssize_t count =
            pread(descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return -1;
        if (count > 0) done += (size_t)count;
    }
    return (int64_t)done;
}

bool core_descriptor_write_at(int descriptor, uint64_t offset, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pwrite(descriptor, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0) errno = ENOSPC;
        if (count <= 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

bool core_descriptor_sync(int descriptor) { return fsync(descriptor) == 0; }

bool core_descriptor_lock_byte(int descriptor, uint64_t offset) {
    struct flock lock = {
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = (off_t)offset, .l_len = 1};
    if (fcntl(descriptor, F_OFD_SETLK, &lock) == 0) return true;
    if (errno == EACCES) errno = EAGAIN;
    return false;
}

uint64_t core_descriptor_born_at(int descriptor) {
    struct statx status;
    if (statx(descriptor, "", AT_EMPTY_PATH, STATX_BTIME, &status) != 0 ||
        !(status.stx_mask & STATX_BTIME))
        return 0;
    return (uint64_t)status.stx_btime.tv_sec * 1000000000 + status.stx_btime.tv_nsec;
}

bool core_descriptor_is_terminal(int descriptor) { return isatty(descriptor) != 0; }

bool core_descriptor_is_ready(int descriptor, bool for_writing) {
    return poll(&(struct pollfd){descriptor, for_writing ? POLLOUT : POLLIN, 0}, 1, 0) > 0;
}
