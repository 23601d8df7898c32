#include "app/console.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

enum { MAX_MESSAGE_BYTES = 4096 };

// The bytes in the UTF-8 character at `text`, or 0 if it is malformed or a control code.
static int printable_length(const unsigned char *text) {
    static const uint32_t lowest[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    if (text[0] < 0x80) return text[0] >= ' ' && text[0] != 0x7f;
    if (text[0] < 0xc0 || text[0] >= 0xf8) return 0;
    int length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t code = text[0] & 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code >= lowest[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

void app_make_printable(char *text) {
    while (*text) {
        int length = printable_length((const unsigned char *)text);
        if (length == 0) *text++ = '?';
        text += length;
    }
}

void app_print_text(const char *text) {
    char copy[MAX_MESSAGE_BYTES];
    (void)snprintf(copy, sizeof copy, "%s", text);
    app_make_printable(copy);
    printf("%s", copy);
}

CORE_PRINTF(2, 0)
static void report(const char *severity, const char *format, va_list arguments) {
    char message[MAX_MESSAGE_BYTES];
    (void)vsnprintf(message, sizeof message, format, arguments);
    app_make_printable(message);
    (void)fprintf(stderr, "voxkiln: %s: %s\n", severity, message);
}

AppStatus app_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("error", format, arguments);
    va_end(arguments);
    return APP_FAILED;
}

void app_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("warning", format, arguments);
    va_end(arguments);
}

AppHint app_hint(const char *name) {
    AppHint hint = {""};
    if (name) (void)snprintf(hint.text, sizeof hint.text, "; did you mean '%s'?", name);
    return hint;
}
