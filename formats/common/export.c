#include "formats/common/export.h"

void format_warn_of_origin(const CoreHost *host, const char *path, const FormatExportNotes *notes,
                           const char *purpose) {
    CoreCell origin = notes->origin;
    if (origin.x || origin.y || origin.z)
        core_warn(host, "%s: centred to %s: its origin is the world's %d,%d,%d", path, purpose,
                  origin.x, origin.y, origin.z);
}
