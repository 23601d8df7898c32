#include "core/base/text.h"
#include "core/os/descriptor.h"
#include "core/os/filter_errors.h"

#include <errno.h>
#include <string.h>

bool core_filter_fail_to_start(const CoreFilter *filter, int failure, CoreError *error) {
    if (failure == ENOENT)
        return core_fail_as(error, VXK_IO, "needs %s, which is not installed, or not in PATH",
                            filter->name);
    return core_fail_as(error, VXK_IO, "cannot run %s: %s", filter->name, strerror(failure));
}

bool core_filter_report(CoreFilter *filter, const char *ending, int number, CoreError *error) {
    char said[400] = "";
    (void)core_descriptor_read_at(filter->complaints, 0, said, sizeof said - 1);
    core_descriptor_close(filter->complaints);
    if (number == 0 || (number == -1 && !said[0])) return true;
    said[strcspn(said, "\r\n")] = '\0';
    core_make_printable(said);
    if (said[0]) return core_fail_as(error, VXK_IO, "%s failed: %s", filter->name, said);
    return core_fail_as(error, VXK_IO, "%s ended with %s %d", filter->name, ending, number);
}
