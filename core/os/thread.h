// Threads that outlast a parallel loop, and their locks. Loops use OpenMP.
#ifndef CORE_OS_THREAD_H
#define CORE_OS_THREAD_H
#include <pthread.h>
#include <stdbool.h>

typedef pthread_t CoreThread;

// A shared lock is for many readers or one writer. The initializer is for a static mutex.
#ifdef _WIN32
typedef struct {
    void *word;
} CoreMutex;
typedef struct {
    CoreMutex mutex;
    bool has_writer;
} CoreSharedLock;
#define CORE_MUTEX_INITIALIZER                                                                     \
    { 0 }
#else
typedef pthread_mutex_t CoreMutex;
typedef pthread_rwlock_t CoreSharedLock;
#define CORE_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#endif

// It gets no signals, which leaves them to the threads that expect them.
bool core_thread_start(CoreThread *thread, void *(*run)(void *argument), void *argument);
void core_thread_join(CoreThread thread);
void core_thread_yield(void);

void core_mutex_init(CoreMutex *mutex);
void core_mutex_destroy(CoreMutex *mutex);
void core_mutex_lock(CoreMutex *mutex);
void core_mutex_unlock(CoreMutex *mutex);

bool core_shared_lock_init(CoreSharedLock *lock); // False when out of memory.
void core_shared_lock_destroy(CoreSharedLock *lock);
void core_shared_lock_read(CoreSharedLock *lock);
void core_shared_lock_write(CoreSharedLock *lock);
void core_shared_lock_release(CoreSharedLock *lock);
#endif
