// Library code reports the user's mistakes through a CoreError. Only app/ prints or exits.
#ifndef CORE_BASE_ERROR_H
#define CORE_BASE_ERROR_H
#include "include/voxkiln.h"

#ifndef CORE_PRINTF_DIALECT
#define CORE_PRINTF_DIALECT printf
#endif
#define CORE_PRINTF(format_index, first_argument)                                                  \
    __attribute__((format(CORE_PRINTF_DIALECT, format_index, first_argument)))

typedef VxkError CoreError; // Its message has no final newline.

// All are always false, so that a caller can `return core_fail(...)`.
bool core_fail(CoreError *error, const char *format, ...) CORE_PRINTF(2, 3); // VXK_BAD_INPUT.
bool core_fail_as(CoreError *error, VxkStatus status, const char *format, ...) CORE_PRINTF(3, 4);
bool core_fail_out_of_memory(CoreError *error);
// Puts "PLACE: " before the message, and keeps the status.
bool core_blame(CoreError *error, const char *place_format, ...) CORE_PRINTF(2, 3);

// For a failed call of the operating system.
VxkStatus core_status_of_errno(int number);
#endif
