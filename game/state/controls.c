// The state of the buttons and axes.
#include "game/state/state.h"

GameControl game_control(const Game *game, const GdlString *name) {
    for (int i = 0; i < game->control_count; i++)
        if (game->controls[i].name == name) return game->controls[i];
    return (GameControl){0};
}

void game_end_input(Game *game) {
    int kept = 0;
    for (int i = 0; i < game->control_count; i++) {
        GameControl control = game->controls[i];
        control.was_pressed = false;
        if (control.is_held || control.axis != 0) game->controls[kept++] = control;
    }
    game->control_count = kept;
}
