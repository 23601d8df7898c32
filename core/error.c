#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

bool core_fail(CoreError *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool core_fail_out_of_memory(CoreError *error) { return core_fail(error, "out of memory"); }
