// Who is in a game. Players go by their numbers.
#ifndef GAME_STATE_COMPANY_H
#define GAME_STATE_COMPANY_H
#include "game/state/options.h"

bool game_is_playing(const Game *game, int player); // Present, in any level.
bool game_is_away(const Game *game, int player);
int game_player_count(const Game *game);                    // Of those who are playing.
int game_player_at(const Game *game, int index);            // Its number. They are in rising order.
const char *game_player_name(const Game *game, int player); // NULL if there is no such player.
const GdlLevel *game_player_level(const Game *game, int player); // Likewise, or if it is in none.
bool game_is_guest(const Game *game, int player); // It has been given a name, and is not player 0.
bool game_stands_still(const Game *game); // All its players are away, so a tick does nothing.
#endif
