#ifndef TESTS_SUPPORT_THREADS_H
#define TESTS_SUPPORT_THREADS_H

// A group's setup, for tests that raise their count of threads to as many as 8. LLVM's OpenMP leaks
// when a team that has run grows past twice the number of cores.
int test_reserve_threads(void **state);
#endif
