#include "core/base/numbers.h"

#include "core/base/c_locale.h"
#include "core/base/text.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_INTEGERS = 6 };

static bool fail_with_form(CoreError *error, const char *noun, char separator, int count,
                           const char *hint) {
    if (count == 1) return core_fail(error, "expected a %s%s", noun, hint);
    return core_fail(error, "expected %d %ss with '%c' between them%s", count, noun, separator,
                     hint);
}

static bool has_spare_comma(const char *text, char separator, int count) {
    int commas = 0;
    for (; *text; text++) commas += *text == ',';
    return commas > (separator == ',' ? count - 1 : 0);
}

// Only `digits` reach strtod, which keeps out NaN, infinity and hexadecimal.
static bool read_list(const char *text, const char *digits, char separator, double *numbers,
                      int count) {
    for (int i = 0; i < count; i++) {
        text += strspn(text, " ");
        char number[128] = "", *end = NULL;
        size_t length = strspn(text, digits);
        if (length == 0 || length >= sizeof number) return false;
        memcpy(number, text, length);
        numbers[i] = core_strtod(number, &end);
        text += length + strspn(text + length, " ");
        if (*end || *text++ != (i + 1 < count ? separator : '\0')) return false;
    }
    return true;
}

bool core_read_reals(const char *text, char separator, double *numbers, int count,
                     CoreError *error) {
    if (!read_list(text, "+-.0123456789eE", separator, numbers, count))
        return fail_with_form(error, "number", separator, count,
                              has_spare_comma(text, separator, count) ? core_text_decimal_hint(text)
                                                                      : "");
    for (int i = 0; i < count; i++)
        if (!isfinite(numbers[i])) return core_fail(error, "the number is too large");
    return true;
}

bool core_check_range(double number, double low, double high, CoreError *error) {
    return (number >= low && number <= high) ||
           core_fail(error, "%.15g is outside the range %.15g to %.15g", number, low, high);
}

bool core_read_integers(const char *text, char separator, int32_t low, int32_t high,
                        int32_t *numbers, int count, CoreError *error) {
    assert(count <= MAX_INTEGERS);
    double reals[MAX_INTEGERS] = {0};
    if (!read_list(text, "+-0123456789", separator, reals, count))
        return fail_with_form(error, "whole number", separator, count, "");
    for (int i = 0; i < count; i++) {
        if (!core_check_range(reals[i], low, high, error)) return false;
        numbers[i] = (int32_t)reals[i];
    }
    return true;
}
