// A guest's side of a shared game. See game/replica/forms/protocol.h.
#ifndef GAME_REPLICA_GUEST_GUEST_H
#define GAME_REPLICA_GUEST_GUEST_H
#include "game/replica/guest/self.h"

typedef struct GameGuest GameGuest;

// The game was created with `is_replica`, and from now on only these may tick it. NULL when out of
// memory. Destroy the guest first, and then only the game.
GameGuest *game_guest_create(Game *game, GameLink link);
void game_guest_destroy(GameGuest *guest); // Accepts NULL.

bool game_guest_receive(GameGuest *guest, CoreBytes message, CoreError *error);
// One that game_is_order. Fails if a vast number wait.
bool game_guest_send(GameGuest *guest, const GameInputEvent *event, CoreError *error);
// Takes in what has come, and answers. With `has_input`, the player's controls are one more tick's.
// A malformed message stops the game.
bool game_guest_tick(GameGuest *guest, bool has_input, CoreError *error);

typedef struct {
    bool is_ready, is_settled, has_all_edits, may_edit;
    int player; // The server's number for it.
    int lead;   // Ticks of input that the server is not known to have played.
    GamePredictionCounts counts;
} GameGuestStatus;

GameGuestStatus game_guest_status(const GameGuest *guest);
#endif
