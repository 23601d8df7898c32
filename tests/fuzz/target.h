// What each file in targets/ defines. It is linked twice: with fuzzer.c for libFuzzer, and with
// replay.c as an ordinary test. Both give it an empty working directory.
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H
#include "tests/support/process.h"
#include "tests/support/testing.h"

// Makes the files that inputs may name. Called before the others.
void fuzz_prepare(void);
// An input whose name starts with "good_" must be accepted, and one with "bad_" refused.
void fuzz_write_seeds(const char *folder);
// Reads an input and uses the result. A refusal gives false, and either prints its cause or leaves
// it in `error`. A broken promise fails the test.
bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error);
#endif
