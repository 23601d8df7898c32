// `run --join`: a guest with no display.
#ifndef APP_CLI_RUN_GUEST_H
#define APP_CLI_RUN_GUEST_H
#include "app/options/together.h"

typedef struct {
    AppJoining joining;
    const char *chat; // Or NULL.
} AppGuestRun;

AppStatus app_run_as_guest(const AppGuestRun *run, const VxkWorldDef *def, int ticks, bool as_json);
#endif
