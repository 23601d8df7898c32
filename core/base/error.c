#include "core/base/error.h"

#include "core/base/c_locale.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

CORE_PRINTF(3, 0)
static void set(CoreError *error, VxkStatus status, const char *format, va_list arguments) {
    error->status = status;
    (void)core_vsnprintf(error->message, sizeof error->message, format, arguments);
}

bool core_fail(CoreError *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(error, VXK_BAD_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool core_fail_as(CoreError *error, VxkStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(error, status, format, arguments);
    va_end(arguments);
    return false;
}

bool core_fail_out_of_memory(CoreError *error) {
    return core_fail_as(error, VXK_NO_MEMORY, "out of memory");
}

bool core_blame(CoreError *error, const char *place_format, ...) {
    CoreError cause = *error;
    va_list arguments;
    va_start(arguments, place_format);
    set(error, cause.status, place_format, arguments);
    va_end(arguments);
    size_t length = strlen(error->message);
    (void)snprintf(error->message + length, sizeof error->message - length, ": %.1000s",
                   cause.message);
    return false;
}

VxkStatus core_status_of_errno(int number) { return number == ENOMEM ? VXK_NO_MEMORY : VXK_IO; }
