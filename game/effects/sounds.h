// The sounds that a game makes. It only lists them: nothing in it depends on whether they are
// heard.
#ifndef GAME_EFFECTS_SOUNDS_H
#define GAME_EFFECTS_SOUNDS_H
#include "game/game.h"

enum { GAME_MAX_SOUNDS = 16 }; // In a tick. Of more, the loudest are kept.

typedef struct {
    int number;               // See gdl_find_sound.
    const GdlSoundFile *file; // NULL if it is built in.
    CoreVec3 position;
    GameId source; // The object that it moves with, or {0}.
    bool is_everywhere;
    double pitch;  // From 1/4 to 4.
    double volume; // From 0 to 4. Past 1, it is no louder close by, but carries further.
} GameSound;

typedef struct {
    const GameSound *at;
    int count;
} GameSounds;

GameSounds game_sounds(const Game *game);                    // Those that began in the last tick.
double game_loudness(const GameSound *sound, CoreVec3 ears); // From 0 to 1.
#endif
