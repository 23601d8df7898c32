// The server's side of a shared game: it plays the guests' input, and tells each what it can see.
//
//     engine_mirror_take_input(mirror, &error) && engine_game_tick(session, &error) &&
//         engine_mirror_publish(mirror, &error)
#ifndef ENGINE_REPLICA_MIRROR_H
#define ENGINE_REPLICA_MIRROR_H
#include "engine/replica/link.h"
#include "engine/session/session.h"

typedef struct EngineMirror EngineMirror;

// The session is of that scene. Destroy the mirror before closing either. NULL on failure.
EngineMirror *engine_mirror_create(EngineScene *scene, EngineGameSession *session, EngineLink link,
                                   CoreError *error);
void engine_mirror_destroy(EngineMirror *mirror); // Accepts NULL.

// For a player who is in the game, and whose guest has opened a new replica. It starts from
// nothing, even if the player was admitted already.
bool engine_mirror_admit(EngineMirror *mirror, int player, CoreError *error);
// Lets go of its buttons, and leaves the player in the game. Accepts one who was not admitted.
void engine_mirror_dismiss(EngineMirror *mirror, int player);
void engine_mirror_allow_editing(EngineMirror *mirror, int player,
                                 bool is_allowed); // At first, no.

// False if the message is malformed: drop that guest. Nothing else is harmed.
bool engine_mirror_receive(EngineMirror *mirror, int player, const uint8_t *bytes, size_t size,
                           CoreError *error);

// Call both for every tick, even after an outcome. They fail only as the game or its world does.
bool engine_mirror_take_input(EngineMirror *mirror, CoreError *error);
bool engine_mirror_publish(EngineMirror *mirror, CoreError *error);

// Call after engine_game_restart or engine_game_move, with the session's scene. If the scene's
// files have changed, it dismisses every guest and gives true: admit each again once it has opened
// a replica of the new files. Otherwise the guests follow by themselves.
bool engine_mirror_follow(EngineMirror *mirror, EngineScene *scene);
#endif
