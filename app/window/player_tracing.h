// Path traces the window's view, with more paths each time while it rests, and saves the last.
#ifndef APP_WINDOW_PLAYER_TRACING_H
#define APP_WINDOW_PLAYER_TRACING_H
#include "app/window/player_state.h"

// Starts or stops, if the input asks. Call it before the game's step, which waits while it is on.
void app_player_switch_tracing(AppPlayer *player, AppInput *input);
// Draws the next picture, unless it has the last. It gives up as soon as the user wants anything.
// True once, when it has drawn the last. Any failure becomes a notice, and stops the tracing.
bool app_player_trace(AppPlayer *player);
// Presents the best picture so far, which is the painter's until there is another.
bool app_player_show_traced(AppPlayer *player, CoreError *error);
void app_player_forget_traced(AppPlayer *player); // For when the view has changed.
#endif
