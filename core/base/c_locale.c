#include "core/base/c_locale.h"

#include <stdio.h>

int core_vsnprintf(char *text, size_t capacity, const char *format, va_list arguments) {
    void *hosts = core_enter_c_locale();
    int length = vsnprintf(text, capacity, format, arguments);
    core_leave_c_locale(hosts);
    return length;
}

int core_snprintf(char *text, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = core_vsnprintf(text, capacity, format, arguments);
    va_end(arguments);
    return length;
}
