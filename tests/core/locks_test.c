// Each lock keeps threads apart and wakes those that sleep on it. On Windows, all rest on our code.
#include "core/os/clock.h"
#include "core/os/thread.h"
#include "tests/support/testing.h"

#include <omp.h>

enum { THREADS = 4, TURNS = 2000 };

// Now and then it outlasts the spinning of those who wait.
static void add_slowly(volatile int *count, int turn) {
    const int seen = *count;
    if (turn % 200 == 0) core_clock_sleep(0.001);
    *count = seen + 1;
}

static void a_mutex_and_a_lock_of_openmp_lose_no_addition(void **state) {
    (void)state;
    CoreMutex mutex = CORE_MUTEX_INITIALIZER;
    omp_lock_t lock;
    omp_init_lock(&lock);
    int under_mutex = 0, under_lock = 0;
#pragma omp parallel for num_threads(THREADS)
    for (int turn = 0; turn < THREADS * TURNS; turn++) {
        core_mutex_lock(&mutex);
        add_slowly(&under_mutex, turn);
        core_mutex_unlock(&mutex);
        omp_set_lock(&lock);
        add_slowly(&under_lock, turn);
        omp_unset_lock(&lock);
    }
    assert_int_equal(under_mutex, THREADS * TURNS);
    assert_int_equal(under_lock, THREADS * TURNS);
    assert_true(omp_test_lock(&lock));
    omp_unset_lock(&lock);
    omp_destroy_lock(&lock);
    core_mutex_destroy(&mutex);
}

static void readers_never_see_half_a_write(void **state) {
    (void)state;
    CoreSharedLock lock;
    assert_true(core_shared_lock_init(&lock));
    int first = 0, second = 0, halves = 0;
#pragma omp parallel for num_threads(THREADS) reduction(+ : halves)
    for (int turn = 0; turn < THREADS * TURNS; turn++) {
        if (turn % 4 == 0) {
            core_shared_lock_write(&lock);
            first++;
            add_slowly(&second, turn);
        } else {
            core_shared_lock_read(&lock);
            halves += first != second;
        }
        core_shared_lock_release(&lock);
    }
    assert_int_equal(halves, 0);
    assert_int_equal(second, THREADS * TURNS / 4);
    core_shared_lock_destroy(&lock);
}

static void a_barrier_waits_for_every_thread(void **state) {
    (void)state;
    int turns[THREADS] = {0}, early = 0;
#pragma omp parallel num_threads(THREADS) reduction(+ : early)
    for (int turn = 0; turn < 50; turn++) {
        add_slowly(&turns[omp_get_thread_num()], turn % THREADS != omp_get_thread_num());
#pragma omp barrier
        for (int i = 0; i < omp_get_num_threads(); i++) early += turns[i] != turn + 1;
#pragma omp barrier
    }
    assert_int_equal(early, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mutex_and_a_lock_of_openmp_lose_no_addition),
        cmocka_unit_test(readers_never_see_half_a_write),
        cmocka_unit_test(a_barrier_waits_for_every_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
