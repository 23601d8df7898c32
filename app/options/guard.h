// Keeps the outputs of many scenes off one another, and off every file that any of them reads. A
// world knows only its own.
#ifndef APP_OPTIONS_GUARD_H
#define APP_OPTIONS_GUARD_H
#include "app/options/command.h"

typedef struct AppGuard AppGuard;

// Both must outlive it. `def` is what the scenes are opened with. NULL when out of memory.
AppGuard *app_guard_create(const AppWords *scenes, const VxkWorldDef *def);
void app_guard_destroy(AppGuard *guard);
void app_guard_turn_to(AppGuard *guard, int scene); // Whose outputs are claimed from now on.
// A scene may claim a name again. With no guard, it succeeds.
bool app_guard_claim(AppGuard *guard, const char *path, CoreError *error);
#endif
