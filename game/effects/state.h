// What a game keeps of its particles and sounds.
#ifndef GAME_EFFECTS_STATE_H
#define GAME_EFFECTS_STATE_H
#include "game/effects/sounds.h"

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
    uint64_t draws;             // Of chance, in this tick.
    GameParticleModel **models; // By colour, in the game's arena. NULL until one is drawn.
} GameEffects;
#endif
