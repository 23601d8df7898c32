// What one cell becomes next. Only the cells within two of it decide that.
#ifndef GAME_LIQUIDS_RULE_H
#define GAME_LIQUIDS_RULE_H
#include "game/liquids/basin.h"
#include "game/liquids/stirring.h"

// In this order, the first that applies.
typedef enum {
    GAME_REACTS, // It is a liquid, and touches one that it "Meets".
    GAME_FILLS,  // An edit has opened it, beside or under a body of liquid: it becomes a source.
    GAME_FLOWS,  // Its level follows from the liquid above and beside it.
    GAME_STAYS,
} GameFlowKind;

typedef struct {
    GameFlowKind kind;
    GameFluid fluid;
    CoreMaterialId product; // Of a reaction.
} GameFlowMove;

// With no impetus nothing reacts, and air stays dry unless it fills. `marks` is NULL for none.
GameFlowMove game_next_move(GameBasin *basin, const GameCellSet *marks, GameBasinSpot spot,
                            bool has_impetus);
#endif
