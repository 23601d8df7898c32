#include "core/os/thread.h"

#include <sched.h>
#include <signal.h>

bool core_thread_start(CoreThread *thread, void *(*run)(void *argument), void *argument) {
#ifdef _WIN32 // Each of its signals has a thread of its own.
    return pthread_create(thread, NULL, run, argument) == 0;
#else
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); // The thread inherits it.
    bool has_started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
#endif
}

void core_thread_join(CoreThread thread) { pthread_join(thread, NULL); }
void core_thread_yield(void) { sched_yield(); }

void core_mutex_init(CoreMutex *mutex) { pthread_mutex_init(mutex, NULL); }
void core_mutex_destroy(CoreMutex *mutex) { pthread_mutex_destroy(mutex); }
void core_mutex_lock(CoreMutex *mutex) { pthread_mutex_lock(mutex); }
void core_mutex_unlock(CoreMutex *mutex) { pthread_mutex_unlock(mutex); }

bool core_shared_lock_init(CoreSharedLock *lock) { return pthread_rwlock_init(lock, NULL) == 0; }
void core_shared_lock_destroy(CoreSharedLock *lock) { pthread_rwlock_destroy(lock); }
void core_shared_lock_read(CoreSharedLock *lock) { pthread_rwlock_rdlock(lock); }
void core_shared_lock_write(CoreSharedLock *lock) { pthread_rwlock_wrlock(lock); }
void core_shared_lock_release(CoreSharedLock *lock) { pthread_rwlock_unlock(lock); }
