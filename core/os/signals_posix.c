#include "core/os/signals.h"

#include "core/math/maths.h"

void core_signals_ignore_failed_writes(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

void core_signals_fail_background_reads(void) { (void)signal(SIGTTIN, SIG_IGN); }

static void terminate_instead(int signal_number) {
    (void)signal_number;
    (void)raise(SIGTERM);
}

void core_signals_terminate_on_hangup(void) {
    struct sigaction action;
    if (sigaction(SIGHUP, NULL, &action) != 0 || action.sa_handler != SIG_DFL) return;
    action.sa_handler = terminate_instead;
    sigaction(SIGHUP, &action, NULL);
}

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

CoreInterrupts core_interrupts_hold(void) {
    CoreInterrupts interrupts;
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

bool core_interrupts_are_waiting(const CoreInterrupts *interrupts) {
    sigset_t waiting;
    if (sigpending(&waiting) != 0) return false;
    for (size_t i = 0; i < CORE_COUNT(signals); i++)
        if (sigismember(&waiting, signals[i]) && sigismember(&interrupts->held, signals[i]))
            return true;
    return false;
}

void core_interrupts_release(const CoreInterrupts *interrupts) {
    sigprocmask(SIG_SETMASK, &interrupts->before, NULL);
}
