// Particles and sounds. No script or body depends on either.
#ifndef GAME_EFFECTS_EFFECTS_H
#define GAME_EFFECTS_EFFECTS_H
#include "game/state/state.h"

#define GAME_PITCH_SPREAD 0.16 // Of the sounds that the engine makes, so that no two are alike.

enum { GAME_MAX_SPRAY = 128, GAME_MAX_PARTICLE_SPEED = 256 };

// automatic.c: the effects that no script asks for.
void game_begin_effects(Game *game);                       // Before a tick.
void game_advance_effects(Game *game);                     // A phase of the tick.
void game_show_hurt(Game *game, const GameObject *victim); // Before its flash is set.
void game_show_blast(Game *game, CoreVec3 centre, double radius);
void game_sound_outcome(Game *game); // After a tick.

// sounds.c
void game_make_sound(Game *game, GameSound sound);

// particles.c

typedef struct {
    GameParticleKind kind;
    CoreVec3 position;
    uint32_t color;
    int count;
    double speed;  // The greatest.
    double spread; // How far from the position they may start.
    double scale;  // Of their usual size.
} GameSpray;

typedef enum { GAME_EFFECT_SOUND, GAME_EFFECT_SPRAY, GAME_EFFECT_TRACER } GameEffectKind;

struct GameEffect {
    GameEffectKind kind;
    GameSound sound;
    GameSpray spray; // A tracer has its start and its colour here.
    CoreVec3 end;    // Of a tracer.
};

// Asks the game's listener. The effect is not even built if there is none.
#define GAME_ALLOWS_EFFECT(game, ...)                                                              \
    (!(game)->options.listener.allows ||                                                           \
     (game)->options.listener.allows((game)->options.listener.context,                             \
                                     &(GameEffect){__VA_ARGS__}))

// Where an effect at this point is seen and heard from: the eye of the nearest player.
CoreVec3 game_onlooker(const Game *game, CoreVec3 point);
double game_effect_chance(Game *game, double low, double high);
void game_spray(Game *game, GameSpray spray);
void game_add_tracer(Game *game, CoreVec3 from, CoreVec3 to, uint32_t color);
void game_move_particles(Game *game);

// drawing.c. The viewer may be NULL. False when out of memory.
bool game_draw_particles(Game *game, const GameObject *viewer, double blend, bool is_first_person);
#endif
