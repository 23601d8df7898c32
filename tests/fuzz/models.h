// What the targets of most formats do with an input.
#ifndef TESTS_FUZZ_MODELS_H
#define TESTS_FUZZ_MODELS_H
#include "formats/open.h"

// Reads it under lowered limits, as its name's format unless it is plainly another, and checks its
// source. As fuzz_try.
bool fuzz_try_model(const uint8_t *bytes, size_t size, const char *name, FormatOptions options,
                    CoreError *error);
#endif
