// One run of a target, with what it prints held back and checked.
#ifndef TESTS_FUZZ_TRIAL_H
#define TESTS_FUZZ_TRIAL_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// Starts as {0}, and may be used again.
typedef struct {
    bool is_verbose; // Passes on what was printed.
    FILE *real_stderr;
    char *printed;
    size_t size;
} FuzzTrial;

bool fuzz_trial_run(FuzzTrial *trial, const uint8_t *bytes, size_t size); // As fuzz_try.
// Gives standard error back after a failed check has left a trial, and prints what was held.
void fuzz_trial_abandon(FuzzTrial *trial);
#endif
