// A target as a libFuzzer program. fuzz.sh starts it in an empty folder.
#include "tests/fuzz/mutate.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/trial.h"

#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    setenv("CMOCKA_TEST_ABORT", "1", 1); // So that a failed check gives a stack trace.
    fuzz_prepare();
    const char *seeds = getenv("VOXKILN_FUZZ_SEEDS");
    if (seeds) fuzz_write_seeds(seeds);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_trial_run(&(FuzzTrial){0}, bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    TestRandom random = {seed};
    bool is_by_words = !memchr(bytes, 0, size) && test_random_int(&random, 0, 3) > 0;
    if (is_by_words && fuzz_mutate_text(&random, (char *)bytes, &size, capacity)) return size;
    return LLVMFuzzerMutate(bytes, size, capacity);
}
// NOLINTEND(readability-identifier-naming)
