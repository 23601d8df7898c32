// A guest's input on the server. It waits in a short queue, so that a lost packet is made up for
// before it is needed, and one tick of it is played in each tick, however fast it comes.
#ifndef GAME_REPLICA_SERVER_INBOX_H
#define GAME_REPLICA_SERVER_INBOX_H
#include "game/replica/forms/inputs.h"
#include "game/replica/forms/protocol.h"

// Starts as {0}.
typedef struct {
    GameFrame frames[GAME_KEPT_INPUTS]; // Input n, from 0, is at n % GAME_KEPT_INPUTS.
    int64_t received, played;
    int64_t rests_at; // The guest makes no input after so many, for now.
    GameFrame last;   // The last that was played.
    bool is_flowing;  // Or else the queue is filling.
    int waited;       // Ticks since the last was played, or while filling since the first came.
    int least_spare, most_spare, watched; // The queue's length in the last so many ticks.
    int excess;                           // Inputs to be rid of.

    GameArchive orders; // Those that wait, from `orders_at`.
    size_t orders_at;
    int64_t orders_played, screen_orders_played;
    double order_debt; // In ticks.
    CoreBox refresh;   // What the guest has asked for, until its owner takes that.
} GameInbox;

// How input reaches the game. An event that fails is dropped. Gives the ticks for which later
// orders must wait, if it was much work.
typedef struct {
    void *context;
    double (*play)(void *context, const GameInputEvent *event);
} GameInputSink;

static inline bool game_inbox_is_at_rest(const GameInbox *inbox) {
    return inbox->played == inbox->rests_at;
}

void game_inbox_free(GameInbox *inbox);
// Each reads the rest of a message.
void game_inbox_read_frames(GameInbox *inbox, GameArchive *archive);
void game_inbox_read_order(GameInbox *inbox, GameArchive *archive);
void game_inbox_play(GameInbox *inbox, Game *game, int player, GameInputSink sink); // For one tick.
void game_release_controls(Game *game, int player, GameInputSink sink);
#endif
