#include "app/film/pattern.h"

#include <string.h>

enum { MAX_DIGITS = 20 };

// Moves past what follows a '%', and gives its width. 0 if it is not "d" or "0Nd".
static int read_number(const char **text) {
    const char *at = *text;
    int digits = *at != '0';
    if (*at == '0')
        for (; *at >= '0' && *at <= '9' && digits <= MAX_DIGITS; at++)
            digits = 10 * digits + (*at - '0');
    if (*at != 'd' || digits > MAX_DIGITS) return 0;
    *text = at + 1;
    return digits;
}

bool app_pattern_parse(AppPattern *pattern, const char *text, CoreError *error) {
    *pattern = (AppPattern){0};
    if (strlen(text) + MAX_DIGITS >= PATH_MAX) return core_fail(error, "the name is too long");
    char *to = pattern->before;
    while (*text) {
        char letter = *text++;
        if (letter != '%' || *text == '%') {
            *to++ = letter;
            text += letter == '%';
            continue;
        }
        int digits = read_number(&text);
        if (!digits)
            return core_fail(error,
                             "write %%d or %%04d (up to %d digits) for the frame's number, and "
                             "%%%% for a percent sign",
                             MAX_DIGITS);
        if (pattern->digits) return core_fail(error, "the frame's number may come only once");
        pattern->digits = digits;
        to = pattern->after;
    }
    return true;
}

void app_pattern_name(const AppPattern *pattern, int32_t frame, char name[PATH_MAX]) {
    char *end = stpcpy(name, pattern->before);
    if (pattern->digits) end += snprintf(end, MAX_DIGITS + 1, "%0*d", pattern->digits, frame);
    memcpy(end, pattern->after, strlen(pattern->after) + 1);
}
