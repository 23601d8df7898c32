// A guest's own input, kept until the server has played it.
#ifndef GAME_REPLICA_GUEST_OUTBOX_H
#define GAME_REPLICA_GUEST_OUTBOX_H
#include "game/replica/forms/inputs.h"
#include "game/replica/forms/protocol.h"

// Starts as {0} but for its link and its archive's game.
typedef struct {
    GameLink link;
    GameArchive archive;
    GameFrame frames[GAME_KEPT_INPUTS]; // Input n, from 0, is at n % GAME_KEPT_INPUTS.
    int64_t made, received, played;     // The last two by the server, as far as is known.
    int64_t orders, screen_orders, orders_sent, orders_played;
    GameArchive
        waiting; // The messages of the orders that are yet to be sent, from `waiting_at` on.
    size_t waiting_at;
    int packets;
} GameOutbox;

void game_outbox_free(GameOutbox *outbox);
static inline bool game_outbox_is_full(const GameOutbox *outbox) {
    return outbox->made - outbox->played == GAME_KEPT_INPUTS;
}
void game_outbox_add_frame(GameOutbox *outbox, const GamePlayer *player); // It is not full.
// Gives the player the controls of an input that is kept, as the server will see them.
void game_outbox_load_frame(const GameOutbox *outbox, int64_t input, GamePlayer *player);
// `is_resting` tells the server not to wait for more, nor to make up for their lack.
void game_outbox_send_frames(GameOutbox *outbox, GameReceipt receipt, bool is_resting);
bool game_outbox_add_order(GameOutbox *outbox, GameOrder *order); // False while a vast number wait.
void game_outbox_send_orders(GameOutbox *outbox); // Once a tick: a few, as the server plays them.
#endif
