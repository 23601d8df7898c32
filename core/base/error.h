// Library code reports the user's mistakes through a CoreError. Only app/ prints or exits.
#ifndef CORE_BASE_ERROR_H
#define CORE_BASE_ERROR_H
#include <stdbool.h>

#define CORE_PRINTF(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))

typedef struct {
    char message[1024]; // Names the file, the place and the cause. No final newline.
} CoreError;

// Always false, so that a caller can `return core_fail(...)`.
bool core_fail(CoreError *error, const char *format, ...) CORE_PRINTF(2, 3);
bool core_fail_out_of_memory(CoreError *error);
// Was that the cause, which ends a message? Then nothing is wrong with the file that it names.
bool core_error_is_out_of_memory(const CoreError *error);
#endif
