// Changes to text that tend to leave it well formed, and so get past the parser to what it feeds.
#ifndef TESTS_FUZZ_MUTATE_H
#define TESTS_FUZZ_MUTATE_H
#include "tests/support/testing.h"

#include <stdbool.h>

// Replaces a number with an awkward one, or a word, string, bracket or line with another of its
// kind from the same text. False if nothing was changed.
bool fuzz_mutate_text(TestRandom *random, char *text, size_t *size, size_t capacity);
#endif
