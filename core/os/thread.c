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
