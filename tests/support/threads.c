#include "tests/support/threads.h"

int test_reserve_threads(void **state) {
    (void)state;
    int started = 0;
#pragma omp parallel num_threads(8) reduction(+ : started)
    started++;
    return started > 0 ? 0 : -1;
}
