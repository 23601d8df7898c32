// Turns SDL's keyboard, mouse and gamepad events into AppInput. It calls no SDL function, so tests
// need no display.
#ifndef APP_INPUT_DEVICES_H
#define APP_INPUT_DEVICES_H
#include "app/input/bindings.h"
#include "app/input/mouse.h"

#include <SDL_events.h>

// Its code is an AppMode. As an event, the change keeps its place among the keys and clicks.
enum { APP_MODE_EVENT = SDL_USEREVENT };

// Starts as {0}.
typedef struct {
    AppKeyboardLayout layout;          // May be NULL.
    AppKeySet game_keys;               // See app_window_leave_keys.
    int pressed_as[SDL_NUM_SCANCODES]; // The trigger that each key's release will end.
    bool is_held[APP_TRIGGER_COUNT];
    double counts[APP_TRIGGER_COUNT]; // Presses, notches or mouse counts since the last frame.
    AppMouseFilter mouse;
    bool has_mouse; // From a click until APP_ACTION_ESCAPE or the loss of focus.
    bool is_editing, bars_editing;
    bool has_lost_focus, was_closed; // Since the last frame.
    bool is_terminated;
    AppMode mode; // The edit mode overrides it.
    AppSignal signals[APP_MAX_SIGNALS];
    int signal_count;
    float pointer_x, pointer_y;
    bool has_pad;
    SDL_JoystickID pad; // The one last used.
} AppDevices;

void app_devices_handle(AppDevices *devices, const SDL_Event *event);

void app_devices_paste(AppDevices *devices, const char *text); // Its first line.

// What happened since the last call. A key that went down and up in between counts as held, so a
// tap is not lost in a slow frame.
AppInput app_devices_take(AppDevices *devices);
#endif
