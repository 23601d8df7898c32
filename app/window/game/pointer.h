// The pointer that a game shows. The mouse moves it, and so do the keys and the stick that would
// turn the view. The game's layouts have the first call on its clicks.
#ifndef APP_WINDOW_GAME_POINTER_H
#define APP_WINDOW_GAME_POINTER_H
#include "app/window/game/controls.h"
#include "app/window/game/screens.h"
#include "engine/hud/view.h"

// Starts as {0}. Places are right and up from the middle, in half heights of the window.
typedef struct {
    GamePointer place;
    GamePointer click; // Where it was at a press that the game has yet to hear of.
    GamePointer sent;
    double scale; // See game_pointer_scale. Of the last picture, or 0.
    int pressing; // The key or the gamepad's button that is pressing a widget, or 0.
    int firing;   // Likewise, the one that stands in for "Fire".
    bool has_click, has_sent;
    bool is_steered; // By keys or a stick, since the mouse last moved.
} AppPointer;

// For every signal, so that it knows where the mouse is when it is shown.
void app_pointer_track(AppPointer *pointer, const UiBrush *brush, const AppSignal *signal);
// True if a widget took the signal, which is then not for the game.
bool app_pointer_feel(AppPointer *pointer, AppScreens *screens, const AppKeymap *keymap,
                      const AppSignal *signal);
// The signal as the game's controls should have it. While `is_pointing`, what presses widgets is
// also "Fire", unless the game has its own use for it.
AppSignal app_pointer_translate(AppPointer *pointer, const AppKeymap *keymap,
                                const AppSignal *signal, bool is_pointing);
// Takes the turn that the controls have gathered, and moves by it instead.
void app_pointer_steer(AppPointer *pointer, AppControls *controls, const AppKeymap *keymap,
                       UiForm *layouts);
bool app_pointer_send(AppPointer *pointer, EngineGameSession *session, CoreError *error);

// The desktop's own stands for it while the mouse moves it, as that never lags.
void app_pointer_draw(AppPointer *pointer, const UiBrush *brush, EngineHudView view,
                      bool is_handled);
#endif
