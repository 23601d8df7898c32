#include "svo/edits/spill.h"

#include "core/os/descriptor.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool fail(CoreError *error, const char *verb, int cause) {
    return core_fail_as(error, VXK_IO, "cannot %s a temporary file for edits in %s: %s", verb,
                        core_temporary_folder(), strerror(cause));
}

static bool open_file(SvoSpill *spill, CoreError *error) {
    spill->file = core_descriptor_open_nameless(core_temporary_folder());
    if (spill->file < 0) return fail(error, "make", errno);
    spill->is_open = true;
    return true;
}

bool svo_spill_write(SvoSpill *spill, uint64_t offset, const void *bytes, size_t size,
                     CoreError *error) {
    if (!spill->is_open && !open_file(spill, error)) return false;
    return core_descriptor_write_at(spill->file, offset, bytes, size) ||
           fail(error, "write", errno);
}

bool svo_spill_read(const SvoSpill *spill, uint64_t offset, void *bytes, size_t size,
                    CoreError *error) {
    int64_t count = core_descriptor_read_at(spill->file, offset, bytes, size);
    return count == (int64_t)size || fail(error, "read", count < 0 ? errno : EIO);
}

void svo_spill_close(SvoSpill *spill) {
    if (spill->is_open) core_descriptor_close(spill->file);
    *spill = (SvoSpill){0};
}
