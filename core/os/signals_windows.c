#include "core/os/signals.h"

#include "core/os/handle_windows.h"

#include <stdatomic.h>

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler has no context.
static atomic_bool is_waiting;

void core_signals_ignore_failed_writes(void) {}  // There they are only errors.
void core_signals_fail_background_reads(void) {} // It has no background.

// The process ends when this returns, or after a few seconds.
static BOOL WINAPI terminate_instead(DWORD event) {
    if (event == CTRL_C_EVENT) return FALSE;
    (void)raise(SIGTERM);
    Sleep(INFINITE);
    return TRUE;
}

void core_signals_terminate_on_hangup(void) { SetConsoleCtrlHandler(terminate_instead, TRUE); }

static BOOL WINAPI hold(DWORD event) {
    is_waiting = true;
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

CoreInterrupts core_interrupts_hold(void) {
    SetConsoleCtrlHandler(hold, TRUE);
    return (CoreInterrupts){0};
}

bool core_interrupts_are_waiting(const CoreInterrupts *interrupts) {
    (void)interrupts;
    return is_waiting;
}

void core_interrupts_release(const CoreInterrupts *interrupts) {
    SetConsoleCtrlHandler(hold, FALSE);
    if (core_interrupts_are_waiting(interrupts)) ExitProcess((UINT)STATUS_CONTROL_C_EXIT);
}
