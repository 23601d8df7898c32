// ODE has one random seed and one set of handlers for the whole process. It prints
// its complaints, and aborts after them or when memory runs out. This keeps all that from a host.
#ifndef GAME_COLLAPSE_ODE_H
#define GAME_COLLAPSE_ODE_H
#include "core/base/error.h"

// Runs `work`, which may call ODE, while no other thread does so through here. ODE's seed is 0 at
// first, and it and the handlers are put back afterwards. `work` must call nothing of a host's.
//
// If ODE gives up, this fails without `work` returning. What ODE was in the middle of changing
// must then be neither used nor destroyed.
bool game_call_ode(void (*work)(void *context), void *context, CoreError *error);
#endif
