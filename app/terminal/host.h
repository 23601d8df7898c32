// Prints what the library has to say.
#ifndef APP_TERMINAL_HOST_H
#define APP_TERMINAL_HOST_H
#include "app/terminal/console.h"

// Messages go to standard error, with a progress bar for long tasks.
VxkHost app_terminal_host(void);
void app_print_message(void *context, VxkMessageKind kind, const char *text); // Its `message`.
// A damaged part of a model was left out, so the program fails once its work is done.
bool app_has_skipped_damage(void);
uint64_t app_skipped_count(void); // Of such messages so far, from all scenes.

// With the options that may help. Returns APP_FAILED.
AppStatus app_fail(const VxkError *error);
// For a scene that did not open, whose errors the host has printed: adds only the advice.
AppStatus app_fail_to_open(const VxkError *error);
#endif
