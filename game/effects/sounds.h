// The sounds that a game makes. It only lists them: nothing in it depends on whether they are
// heard.
#ifndef GAME_EFFECTS_SOUNDS_H
#define GAME_EFFECTS_SOUNDS_H
#include "game/state/effects.h"

typedef struct {
    const GameSound *at;
    int count;
} GameSounds;

GameSounds game_sounds(const Game *game);                    // Those that began in the last tick.
double game_loudness(const GameSound *sound, CoreVec3 ears); // From 0 to 1.
#endif
