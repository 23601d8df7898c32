#include "svo/edits/spill.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *folder(void) {
    const char *path = getenv("TMPDIR");
    return path && *path ? path : "/tmp";
}

static bool fail(CoreError *error, const char *verb, int cause) {
    return core_fail(error, "cannot %s a temporary file for edits in %s: %s", verb, folder(),
                     strerror(cause));
}

static bool open_file(SvoSpill *spill, CoreError *error) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/voxkiln-XXXXXX", folder()) >= (int)sizeof path)
        return fail(error, "make", ENAMETOOLONG);
    spill->file = mkstemp(path);
    if (spill->file < 0) return fail(error, "make", errno);
    unlink(path);
    spill->is_open = true;
    return true;
}

bool svo_spill_write(SvoSpill *spill, uint64_t offset, const void *bytes, size_t size,
                     CoreError *error) {
    if (!spill->is_open && !open_file(spill, error)) return false;
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pwrite(spill->file, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return fail(error, "write", count ? errno : ENOSPC);
        done += (size_t)count;
    }
    return true;
}

bool svo_spill_read(const SvoSpill *spill, uint64_t offset, void *bytes, size_t size,
                    CoreError *error) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pread(spill->file, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return fail(error, "read", count ? errno : EIO);
        done += (size_t)count;
    }
    return true;
}

void svo_spill_close(SvoSpill *spill) {
    if (spill->is_open) close(spill->file);
    *spill = (SvoSpill){0};
}
