// The options for joining a shared game, and for sharing one.
#ifndef APP_OPTIONS_TOGETHER_H
#define APP_OPTIONS_TOGETHER_H
#include "app/options/command.h"

typedef struct {
    const char *invite, *name; // NULL unless given.
    bool may_ask;              // For the name. Otherwise --join needs one.
} AppJoining;

// --join, which stands in for SCENE, and --name. Add the scene first.
void app_add_joining(AppCommand *command, AppJoining *joining);
// With --join, whatever chooses a scene or its world is the server's affair.
AppStatus app_check_joining(const AppCommand *command, const AppJoining *joining);

typedef struct {
    const char *address;
    int port, max_guests;
} AppHosting;

void app_add_hosting(AppCommand *command, AppHosting *hosting); // --bind, --port and --guests.
#endif
