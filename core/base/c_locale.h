// Numbers are read and written with a point, whatever locale the host program has set.
#ifndef CORE_BASE_C_LOCALE_H
#define CORE_BASE_C_LOCALE_H
#include <stdarg.h>
#include <stddef.h>

// As strtod, snprintf and vsnprintf are in the "C" locale.
double core_strtod(const char *text, char **end);
int core_snprintf(char *text, size_t capacity, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
int core_vsnprintf(char *text, size_t capacity, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

// For a library that writes numbers itself. Only the calling thread changes its locale.
void *core_enter_c_locale(void);
void core_leave_c_locale(void *entered_from);
#endif
