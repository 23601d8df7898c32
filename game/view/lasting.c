#include "game/view/lasting.h"

#include "game/state/state.h"

// Only those of falling clumps do not, and each lies within its clump.
bool game_model_lasts(const Game *game, const CoreGrid *model) {
    const GameClumps *clumps = &game_current(game)->rubble.clumps;
    return (uintptr_t)model - (uintptr_t)clumps->at >= (size_t)clumps->count * sizeof *clumps->at;
}
