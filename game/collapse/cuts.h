// Decides what a cut brings down. docs/physics.md has the rule.
#ifndef GAME_COLLAPSE_CUTS_H
#define GAME_COLLAPSE_CUTS_H
#include "game/collapse/islands.h"

typedef struct {
    GameTerrain *terrain;
    GameSupport *support;
    GameIslands *islands;
} GameCutSite;

// Starts as {0}.
typedef struct {
    GameCellSet *at;
    int count, capacity;
} GamePieces;

void game_pieces_free(GamePieces *pieces);

// Appends the pieces that fall, each sorted. A disturbed cell has just been taken away, or has just
// landed. False when out of memory.
bool game_find_falling(const GameCutSite *site, const GameCellSet *disturbed, GamePieces *falling);
#endif
