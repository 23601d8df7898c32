// All that a guest is told of its own player, and of the level as a whole: its state.
#ifndef GAME_REPLICA_FORMS_OWN_H
#define GAME_REPLICA_FORMS_OWN_H
#include "game/replica/forms/protocol.h"

// A state is these parts, each with its size. Those after the second change seldom.
typedef enum {
    GAME_PART_LEVEL,     // The clock, the outcome and the level's attributes.
    GAME_PART_PREDICTED, // The player's body, attributes, trees and items: what its own rules
                         // change.
    GAME_PART_HUD,
    GAME_PART_LAYOUTS,
    GAME_PART_SCREEN,
    GAME_PART_COUNT,
} GameStatePart;

enum { GAME_LEAST_SIGHT = 128 };

// A guest is told of the objects that are this near.
static inline double game_guest_sight(const Game *game) {
    return fmax(game->paging.reach, GAME_LEAST_SIGHT);
}

// The player is in the level at hand.
void game_write_state(GameArchive *archive, GamePlayer *player);
void game_write_predicted(GameArchive *archive, GamePlayer *player); // That part alone.

void game_split_state(GameArchive *archive, CoreBytes parts[GAME_PART_COUNT]);
// These are for a replica's player. The first gives the server's tick and the level's, and leaves
// the game's own alone.
void game_read_level_part(GameArchive *archive, GamePlayer *player, int64_t *tick,
                          int64_t *level_ticks);
void game_read_predicted(GameArchive *archive, GamePlayer *player);
void game_read_display_part(GameArchive *archive, GamePlayer *player, GameStatePart part);

// In a replica: a new object with its kind's attributes, in no level. Sort the objects afterwards.
// For a player's body, `player` is that one, and has none. NULL when out of memory.
GameObject *game_make_replica_object(Game *game, const GameKind *kind, uint32_t number,
                                     GamePlayer *player);
// In a replica: with all that it carries, and its player if that is another's. Settle afterwards.
void game_drop_replica_object(Game *game, GameObject *object);
#endif
