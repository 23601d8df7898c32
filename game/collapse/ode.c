#include "game/collapse/ode.h"

#include "core/os/thread.h"

#include <ode/ode.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

// ODE's handlers take no context, so this is as global as they are. The lock guards the rest.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static CoreMutex lock = CORE_MUTEX_INITIALIZER;
static struct {
    jmp_buf escape;
    CoreError cause;
    dAllocFunction *allocate; // The host's, if it uses ODE too. Its own handler will free.
    dMessageFunction *on_message, *on_debug, *on_error;
    unsigned long seed;
} call;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

static void *allocate(size_t size) {
    void *memory = call.allocate ? call.allocate(size) : malloc(size);
    if (memory) return memory;
    core_fail_out_of_memory(&call.cause);
    longjmp(call.escape, 1);
}

static void ignore(int number, const char *format, va_list arguments) {
    (void)number, (void)format, (void)arguments;
}

// ODE aborts if this returns.
CORE_PRINTF(2, 0) static void give_up(int number, const char *format, va_list arguments) {
    (void)number;
    char complaint[256];
    (void)vsnprintf(complaint, sizeof complaint, format, arguments);
    core_fail(&call.cause, "falling cells cannot be moved: ODE says: %s", complaint);
    longjmp(call.escape, 1);
}

static void take_over(void) {
    call.allocate = dGetAllocHandler();
    call.on_message = dGetMessageHandler();
    call.on_debug = dGetDebugHandler();
    call.on_error = dGetErrorHandler();
    call.seed = dRandGetSeed();
    dSetAllocHandler(allocate);
    dSetMessageHandler(ignore);
    dSetDebugHandler(give_up);
    dSetErrorHandler(give_up);
    dRandSetSeed(0);
}

static void hand_back(void) {
    dSetAllocHandler(call.allocate);
    dSetMessageHandler(call.on_message);
    dSetDebugHandler(call.on_debug);
    dSetErrorHandler(call.on_error);
    dRandSetSeed(call.seed);
}

static bool attempt(void (*work)(void *context), void *context) {
    if (setjmp(call.escape)) return false;
    work(context);
    return true;
}

bool game_call_ode(void (*work)(void *context), void *context, CoreError *error) {
    core_mutex_lock(&lock);
    take_over();
    bool is_done = attempt(work, context);
    if (!is_done) *error = call.cause;
    hand_back();
    core_mutex_unlock(&lock);
    return is_done;
}
