#include "game/state/company.h"

#include "game/state/state.h"

int game_player_count(const Game *game) {
    int count = 0;
    for (int i = 0; i < game->everyone.count; i++) count += !game->everyone.at[i]->is_away;
    return count;
}

int game_player_at(const Game *game, int index) {
    for (int i = 0; i < game->everyone.count; i++)
        if (!game->everyone.at[i]->is_away && index-- == 0) return game->everyone.at[i]->number;
    return GAME_NO_PLAYER;
}

bool game_is_away(const Game *game, int player) {
    const GamePlayer *known = game_known_player(game, player);
    return known && known->is_away;
}

bool game_is_guest(const Game *game, int player) {
    const GamePlayer *known = game_known_player(game, player);
    return player > 0 && known && game_has_own_name(known);
}

bool game_stands_still(const Game *game) {
    return game->everyone.count > 0 && game_player_at(game, 0) == GAME_NO_PLAYER;
}

const char *game_player_name(const Game *game, int player) {
    const GamePlayer *known = game_known_player(game, player);
    return known ? known->name : NULL;
}

const GdlLevel *game_player_level(const Game *game, int player) {
    const GamePlayer *known = game_known_player(game, player);
    return known && known->level >= 0 ? game->levels[known->level].definition : NULL;
}

bool game_is_playing(const Game *game, int player) {
    return game_find_player(game, player) != NULL;
}
