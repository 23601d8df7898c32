// Keeps every gamepad open, so that its events reach the window.
#ifndef APP_WINDOW_GAME_GAMEPADS_H
#define APP_WINDOW_GAME_GAMEPADS_H
#include <SDL_gamecontroller.h>
#include <stdbool.h>

enum { APP_MAX_GAMEPADS = 8 };

typedef struct {
    SDL_GameController *open[APP_MAX_GAMEPADS];
    int count;
    bool is_started;
} AppGamepads;

// Where gamepads cannot work, there are none.
AppGamepads app_gamepads_start(void);
void app_gamepads_stop(AppGamepads *pads); // Before the window closes. Accepts {0}.

// Call each frame. Gives the name of one that has just been plugged in, or NULL.
const char *app_gamepads_tend(AppGamepads *pads);
#endif
