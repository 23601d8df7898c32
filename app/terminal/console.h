// What the program says. Results go to standard output, and all else to standard error.
#ifndef APP_TERMINAL_CONSOLE_H
#define APP_TERMINAL_CONSOLE_H
#include "core/base/suggest.h"
#include "core/base/text.h"

#include <stdio.h>

#define APP_STANDARD_INPUT_PATH "/dev/stdin"
#define APP_STANDARD_OUTPUT_PATH "/dev/stdout"

typedef enum {
    APP_DONE = 0,
    APP_FAILED = 1,     // Bad input, a failed operation or a failed comparison.
    APP_WRONG_USAGE = 2 // A wrong command line.
} AppStatus;

// Print "voxkiln: error: ..." and "voxkiln: warning: ..." as one line, with any control codes in
// it made harmless. app_error returns APP_FAILED.
AppStatus app_error(const char *format, ...) CORE_PRINTF(1, 2);
void app_warning(const char *format, ...) CORE_PRINTF(1, 2);

// Prints text from a file to standard output, as core_make_printable would leave it.
void app_print_text(const char *text);
// Likewise to standard error, for a message that is set out in lines: it keeps them and its tabs.
void app_print_report(const char *text);
// Likewise, in quotes if a shell needs them.
void app_print_shell_word(FILE *stream, const char *before, const char *word);
void app_show_errors_in_boxes(void); // As well, for when nobody has a terminal to read.
#endif
