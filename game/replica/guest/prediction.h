// Plays a tick of the guest's own player ahead of the server, with the server's code: its tree, its
// rules, the handlers that those set off, and its body. An action on anything else is taken to
// succeed, and does nothing, but for digging, building, sounds and particles.
#ifndef GAME_REPLICA_GUEST_PREDICTION_H
#define GAME_REPLICA_GUEST_PREDICTION_H
#include "game/replica/guest/echoes.h"
#include "game/replica/guest/ground.h"

typedef enum { GAME_NOT_PREDICTING, GAME_PREDICTING, GAME_PREDICTING_AGAIN } GamePredictionMode;

// Starts as {0}, and must not move.
typedef struct {
    Game *game;
    GamePlayer *player;
    GdlHostCall *calls; // The game's own.
    GamePredictionMode mode;
    int64_t input; // That is being played.
    GameGuesses guesses;
    GameEchoes echoes;
    GameObjects bystanders;
} GamePrediction;

// Takes over the game's actions, rules and listener. False when out of memory.
bool game_prediction_start(GamePrediction *prediction, Game *game);
void game_prediction_free(GamePrediction *prediction);
// With the player's controls and the game's clocks as they are. A tick that is played again makes
// no sound and no particle.
void game_predict(GamePrediction *prediction, GamePredictionMode mode, int64_t input);
#endif
