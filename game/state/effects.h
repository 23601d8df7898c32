// What a game keeps of its particles and sounds.
#ifndef GAME_STATE_EFFECTS_H
#define GAME_STATE_EFFECTS_H
#include "game/state/facts.h"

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

enum { GAME_MAX_PARTICLES = 768 }; // Each is an instance to draw.

// The numbers are saved.
typedef enum { GAME_CHIP, GAME_PUFF, GAME_SPARK, GAME_FLAME, GAME_TRACER } GameParticleKind;

typedef struct {
    GameParticleKind kind;
    CoreVec3 position, last_position, velocity;
    double size;
    uint32_t color;
    int32_t age, life; // In ticks.
    int32_t spin;      // Sets how it is turned.
} GameParticle;

typedef struct GameParticleModel GameParticleModel;

typedef struct {
    GameParticle particles[GAME_MAX_PARTICLES]; // These alone are saved.
    int particle_count;
    GameSound sounds[GAME_MAX_SOUNDS];
    int sound_count;
    bool has_begun;             // The next tick's sounds have, with those of a screen's input.
    uint64_t draws;             // Of chance, in this tick.
    GameParticleModel **models; // By colour, in the game's arena. NULL until one is drawn.
} GameEffects;
#endif
