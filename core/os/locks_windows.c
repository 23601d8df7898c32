// The system's own locks. MinGW's wait in the kernel, and its shared ones all pass through one
// lock.
#include "core/os/handle_windows.h"
#include "core/os/thread.h"

_Static_assert(sizeof(CoreMutex) == sizeof(SRWLOCK), "the header leaves windows.h out");

void core_mutex_init(CoreMutex *mutex) { InitializeSRWLock((SRWLOCK *)mutex); }
void core_mutex_destroy(CoreMutex *mutex) { (void)mutex; }
void core_mutex_lock(CoreMutex *mutex) { AcquireSRWLockExclusive((SRWLOCK *)mutex); }
void core_mutex_unlock(CoreMutex *mutex) { ReleaseSRWLockExclusive((SRWLOCK *)mutex); }

bool core_shared_lock_init(CoreSharedLock *lock) {
    *lock = (CoreSharedLock){.mutex = CORE_MUTEX_INITIALIZER};
    return true;
}

void core_shared_lock_destroy(CoreSharedLock *lock) { (void)lock; }
void core_shared_lock_read(CoreSharedLock *lock) { AcquireSRWLockShared((SRWLOCK *)&lock->mutex); }

void core_shared_lock_write(CoreSharedLock *lock) {
    core_mutex_lock(&lock->mutex);
    lock->has_writer = true;
}

void core_shared_lock_release(CoreSharedLock *lock) {
    if (lock->has_writer) {
        lock->has_writer = false;
        core_mutex_unlock(&lock->mutex);
    } else {
        ReleaseSRWLockShared((SRWLOCK *)&lock->mutex);
    }
}
