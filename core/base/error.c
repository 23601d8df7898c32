#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char out_of_memory[] = "out of memory";

bool core_fail(CoreError *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool core_fail_out_of_memory(CoreError *error) { return core_fail(error, out_of_memory); }

bool core_error_is_out_of_memory(const CoreError *error) {
    size_t length = strlen(error->message), ending = strlen(out_of_memory);
    return length >= ending && strcmp(error->message + length - ending, out_of_memory) == 0;
}
