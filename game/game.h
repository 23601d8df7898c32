// A game being played: all that a window or a command needs. For one thread, between frames.
#ifndef GAME_GAME_H
#define GAME_GAME_H
#include "game/input.h"
#include "game/save/save.h"
#include "game/view/view.h"

Game *game_create(const GameOptions *options, CoreError *error); // NULL on failure.
void game_destroy(Game *game);                                   // Accepts NULL.

// Reads `options->saved` and saves it again in today's form, with nothing played. A save of world
// format 1 needs that done under the text that it was made with. The host is not used.
bool game_migrate(const GameOptions *options, CoreBytes *saved, CoreError *error);

// The players are all in one level. A new one starts where the level does, with the inventory that
// the text gives. Fails if the number is taken, or the game is stopped or too full.
bool game_add_player(Game *game, int player, CoreError *error);
// Of one who is playing. What it carries goes with it. A game may have no players.
bool game_remove_player(Game *game, int player, CoreError *error);
bool game_is_playing(const Game *game, int player);
int game_player_count(const Game *game);
int game_player_at(const Game *game, int index); // Its number. They are in rising order.

// A control takes effect in the next tick, and other input at once. Fails past GAME_MAX_CONTROLS
// names, if there is no such player, or as an edit or the two functions above do.
bool game_send_input(Game *game, const GameInputEvent *event, CoreError *error);
bool game_input_is_news(const Game *game, const GameInputEvent *event); // Would it change anything?
// Held buttons and axes are saved with the game. This gives an event that lets go of one of them.
bool game_input_to_release(const Game *game, int player, GameInputEvent *event);
// Does nothing once there is an outcome. Fails if a script runs away (the error has its source
// line), or if memory or the world fails. The game then stays stopped, but can be drawn and saved.
bool game_tick(Game *game, CoreError *error);
bool game_check(const Game *game, CoreError *error); // False if it is stopped, as a new one may be.

// Looking at objects.

typedef struct {
    GameId id;
    const char *kind;
    CoreVec3 position;
    double yaw, pitch; // Degrees, as in core_vec3_from_angles.
    bool is_awake;
} GameObjectInfo;

GameId game_player(const Game *game, int player); // {0} unless game_has_player.
bool game_object_info(const Game *game, GameId id, GameObjectInfo *info); // False if it is gone.
#endif
