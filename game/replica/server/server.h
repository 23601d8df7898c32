// The server's side of a shared game. See game/replica/forms/protocol.h.
#ifndef GAME_REPLICA_SERVER_SERVER_H
#define GAME_REPLICA_SERVER_SERVER_H
#include "game/replica/server/inbox.h"

typedef struct GameServer GameServer;

GameServer *game_server_create(GameLink link, GameInputSink sink); // NULL when out of memory.
void game_server_destroy(GameServer *server);                      // Accepts NULL.
// Serves this game from now on, which has the text of the last one if there are guests. The last is
// not touched. Clear the game's listener before destroying the server.
void game_server_attach(GameServer *server, Game *game);

bool game_server_admit(GameServer *server, int player); // Afresh. False when out of memory.
// Lets go of its controls in the game, which may be NULL, or not yet attached.
void game_server_dismiss(GameServer *server, int player, Game *game);
bool game_server_has_guest(const GameServer *server, int player);
// The guest is only told so: the sink must refuse its edits.
void game_server_set_editor(GameServer *server, int player, bool may_edit);

// From a guest that was admitted. False if it is malformed.
bool game_server_receive(GameServer *server, int player, CoreBytes message, CoreError *error);
void game_server_play_input(GameServer *server);                // Before each tick,
bool game_server_publish(GameServer *server, CoreError *error); // and after it.
#endif
