// OpenMP's locks and barriers are made of POSIX semaphores. Each of MinGW's is an object of the
// kernel, so these take their place at the link. They enter it only to sleep, as Linux's do.
#include "core/os/handle_windows.h"

#include <errno.h>
#include <semaphore.h>
#include <stdatomic.h>

// A lock is held, and a loop's last thread is late, for less time than it takes to sleep and wake.
enum { SPINS = 4000 };

// One word, so that a post need not touch it again: the thread that it wakes may free it.
typedef _Atomic uint64_t Semaphore;
#define SLEEPER (1ULL << 32) // The count is below that.
_Static_assert(sizeof(Semaphore) == sizeof(sem_t), "it lies in place of the handle");

static bool take(Semaphore *semaphore) {
    uint64_t seen = atomic_load_explicit(semaphore, memory_order_relaxed);
    while (seen % SLEEPER > 0)
        if (atomic_compare_exchange_weak(semaphore, &seen, seen - 1)) return true;
    return false;
}

int sem_init(sem_t *sem, int pshared, unsigned value) {
    (void)pshared;
    atomic_init((Semaphore *)sem, value);
    return 0;
}

int sem_destroy(sem_t *sem) {
    (void)sem;
    return 0;
}

int sem_getvalue(sem_t *sem, int *sval) {
    *sval = (int)(atomic_load((Semaphore *)sem) % SLEEPER);
    return 0;
}

int sem_trywait(sem_t *sem) {
    if (take((Semaphore *)sem)) return 0;
    errno = EAGAIN;
    return -1;
}

int sem_wait(sem_t *sem) {
    Semaphore *semaphore = (Semaphore *)sem;
    for (int spin = 0; spin < SPINS; spin++) {
        if (take(semaphore)) return 0;
        YieldProcessor();
    }
    atomic_fetch_add(semaphore, SLEEPER);
    uint32_t none = 0;
    while (!take(semaphore)) WaitOnAddress(sem, &none, sizeof none, INFINITE);
    atomic_fetch_sub(semaphore, SLEEPER);
    return 0;
}

int sem_post(sem_t *sem) {
    if (atomic_fetch_add((Semaphore *)sem, 1) >= SLEEPER) WakeByAddressSingle(sem);
    return 0;
}
