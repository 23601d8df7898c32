// Another program, whose standard output is read through a pipe.
#ifndef TESTS_BENCH_CHILD_H
#define TESTS_BENCH_CHILD_H
#include "core/base/error.h"

#include <stddef.h>
#include <sys/types.h>

typedef struct {
    const char *program;
    pid_t id; // 0 if it is not running.
    int output;
} BenchChild;

// `words` starts with the program, and ends with NULL.
bool bench_child_start(BenchChild *child, const char *const *words, CoreError *error);
size_t bench_child_read(BenchChild *child, void *bytes, size_t count); // Fewer only at the end.
// Closes the pipe and waits. Fails unless the child succeeded, or was never started.
bool bench_child_finish(BenchChild *child, CoreError *error);
// Runs it to its end, and prints what it prints.
bool bench_child_relay(const char *const *words, CoreError *error);
#endif
