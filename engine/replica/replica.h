// A guest's side of a shared game: an ordinary session, whose game follows the server's.
#ifndef ENGINE_REPLICA_REPLICA_H
#define ENGINE_REPLICA_REPLICA_H
#include "engine/replica/link.h"
#include "engine/session/session.h"

typedef struct EngineReplica EngineReplica;

// The scene has the server's files and seed, no world, and the use ENGINE_PLAY_UNSAVED. It must
// outlive the replica. NULL on failure.
EngineReplica *engine_replica_open(EngineScene *scene, const EngineGameOptions *options,
                                   EngineLink link, CoreError *error);
void engine_replica_close(EngineReplica *replica); // With its session. Accepts NULL.

// The guest's own player is always number 0 in it. engine_game_send passes input on to the server.
// engine_game_tick takes in what has come, predicts a tick and sends; it goes on after an outcome,
// and fails if the server's messages are malformed. It cannot be restarted, reloaded or saved.
EngineGameSession *engine_replica_session(const EngineReplica *replica);

// Keeps the message for the next tick or update. False if far too many are waiting.
bool engine_replica_receive(EngineReplica *replica, const uint8_t *bytes, size_t size,
                            CoreError *error);
// In place of a tick, until it is ready: takes in what has come, and answers. It may change level.
bool engine_replica_update(EngineReplica *replica, CoreError *error);
// Has it had the player, and the edits near by? Once true, it stays so.
bool engine_replica_is_ready(const EngineReplica *replica);
// Has the server played all its input, and has it the answer, with the cells within reach?
bool engine_replica_is_settled(const EngineReplica *replica);
// That, and nothing further off is on its way either.
bool engine_replica_has_all_edits(const EngineReplica *replica);
// Ticks of input that the server is not known to have played. A correction predicts them all again.
int engine_replica_lead(const EngineReplica *replica);

// The server's number for a player of the replica, and also the other way round.
int engine_replica_swap_player(const EngineReplica *replica, int player);
bool engine_replica_may_edit(const EngineReplica *replica);

// How well the player's movement has been predicted.
typedef struct {
    int64_t replays;         // Times that the server's state differed,
    int64_t corrections;     // and that this moved the player.
    double worst_correction; // In cells.
} EngineReplicaCounts;

EngineReplicaCounts engine_replica_counts(const EngineReplica *replica);
#endif
