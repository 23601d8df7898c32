// What the program does about signals.
#ifndef CORE_OS_SIGNALS_H
#define CORE_OS_SIGNALS_H
#include <signal.h>
#include <stdbool.h>

// A closed pipe or a limit on file size is then a failed write to report, not a reason to die.
void core_signals_ignore_failed_writes(void);
// Reading a terminal from the background is then a failed read, and does not stop the program.
void core_signals_fail_background_reads(void);
// Closing the terminal then counts as a request to quit. Under nohup, it is ignored and stays so.
void core_signals_terminate_on_hangup(void);

typedef struct {
#ifdef _WIN32
    char unused;
#else
    sigset_t held, before;
#endif
} CoreInterrupts;

// Holds back Ctrl-C and its like while a file is half written, so that none is left behind.
// Only for a program that has one thread at the time.
CoreInterrupts core_interrupts_hold(void);
bool core_interrupts_are_waiting(const CoreInterrupts *interrupts);
void core_interrupts_release(const CoreInterrupts *interrupts); // One that waits ends the program.
#endif
