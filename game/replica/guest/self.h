// The guest's own player: the server's states of it, and the ticks that are predicted beyond them.
// When a state differs from what was predicted for its tick, it is taken, and all input since is
// played again. What that moves is shown moving there gradually.
#ifndef GAME_REPLICA_GUEST_SELF_H
#define GAME_REPLICA_GUEST_SELF_H
#include "game/replica/forms/own.h"
#include "game/replica/guest/outbox.h"
#include "game/replica/guest/prediction.h"

typedef struct {
    GameStateHead head; // Its number is 0 if there is none.
    GameArchive bytes;
} GameKeptState;

typedef struct {
    int64_t replays, corrections; // Those that moved the body.
    double worst_correction;      // In cells.
} GamePredictionCounts;

// Starts as {0} but for its prediction and outbox, and must not move.
typedef struct {
    GamePrediction prediction;
    GameOutbox outbox;
    GameKeptState states[GAME_KEPT_STATES]; // State n is at n % GAME_KEPT_STATES.
    GameStateHead latest;
    int64_t taken;                   // The number of the last state that was put into the game.
    bool must_take;                  // Whatever was predicted.
    uint64_t shown[GAME_PART_COUNT]; // Hashes of the parts that are only shown.
    // For each input that is kept: the tick after it, and a hash of what that left.
    struct {
        int64_t tick;
        uint64_t hash;
    } forecasts[GAME_KEPT_INPUTS];
    // Between ticks the game's clocks are those of the server's news, and predictions are ahead.
    int64_t next_tick, level_start;
    CoreVec3 position, error; // The object is shown at their sum.
    GameArchive scratch;
    GamePredictionCounts counts;
} GameSelf;

void game_self_free(GameSelf *self);
// A state's head and delta. One that is in a batch goes with the cells as they are now.
void game_self_read_state(GameSelf *self, GameArchive *archive);

// A tick starts with the first of these and ends with the last. `archive` gets any fault.
void game_self_begin(GameSelf *self);
void game_self_reconcile(GameSelf *self, GameArchive *archive, int64_t streamed);
void game_self_play(GameSelf *self); // The next input, unless too many wait.
void game_self_end(GameSelf *self);
#endif
