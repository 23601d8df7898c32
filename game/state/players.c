// The list of players.
#include "game/state/state.h"

#include <assert.h>
#include <stdlib.h>

GamePlayer *game_find_player(const Game *game, int number) {
    for (int i = 0; i < game->players.count; i++)
        if (game->players.at[i]->number == number) return game->players.at[i];
    return NULL;
}

GamePlayer *game_first_player(const Game *game) {
    return game->players.count ? game->players.at[0] : NULL;
}

GamePlayer *game_player_of_object(const Game *game, uint32_t object_number) {
    for (int i = 0; i < game->players.count; i++)
        if (game->players.at[i]->object_number == object_number) return game->players.at[i];
    return NULL;
}

GameObject *game_player_object(const Game *game, int number) {
    const GamePlayer *player = game_find_player(game, number);
    return player ? player->object : NULL;
}

GameObject *game_nearest_player(const Game *game, CoreVec3 point) {
    if (game->players.count == 1) return game->players.at[0]->object;
    GameObject *nearest = NULL;
    double least = 0;
    for (int i = 0; i < game->players.count; i++) {
        GameObject *object = game->players.at[i]->object;
        if (!object) continue;
        CoreVec3 gap = core_vec3_subtract(object->position, point);
        if (nearest && !(core_vec3_dot(gap, gap) < least)) continue;
        nearest = object;
        least = core_vec3_dot(gap, gap);
    }
    return nearest;
}

bool game_is_single_player(const Game *game) {
    return game->players.count == 1 && game->players.at[0]->number == 0;
}

GamePlayer *game_list_player(Game *game, int number) {
    assert(number >= 0 && number < GAME_MAX_PLAYERS && !game_find_player(game, number));
    GamePlayers *players = &game->players;
    GamePlayer *player = calloc(1, sizeof *player);
    if (!game_has_memory(game, player != NULL)) return NULL;
    player->number = number;
    int place = players->count++;
    for (; place > 0 && players->at[place - 1]->number > number; place--)
        players->at[place] = players->at[place - 1];
    return players->at[place] = player;
}

void game_unlist_player(Game *game, GamePlayer *player) {
    GamePlayers *players = &game->players;
    int kept = 0;
    for (int i = 0; i < players->count; i++)
        if (players->at[i] != player) players->at[kept++] = players->at[i];
    assert(kept == players->count - 1);
    players->count = kept;
    if (kept == 1) players->at[0]->errand_count = 0; // Alone, it is always the one concerned.
    free(player->unseen_slots.at);
    free(player->display);
    free(player);
}

void game_free_players(Game *game) {
    while (game->players.count) game_unlist_player(game, game->players.at[0]);
}
