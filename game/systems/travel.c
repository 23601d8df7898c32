#include "game/systems/travel.h"

#include "game/state/stages.h"
#include "game/systems/arrival.h"
#include "game/systems/reset.h"
#include "game/systems/systems.h"

#include <stdlib.h>

static void discard_stage(Game *game, GameStage *stage) {
    if (!stage) return;
    game_swap_stage(game, stage);
    game_close_terrain(game);
    game_free_motion(game);
    game_swap_stage(game, stage);
    free(stage);
}

static void discard_stage_of(Game *game, int level) {
    discard_stage(game, game->levels[level].stage);
    game->levels[level].stage = NULL;
}

void game_close_levels(Game *game) {
    game_close_terrain(game);
    for (int level = 0; level < game->level_count; level++) discard_stage_of(game, level);
}

static bool close_level(Game *game, int number) {
    GameLevel *level = &game->levels[number];
    SvoEdits *edits = level->stage ? level->stage->ground.edits : game->ground.edits;
    CoreError error;
    if (edits && !svo_edits_hash(edits, &level->edit_hash, &error)) return game_fail(game, &error);
    if (level->stage)
        discard_stage_of(game, number);
    else
        game_close_terrain(game);
    return true;
}

static bool is_leaving(const GamePlayer *player) {
    return !player->is_away && (player->next_level >= 0 || player->has_lost);
}

static int destination_of(const GamePlayer *player) {
    return player->next_level >= 0 ? player->next_level : player->level;
}

typedef struct {
    GamePlayer *player;
    int level;
    bool is_first; // Nobody stays there.
} Move;

typedef struct {
    Move at[GAME_MAX_PLAYERS]; // In the players' order.
    int count;
} Moves;

static bool has_stayer(const Game *game, int level, const Moves *moves) {
    for (int i = 0, next = 0; i < game->everyone.count; i++) {
        const GamePlayer *player = game->everyone.at[i];
        const bool is_moved = next < moves->count && moves->at[next].player == player;
        next += is_moved;
        if (!player->is_away && player->level == level && (!is_moved || player->next_level < 0))
            return true;
    }
    return false;
}

static bool close_levels_of_nobody(Game *game, const Moves *moves) {
    for (int level = -1; (level = game_next_live_level(game, level)) >= 0;) {
        bool is_needed = has_stayer(game, level, moves);
        for (int i = 0; i < moves->count; i++) is_needed |= moves->at[i].level == level;
        if (!is_needed && !close_level(game, level)) return false;
    }
    return true;
}

bool game_close_empty_levels(Game *game, int wanted) {
    return close_levels_of_nobody(game, &(Moves){{{.level = wanted}}, 1});
}

static void forget_moment(Game *game) {
    game->motion.touching.count = 0;
    game->effects.particle_count = 0;
}

// In place of the one at hand, which is closed. Its last sounds come along.
static bool take_over(Game *game, int level) {
    GameStage *stage = game->levels[level].stage;
    if (stage) {
        game_swap_stage(game, stage);
        discard_stage_of(game, level);
    } else {
        if (!game_open_terrain(game, level)) return false;
        forget_moment(game);
        game->paging.reach = 0;
    }
    game->level = level;
    game_list_players(game);
    game_list_objects(game);
    return true;
}

static bool take_up_beside(Game *game, int level) {
    GameStage **stage = &game->levels[level].stage;
    if (!*stage) *stage = calloc(1, sizeof **stage);
    if (!game_has_memory(game, *stage != NULL)) return false;
    const int last = game_turn_to(game, level);
    if (game->terrain || game_open_terrain(game, level)) return true;
    game_turn_to(game, last);
    discard_stage_of(game, level);
    return false;
}

bool game_take_up_level(Game *game, int level) {
    if (level != game->level && !(game->terrain ? take_up_beside : take_over)(game, level))
        return false;
    if (!game->terrain && !game_open_terrain(game, level)) return false;
    game_share_memory(game);
    game_note_walls_near_players(game); // As the last tick of a saved game did.
    return true;
}

bool game_keep_live_levels(Game *game) {
    const int main_level = core_max(game_main_level(game), 0);
    game_list_players(game);
    game->roster.has_changed = true;
    if (!game_close_empty_levels(game, main_level)) return false;
    for (int i = 0; i < game->everyone.count; i++) {
        const GamePlayer *player = game->everyone.at[i];
        if (!player->is_away && !game_is_live(game, player->level) &&
            !game_take_up_level(game, player->level))
            return false;
    }
    if (!game_take_up_level(game, game->terrain ? game->level : main_level)) return false;
    game_settle(game);
    return true;
}

void game_admit_player(Game *game, GamePlayer *player) {
    player->level = game->level;
    game_list_players(game);
    game->roster.has_changed = true;
    GameObject *object = player->object;
    if (!object) return;
    game_place_at_start(game, object);
    object->level = game->level;
    game_bring_riders(game, object);
    game_send_engine_event(game, object, GDL_EVENT_ENTERED, gdl_none(),
                           gdl_string(game_current(game)->name));
}

void game_announce_level(Game *game) {
    GameLevel *level = game_current(game);
    forget_moment(game);
    game_send_engine_event(game, &level->self, GDL_EVENT_ENTERED, gdl_none(),
                           gdl_string(level->name));
}

bool game_is_level_deserted(const Game *game) {
    for (int i = 0; i < game->players.count; i++)
        if (!is_leaving(game->players.at[i])) return false;
    return game->players.count > 0;
}

// Those of the moves that end where the first does.
static bool arrive(Game *game, Move *moves, int count) {
    const int level = moves->level;
    if (!game_take_up_level(game, level)) return false;
    if (moves->is_first && game_current(game)->awaits_reset && !game_reset_level(game))
        return false;
    if (moves->is_first) game_announce_level(game);
    // None is in the way of another until it has arrived.
    for (int i = 0; i < count; i++)
        if (moves[i].level == level && moves[i].player->object)
            moves[i].player->object->level = GAME_AWAY;
    for (int i = 0; i < count; i++) {
        if (moves[i].level != level) continue;
        if (moves[i].player->has_lost) game_renew_player(game, moves[i].player);
        game_admit_player(game, moves[i].player);
        moves[i].level = -1;
    }
    game_note_walls_near_players(game);
    game_settle(game);
    game_review_population(game, moves->is_first ? GAME_REVIEW_ALL : GAME_REVIEW_NEAR);
    return !game->machine.is_stopped;
}

void game_move_players(Game *game, GamePlayer *const *players, int count) {
    if (count == 0) return;
    Moves moves = {.count = count};
    for (int i = 0; i < count; i++)
        moves.at[i] = (Move){players[i], .level = destination_of(players[i])};
    for (int i = 0; i < count; i++)
        moves.at[i].is_first = !has_stayer(game, moves.at[i].level, &moves);
    if (!close_levels_of_nobody(game, &moves)) return;
    for (int i = 0; i < count; i++) players[i]->next_level = -1;
    for (int i = 0; i < count; i++)
        if (moves.at[i].level >= 0 && !arrive(game, &moves.at[i], count - i)) return;
}

void game_travel(Game *game) {
    GamePlayer *leaving[GAME_MAX_PLAYERS];
    int count = 0;
    for (int i = 0; i < game->everyone.count; i++) {
        GamePlayer *player = game->everyone.at[i];
        // All who are in a level that is reset enter it anew.
        if (!player->is_away && player->next_level < 0 && game->levels[player->level].awaits_reset)
            player->next_level = player->level;
        if (is_leaving(player)) leaving[count++] = player;
    }
    game_move_players(game, leaving, count);
}
