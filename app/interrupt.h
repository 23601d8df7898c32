// Holds back Ctrl-C and its like while a file is half written, so that none is left behind.
// Only for a program that has one thread at the time.
#ifndef APP_INTERRUPT_H
#define APP_INTERRUPT_H
#include <signal.h>
#include <stdbool.h>

typedef struct {
    sigset_t held, before;
} AppInterrupts;

AppInterrupts app_interrupts_hold(void);
bool app_interrupts_are_waiting(const AppInterrupts *interrupts);
void app_interrupts_release(const AppInterrupts *interrupts); // One that waits ends the program.
#endif
