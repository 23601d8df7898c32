// Players go from level to level, and each level is live for as long as one is in it. With nobody
// present, the last stays live. On failure, these stop the game.
#ifndef GAME_SYSTEMS_TRAVEL_H
#define GAME_SYSTEMS_TRAVEL_H
#include "game/state/state.h"

// Makes a level live, if it is not, and takes it in hand. Close the empty ones first.
bool game_take_up_level(Game *game, int level);
// All but `wanted`, which may be -1. If the one at hand is among them, take up another next.
bool game_close_empty_levels(Game *game, int wanted);
// Does both for wherever the players now are. It sends no event, and spawns nothing.
bool game_keep_live_levels(Game *game);
void game_close_levels(Game *game);

void game_admit_player(Game *game, GamePlayer *player); // To the start of the level at hand.
void game_announce_level(Game *game);                   // Sends it "Entered".
bool game_is_level_deserted(const Game *game); // Will game_travel take all from the one at hand?
// Takes the players to their `next_level`, and starts those over who have lost.
void game_travel(Game *game);
void game_move_players(Game *game, GamePlayer *const *players, int count); // Those, in order.
#endif
