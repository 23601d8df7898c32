#define SIMD_LANES 4
#include "tests/core/simd_checks.h"

int main(void) {
    const struct CMUnitTest tests[] = {SIMD_CHECKS};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
