// NOLINTNEXTLINE(bugprone-reserved-identifier): for strtod_l.
#define _GNU_SOURCE
#include "core/base/c_locale.h"

#include <assert.h>
#include <locale.h>
#include <stdlib.h>

// The C library has this one built in, so it costs no memory and cannot fail.
static locale_t c_locale(void) {
    locale_t locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    assert(locale);
    return locale;
}

double core_strtod(const char *text, char **end) {
    locale_t locale = c_locale();
    double number = strtod_l(text, end, locale);
    freelocale(locale);
    return number;
}

void *core_enter_c_locale(void) { return uselocale(c_locale()); }
void core_leave_c_locale(void *entered_from) { freelocale(uselocale(entered_from)); }
