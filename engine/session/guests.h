// A server's guests, whom it knows by their identities. See game_set_identity.
// All three work after an outcome, and fail if the game is stopped.
#ifndef ENGINE_SESSION_GUESTS_H
#define ENGINE_SESSION_GUESTS_H
#include "engine/session/session.h"

// The player with this identity comes back, or else a new one joins. With `may_adopt`, a world's
// first guest gets the player that it was played alone with, if that is away.
// Fails, with a message for the guest, if that player is present, the world has no room for
// another, or the name is another player's, in any letter case.
bool engine_game_admit(EngineGameSession *session, const char *identity, const char *name,
                       bool may_adopt, int *player, CoreError *error);
bool engine_game_dismiss(EngineGameSession *session, int player, CoreError *error); // It goes away.
// Gives player 0 a name, and an identity to come back by as a guest. Either may be "" for no
// change.
bool engine_game_name_host(EngineGameSession *session, const char *identity, const char *name,
                           CoreError *error);
#endif
