#include "core/os/thread.h"

void core_mutex_init(CoreMutex *mutex) { pthread_mutex_init(mutex, NULL); }
void core_mutex_destroy(CoreMutex *mutex) { pthread_mutex_destroy(mutex); }
void core_mutex_lock(CoreMutex *mutex) { pthread_mutex_lock(mutex); }
void core_mutex_unlock(CoreMutex *mutex) { pthread_mutex_unlock(mutex); }

bool core_shared_lock_init(CoreSharedLock *lock) { return pthread_rwlock_init(lock, NULL) == 0; }
void core_shared_lock_destroy(CoreSharedLock *lock) { pthread_rwlock_destroy(lock); }
void core_shared_lock_read(CoreSharedLock *lock) { pthread_rwlock_rdlock(lock); }
void core_shared_lock_write(CoreSharedLock *lock) { pthread_rwlock_wrlock(lock); }
void core_shared_lock_release(CoreSharedLock *lock) { pthread_rwlock_unlock(lock); }
