// How far a player can reach to use something.
#ifndef GAME_STATE_ARM_H
#define GAME_STATE_ARM_H
#include "game/state/state.h"

enum { GAME_DEFAULT_REACH = 4 };

static inline double game_arm_length(const Game *game, const GameObject *player) {
    return game_number_attribute(game, player, GAME_WORD_REACH, GAME_DEFAULT_REACH);
}
#endif
