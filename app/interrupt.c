#include "app/interrupt.h"

#include "core/maths.h"

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

AppInterrupts app_interrupts_hold(void) {
    AppInterrupts interrupts;
    sigemptyset(&interrupts.held);
    for (size_t i = 0; i < CORE_COUNT(signals); i++) {
        struct sigaction action;
        // One that is ignored, as under nohup, would seem to be waiting if it were held.
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&interrupts.held, signals[i]);
    }
    sigprocmask(SIG_BLOCK, &interrupts.held, &interrupts.before);
    return interrupts;
}

bool app_interrupts_are_waiting(const AppInterrupts *interrupts) {
    sigset_t waiting;
    if (sigpending(&waiting) != 0) return false;
    for (size_t i = 0; i < CORE_COUNT(signals); i++)
        if (sigismember(&waiting, signals[i]) && sigismember(&interrupts->held, signals[i]))
            return true;
    return false;
}

void app_interrupts_release(const AppInterrupts *interrupts) {
    sigprocmask(SIG_SETMASK, &interrupts->before, NULL);
}
