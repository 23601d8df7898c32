// Which key, button or motion drives each control. One table feeds both the input and the help.
#ifndef APP_INPUT_BINDINGS_H
#define APP_INPUT_BINDINGS_H
#include "app/input/input.h"
#include "ui/overlay.h"

#include <SDL_gamecontroller.h>
#include <SDL_keycode.h>

// A trigger is a scancode, so a key keeps its place on every layout, or else one of these.
// Zero is none.
enum {
    APP_WITH_CTRL = SDL_NUM_SCANCODES, // Add a scancode. A letter here goes by its print.
    APP_BUTTON_LEFT = 2 * SDL_NUM_SCANCODES,
    APP_BUTTON_MIDDLE,
    APP_BUTTON_RIGHT,
    APP_WHEEL_UP,
    APP_WHEEL_DOWN,
    APP_MOUSE_RIGHT,
    APP_MOUSE_LEFT,
    APP_MOUSE_UP,
    APP_MOUSE_DOWN,
    APP_PAD_BUTTON, // Add an SDL_GameControllerButton.
    // Add twice an SDL_GameControllerAxis, and 1 for its positive half.
    APP_PAD_AXIS = APP_PAD_BUTTON + SDL_CONTROLLER_BUTTON_MAX,
    APP_POINTER = APP_PAD_AXIS + 2 * SDL_CONTROLLER_AXIS_MAX, // It moved, with the mouse free.
    APP_LET_GO, // The focus or a gamepad was lost, and with it the releases.
    APP_TEXT,   // Typed or pasted.
    APP_TRIGGER_COUNT,
};

enum { APP_MAX_ALTERNATIVES = 3 };

typedef struct {
    int plus, minus; // Triggers. An action has only the first.
} AppTriggerPair;

typedef struct {
    AppControl control;
    enum {
        APP_WHILE_HELD,
        APP_COUNTED,
        APP_REPEATED, // Counted, with the repeats of a key that is held.
        APP_TOGGLED,  // Turned on and off.
    } kind;
    const char *summary; // For the help; NULL when the row above covers this one too.
    AppTriggerPair triggers[APP_MAX_ALTERNATIVES];
} AppBinding;

typedef struct {
    const AppBinding *rows;
    int count;
} AppBindings;

AppBindings app_flying_bindings(void);
// In their place during a game, to which they leave every letter.
AppBindings app_playing_bindings(void);
// In the edit mode these come first, and take their triggers from any other bindings.
AppBindings app_editing_bindings(void);

// What is printed on a key: SDL_GetKeyFromScancode, outside tests.
typedef SDL_Keycode (*AppKeyboardLayout)(SDL_Scancode scancode);

typedef struct {
    bool has[SDL_NUM_SCANCODES];
} AppKeySet;

// The key that prints the letter; or else, as on a Cyrillic layout, the one in its US place.
SDL_Scancode app_key_of_letter(SDL_Scancode letter, AppKeyboardLayout layout);
// A hand rests on these in flight and in menus, so Ctrl with one of them never quits.
bool app_key_steers(SDL_Scancode key);

// NULL if the trigger does nothing.
const AppBinding *app_bindings_find(AppBindings bindings, int trigger);

bool app_key_follows_layout(int trigger); // Its name does.
const char *app_key_name(SDL_Scancode scancode, AppKeyboardLayout layout);
void app_bindings_write_help(AppBindings bindings, AppKeyboardLayout layout, UiPanel *panel);
void app_bindings_write_names(AppBindings bindings, AppKeyboardLayout layout, AppKeyNames *names);
#endif
