// Works a form by mouse, keyboard and gamepad. Its keys are fixed, so that no keymap can lock the
// player out.
#ifndef APP_WINDOW_GAME_NAVIGATOR_H
#define APP_WINDOW_GAME_NAVIGATOR_H
#include "app/window/game/triggers.h"
#include "ui/widgets/form.h"

// Starts as {0}.
typedef struct {
    bool has_pad;     // The last press was a gamepad's.
    bool has_pointer; // It has been reported since the form opened.
    bool skips_text;  // The last key was pressed before any typing began.
    int held;         // A gamepad's trigger that repeats, or 0.
    double until_repeat;
} AppNavigator;

// Call when a form opens. The pointer is first reported as the mouse is freed, over a widget that
// nobody has chosen.
void app_navigator_begin(AppNavigator *navigator, UiForm *form, bool has_pad);
// False if it was the mouse's, and nothing of the form's is there.
bool app_navigator_feel(AppNavigator *navigator, UiForm *form, const AppSignal *signal);
void app_navigator_wait(AppNavigator *navigator, UiForm *form, double seconds);

bool app_trigger_works_forms(int trigger);
bool app_trigger_is_essential(int trigger); // No form can be worked without it.
#endif
