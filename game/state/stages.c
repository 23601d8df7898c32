#include "game/state/stages.h"

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        __typeof__(a) spare = (a);                                                                 \
        (a) = (b);                                                                                 \
        (b) = spare;                                                                               \
    } while (false)

void game_swap_stage(Game *game, GameStage *stage) {
    stage->awake_count = game->roster.awake.count;
    SWAP(game->paging.reach, stage->reach);
    SWAP(game->effects, stage->effects);
    SWAP(game->effects.models, stage->effects.models); // All levels share them.
    SWAP(game->ground, stage->ground);
    SWAP(game->matter, stage->matter);
    SWAP(game->changes, stage->changes);
    SWAP(game->motion, stage->motion);
    SWAP(game->tree, stage->tree);
    SWAP(game->terrain, stage->terrain);
    SWAP(game->spawn_finder, stage->spawn_finder);
    SWAP(game->prospect, stage->prospect);
    SWAP(game->flow, stage->flow);
}

int game_next_live_level(const Game *game, int level) {
    while (++level < game->level_count)
        if (game_is_live(game, level)) return level;
    return -1;
}

bool game_uses_edits(const Game *game, const SvoEdits *edits) {
    for (int i = 0; edits && i < game->level_count; i++)
        if (game->levels[i].stage && game->levels[i].stage->ground.edits == edits) return true;
    return edits && game->ground.edits == edits;
}

int game_main_level(const Game *game) {
    for (int i = 0; i < game->everyone.count; i++) {
        const GamePlayer *player = game->everyone.at[i];
        if (!player->is_away && player->level >= 0) return player->level;
    }
    return game->level;
}

int game_turn_to(Game *game, int level) {
    const int last = game->level;
    if (level == last || last < 0 || !game_is_live(game, level)) return last;
    GameStage *stage = game->levels[level].stage;
    game_swap_stage(game, stage);
    game->levels[level].stage = NULL;
    game->levels[last].stage = stage;
    game->level = level;
    game_list_players(game);
    game_list_objects(game);
    return last;
}

int game_turn_to_player(Game *game, int number) {
    const GamePlayer *player = game_find_player(game, number);
    return game_turn_to(game, player ? player->level : game->level);
}
