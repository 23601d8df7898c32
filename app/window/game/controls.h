// Turns what the player's hands do into the events of a game's ticks.
#ifndef APP_WINDOW_GAME_CONTROLS_H
#define APP_WINDOW_GAME_CONTROLS_H
#include "app/window/game/keymap.h"
#include "game/input.h"

typedef struct {
    double right, up; // Degrees.
} AppTurn;

// Starts as {0}.
typedef struct {
    float levels[APP_TRIGGER_COUNT];
    bool is_down[APP_TRIGGER_COUNT];
    bool was_pressed[APP_TRIGGER_COUNT]; // Since the last tick, so that no tap is lost.
    double sent[APP_MAX_GAME_CONTROLS];  // What the game was last told.
    AppTurn turn, sent_turn;             // For the next tick, and for the last.
    double turned_for;                   // Seconds for which keys or a stick have been turning.
} AppControls;

void app_controls_feel(AppControls *controls, const AppSignal *signal);
void app_controls_let_go(AppControls *controls); // The next tick hears of the releases.

// Call each frame, with the mouse's counts right and up.
void app_controls_look(AppControls *controls, const AppKeymap *keymap, double mouse_x,
                       double mouse_y, double seconds);

typedef struct {
    GameInputEvent at[2 * APP_MAX_GAME_CONTROLS + 2]; // Their texts are the keymap's.
    int count;
} AppTickEvents;

void app_controls_take(AppControls *controls, const AppKeymap *keymap, AppTickEvents *events);
#endif
