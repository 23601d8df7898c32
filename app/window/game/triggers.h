// The keys, mouse buttons and parts of a gamepad that a game's controls can have, and their names.
#ifndef APP_WINDOW_GAME_TRIGGERS_H
#define APP_WINDOW_GAME_TRIGGERS_H
#include "app/input/bindings.h"

#define APP_PAD(name) (APP_PAD_BUTTON + SDL_CONTROLLER_BUTTON_##name)
#define APP_PAD_MINUS(axis) (APP_PAD_AXIS + 2 * SDL_CONTROLLER_AXIS_##axis) // Left or up.
#define APP_PAD_PLUS(axis) (APP_PAD_MINUS(axis) + 1)

typedef enum { APP_KEYBOARD = 1, APP_MOUSE = 2, APP_GAMEPAD = 4 } AppDevice;

AppDevice app_trigger_device(int trigger);
bool app_trigger_is_free(int trigger); // The window and the menu have no need of it.

typedef struct {
    char text[48];
} AppTriggerName;

// With no layout, as a file has it: a key goes by its name on a US keyboard.
AppTriggerName app_trigger_name(int trigger, AppKeyboardLayout layout);
// In any letter case. Fails for one that is not free.
bool app_trigger_read(const char *name, int *trigger, CoreError *error);
#endif
