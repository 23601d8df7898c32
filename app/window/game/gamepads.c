#include "app/window/game/gamepads.h"

#include <SDL.h>

AppGamepads app_gamepads_start(void) {
    return (AppGamepads){.is_started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0};
}

void app_gamepads_stop(AppGamepads *pads) {
    for (int i = 0; i < pads->count; i++) SDL_GameControllerClose(pads->open[i]);
    if (pads->is_started) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    *pads = (AppGamepads){0};
}

const char *app_gamepads_tend(AppGamepads *pads) {
    for (int i = pads->count - 1; i >= 0; i--) {
        if (SDL_GameControllerGetAttached(pads->open[i])) continue;
        SDL_GameControllerClose(pads->open[i]);
        pads->open[i] = pads->open[--pads->count];
    }
    const char *name = NULL;
    int devices = pads->is_started ? SDL_NumJoysticks() : 0;
    for (int i = 0; i < devices && pads->count < APP_MAX_GAMEPADS; i++) {
        if (SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(i))) continue;
        SDL_GameController *pad = SDL_IsGameController(i) ? SDL_GameControllerOpen(i) : NULL;
        if (!pad) continue;
        pads->open[pads->count++] = pad;
        name = SDL_GameControllerName(pad) ? SDL_GameControllerName(pad) : "unnamed";
    }
    return name;
}
