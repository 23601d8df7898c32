// A game being played: all that a window or a command needs. For one thread, between frames.
#ifndef GAME_GAME_H
#define GAME_GAME_H
#include "game/input.h"
#include "game/save/save.h"
#include "game/screens/screens.h"
#include "game/state/company.h"
#include "game/view/view.h"

Game *game_create(const GameOptions *options, CoreError *error); // NULL on failure.
void game_destroy(Game *game);                                   // Accepts NULL.

// Reads `options->saved` and saves it again in today's form, with nothing played. A save of world
// format 1 needs that done under the text that it was made with. The host is not used.
bool game_migrate(const GameOptions *options, CoreBytes *saved, CoreError *error);

// A player who is away comes back, as it was. Otherwise a new one starts in the first player's
// level, with the inventory that the text gives. Fails if that player is present, or the game is
// stopped or too full.
bool game_add_player(Game *game, int player, CoreError *error);
// Likewise, but one who is present takes the name. That is printable UTF-8, or "" for no change.
bool game_join_as(Game *game, int player, const char *name, CoreError *error);
bool game_may_join(const Game *game, int player, const char *name,
                   CoreError *error); // By those two.
// Of one who is playing. It is kept whole, out of the world, and lets go of its controls.
bool game_send_away(Game *game, int player, CoreError *error);
// Forgets one who is playing or away, with what it carries. A game may have no players.
bool game_remove_player(Game *game, int player, CoreError *error);
// Whatever reads or edits "the level" between ticks now means that player's, or else the first's.
void game_watch(Game *game, int player);

// A control takes effect in the next tick, and other input at once. Fails past GAME_MAX_CONTROLS
// names, if there is no such player, or as an edit or the two functions above do.
bool game_send_input(Game *game, const GameInputEvent *event, CoreError *error);
// That, for a screen's input. What does not fit the screen changes nothing, and is no failure.
bool game_use_screen(Game *game, const GameInputEvent *event, CoreError *error);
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
