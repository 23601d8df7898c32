#include "app/terminal/console.h"

#include "app/terminal/box.h"
#include "core/base/text.h"

#include <stdarg.h>
#include <string.h>

enum { MAX_MESSAGE_BYTES = 4096 };

static bool
    shows_boxes; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): as stderr is.

void app_show_errors_in_boxes(void) { shows_boxes = true; }

void app_print_text(const char *text) {
    char copy[MAX_MESSAGE_BYTES];
    (void)snprintf(copy, sizeof copy, "%s", text);
    core_make_printable(copy);
    printf("%s", copy);
}

void app_print_report(const char *text) {
    char copy[2 * MAX_MESSAGE_BYTES];
    (void)snprintf(copy, sizeof copy, "%s", text);
    size_t length = strlen(copy);
    core_make_lines_printable(copy);
    (void)fprintf(stderr, "%s%s", copy, length && copy[length - 1] == '\n' ? "" : "\n");
    // The lines under the first point at a column, which a box's font would not keep.
    copy[strcspn(copy, "\n")] = '\0';
    if (shows_boxes && strstr(copy, ": error: ")) app_box_add(copy);
}

void app_print_shell_word(FILE *stream, const char *before, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+,:@-";
    char text[MAX_MESSAGE_BYTES];
    (void)snprintf(text, sizeof text, "%s", word);
    core_make_printable(text);
    const char *quote = text[strspn(text, plain)] ? "'" : "";
    (void)fprintf(stream, "%s%s", before, quote);
    for (const char *at = text; *at; at++)
        (void)(*at == '\'' ? fputs("'\\''", stream) : fputc(*at, stream));
    (void)fputs(quote, stream);
}

CORE_PRINTF(2, 0)
static void report(const char *severity, const char *format, va_list arguments) {
    char message[MAX_MESSAGE_BYTES];
    (void)vsnprintf(message, sizeof message, format, arguments);
    core_make_printable(message);
    (void)fprintf(stderr, "voxkiln: %s: %s\n", severity, message);
    if (shows_boxes && strcmp(severity, "error") == 0) app_box_add(message);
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
