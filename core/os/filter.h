// Another program, which reads what we send it and writes one of our outputs. No shell is used.
#ifndef CORE_OS_FILTER_H
#define CORE_OS_FILTER_H
#include "core/os/file.h"

// Whether the program can open its output again, as /dev/fd/1.
#ifdef _WIN32
#define CORE_FILTER_CAN_REOPEN false
#else
#define CORE_FILTER_CAN_REOPEN true
#endif

typedef struct {
    const char *name;
    intptr_t id;
    int input, complaints;
} CoreFilter;

// The first of `arguments`, which end with NULL, is looked up in PATH and must outlive the filter.
// The output is its standard output. After success, call exactly one of finish and kill.
bool core_filter_start(CoreFilter *filter, const char *const *arguments, CoreOutput *output,
                       CoreError *error);
// False if it has stopped reading: finish it to learn why.
bool core_filter_send(CoreFilter *filter, const void *bytes, size_t size);
// Waits for it to end. A failure quotes the first line of its standard error.
bool core_filter_finish(CoreFilter *filter, CoreError *error);
void core_filter_kill(CoreFilter *filter);
#endif
