// The list of players.
#include "core/base/text.h"
#include "game/state/state.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

GamePlayer *game_known_player(const Game *game, int number) {
    // No player's place is past its number.
    for (int i = core_min(number, game->everyone.count - 1); i >= 0; i--)
        if (game->everyone.at[i]->number == number) return game->everyone.at[i];
    return NULL;
}

GamePlayer *game_find_player(const Game *game, int number) {
    GamePlayer *player = game_known_player(game, number);
    return player && !player->is_away ? player : NULL;
}

GamePlayer *game_first_player(const Game *game) {
    return game->players.count ? game->players.at[0] : NULL;
}

GamePlayer *game_player_of_object(const Game *game, uint32_t object_number) {
    for (int i = 0; i < game->everyone.count; i++)
        if (game->everyone.at[i]->object_number == object_number) return game->everyone.at[i];
    return NULL;
}

GameObject *game_player_object(const Game *game, int number) {
    const GamePlayer *player = game_find_player(game, number);
    return player ? player->object : NULL;
}

GameObject *game_nearest_player(const Game *game, CoreVec3 point) {
    if (game->players.count == 1) return game->players.at[0]->object;
    return game_nearest_other_player(game, point, NULL);
}

GameObject *game_nearest_other_player(const Game *game, CoreVec3 point, const GameObject *except) {
    GameObject *nearest = NULL;
    double least = 0;
    for (int i = 0; i < game->players.count; i++) {
        GameObject *object = game->players.at[i]->object;
        if (!object || object == except) continue;
        CoreVec3 gap = core_vec3_subtract(object->position, point);
        if (nearest && !(core_vec3_dot(gap, gap) < least)) continue;
        nearest = object;
        least = core_vec3_dot(gap, gap);
    }
    return nearest;
}

bool game_is_single_player(const Game *game) {
    return game->everyone.count == 1 && game->everyone.at[0]->number == 0;
}

void game_list_players(Game *game) {
    game->players.count = 0;
    for (int i = 0; i < game->everyone.count; i++) {
        GamePlayer *player = game->everyone.at[i];
        if (!player->is_away && player->level == game->level)
            game->players.at[game->players.count++] = player;
    }
    game->registers.are_bodies_fresh = false;
    game_list_foci(game);
}

static void write_default_name(int number, char name[GAME_MAX_PLAYER_NAME_BYTES + 1]) {
    (void)snprintf(name, GAME_MAX_PLAYER_NAME_BYTES + 1, "Player %d", number + 1);
}

void game_name_player(GamePlayer *player, const char *name) {
    if (name[0])
        (void)snprintf(player->name, sizeof player->name, "%s", name);
    else
        write_default_name(player->number, player->name);
}

bool game_has_own_name(const GamePlayer *player) {
    char name[GAME_MAX_PLAYER_NAME_BYTES + 1];
    write_default_name(player->number, name);
    return strcmp(name, player->name) != 0;
}

GamePlayer *game_list_player(Game *game, int number) {
    assert(number >= 0 && number < GAME_MAX_PLAYERS && !game_known_player(game, number));
    GamePlayers *players = &game->everyone;
    GamePlayer *player = calloc(1, sizeof *player);
    if (!game_has_memory(game, player != NULL)) return NULL;
    player->number = number;
    player->level = game->level;
    player->next_level = -1;
    game_name_player(player, "");
    int place = players->count++;
    for (; place > 0 && players->at[place - 1]->number > number; place--)
        players->at[place] = players->at[place - 1];
    players->at[place] = player;
    game_list_players(game);
    return player;
}

void game_unlist_player(Game *game, GamePlayer *player) {
    GamePlayers *players = &game->everyone;
    int kept = 0;
    for (int i = 0; i < players->count; i++)
        if (players->at[i] != player) players->at[kept++] = players->at[i];
    assert(kept == players->count - 1);
    players->count = kept;
    game_list_players(game);
    if (kept == 1) players->at[0]->errand_count = 0; // Alone, it is always the one concerned.
    free(player->unseen_slots.at);
    free(player->display);
    game_clear_screens(&player->screens);
    free(player);
}

void game_free_players(Game *game) {
    while (game->everyone.count) game_unlist_player(game, game->everyone.at[0]);
}

void game_release_player(GamePlayer *player) { player->control_count = 0; }

void game_clear_player(GamePlayer *player) {
    player->has_lost = false;
    player->exile = (GameExile){0};
    player->hud_count = player->prompt_count = player->errand_count = 0;
    player->unseen_slots.count = 0;
    player->hit_marker_end = 0;
    free(player->display);
    player->display = NULL;
    game_clear_screens(&player->screens);
}

void game_decide(Game *game, GameOutcome outcome, GamePlayer *player) {
    if (outcome == GAME_LOST && player && game->everyone.count > 1)
        player->has_lost = true;
    else if (game->outcome == GAME_UNDECIDED)
        game->outcome = outcome;
}

bool game_is_short_text(const char *text, size_t most_bytes) {
    const size_t length = strlen(text);
    if (length > most_bytes || core_text_valid_length((const uint8_t *)text, length) != length)
        return false;
    while (*text)
        if (core_text_is_control(core_text_next(&text))) return false;
    return true;
}
