#include "game/liquids/stirring.h"

#include "core/base/list.h"

#include <stdlib.h>

bool game_add_stir(GameStirring *stirring, GameStir stir) {
    if (stir.due < stirring->quiet_until) stirring->quiet_until = stir.due;
    return CORE_APPEND(stirring->stirs, stir);
}

void game_forget_marks(GameStirring *stirring) {
    for (int mark = 0; mark < GAME_MARK_COUNT; mark++) game_cell_set_free(&stirring->marks[mark]);
}

void game_stirring_free(GameStirring *stirring) {
    game_forget_marks(stirring);
    free(stirring->stirs.at);
    *stirring = (GameStirring){0};
}
