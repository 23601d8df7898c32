#include "app/serve/log.h"

#include "app/terminal/host.h"
#include "core/os/descriptor.h"

#include <stdarg.h>

enum { MAX_LINE_BYTES = 4000 }; // A pipe that is ready has room for a page.

void app_log(const char *format, ...) {
    if (!core_descriptor_is_ready(CORE_STANDARD_OUTPUT, true)) return;
    char line[MAX_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    core_make_printable(line);
    (void)puts(line);
    (void)fflush(stdout);
    clearerr(stdout); // Whoever read the invite may have gone.
}

static void print_message(void *context, VxkMessageKind kind, const char *text) {
    char start[MAX_LINE_BYTES];
    (void)snprintf(start, sizeof start, "%s", text);
    if (core_descriptor_is_ready(CORE_STANDARD_ERROR, true))
        app_print_message(context, kind, start);
}

CoreHost app_log_host(void) { return (CoreHost){.message = print_message}; }
