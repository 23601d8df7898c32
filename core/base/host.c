#include "core/base/host.h"

#include "core/base/c_locale.h"
#include "core/base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_MESSAGE_BYTES = 8192 };

CORE_PRINTF(3, 0)
static void tell(const CoreHost *host, VxkMessageKind kind, const char *format, va_list arguments) {
    if (!host || !host->message) return;
    char text[MAX_MESSAGE_BYTES];
    (void)core_vsnprintf(text, sizeof text, format, arguments);
    (kind == VXK_DIAGNOSTIC ? core_make_lines_printable : core_make_printable)(text);
    host->message(host->context, kind, text);
}

void core_tell(const CoreHost *host, VxkMessageKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(host, kind, format, arguments);
    va_end(arguments);
}

void core_warn(const CoreHost *host, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(host, VXK_WARNING, format, arguments);
    va_end(arguments);
}

bool core_progress(const CoreHost *host, VxkTask task, double fraction) {
    return !host || !host->progress ||
           host->progress(host->context, task, fmin(fraction, 1 - 0x1p-20));
}

void core_progress_end(const CoreHost *host, VxkTask task) {
    if (host && host->progress) (void)host->progress(host->context, task, 1);
}
