// Several levels may be live at once. The fields of Game that belong to a level are those of the
// one at hand, and each of the others has them on a stage of its own meanwhile.
#ifndef GAME_STATE_STAGES_H
#define GAME_STATE_STAGES_H
#include "game/state/state.h"

struct GameStage {
    double reach; // See GamePaging.
    int awake_count;
    GameEffects effects;
    GameGround ground;
    SvoTree *tree;
    GameTerrain *terrain;
    GdlSpawnFinder *spawn_finder;
    GameProspect *prospect;
    GameMatterState matter;
    GameChanges changes;
    GameFlow *flow;
    GameMotion motion;
};

void game_swap_stage(Game *game, GameStage *stage); // With those fields, and nothing else.

static inline bool game_is_live(const Game *game, int level) {
    return level >= 0 && (level == game->level || game->levels[level].stage);
}
int game_next_live_level(const Game *game, int level); // Start from -1. Gives -1 past the last.
// That of the first player who is present, or else the one at hand.
int game_main_level(const Game *game);

// Takes a level in hand, unless it is not live, and gives the last. Not while a tree is running.
int game_turn_to(Game *game, int level);
int game_turn_to_player(Game *game, int number); // To its level, if it is present.
#endif
