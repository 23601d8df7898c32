// The state of the buttons and axes.
#include "game/state/state.h"

GameControl game_control(const GamePlayer *player, const GdlString *name) {
    for (int i = 0; i < player->control_count; i++)
        if (player->controls[i].name == name) return player->controls[i];
    return (GameControl){0};
}

static void end_input(GamePlayer *player) {
    int kept = 0;
    for (int i = 0; i < player->control_count; i++) {
        GameControl control = player->controls[i];
        control.was_pressed = false;
        if (control.is_held || control.axis != 0) player->controls[kept++] = control;
    }
    player->control_count = kept;
}

void game_end_input(Game *game) {
    for (int i = 0; i < game->players.count; i++) end_input(game->players.at[i]);
}
