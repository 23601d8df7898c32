// How library code speaks to the program round it. A host may be NULL, and then hears nothing.
#ifndef CORE_BASE_HOST_H
#define CORE_BASE_HOST_H
#include "core/base/error.h"

typedef VxkHost CoreHost;

// The text is made printable. A diagnostic keeps its line breaks and tabs.
void core_tell(const CoreHost *host, VxkMessageKind kind, const char *format, ...)
    CORE_PRINTF(3, 4);
void core_warn(const CoreHost *host, const char *format, ...) CORE_PRINTF(2, 3);

// False if the host cancels. It never passes on a fraction of 1, which only the next does.
bool core_progress(const CoreHost *host, VxkTask task, double fraction);
void core_progress_end(const CoreHost *host, VxkTask task);
#endif
