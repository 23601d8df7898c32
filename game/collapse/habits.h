// Materials that fall by a rule of their own: never, or whenever nothing is under them.
#ifndef GAME_COLLAPSE_HABITS_H
#define GAME_COLLAPSE_HABITS_H
#include "game/collapse/bystanders.h"

typedef enum { GAME_FALLS_WITH_PIECE, GAME_NEVER_FALLS, GAME_FALLS_LOOSELY } GameHabit;

// With {0}, every material falls with its piece.
typedef struct {
    GameHabit (*of)(const void *context, CoreMaterialId material);
    const void *context;
} GameHabits;

// Takes those that never fall out of a piece that is about to. `disturbed` has the cells that have
// just landed.
void game_leave_hanging(GameHabits habits, GameTerrain *terrain, const GameCellSet *disturbed,
                        GameCellSet *piece);

typedef struct {
    GameHabits habits;
    GameTerrain *terrain;
    GameBystanders bystanders;
    int32_t down; // Along y: -1 or 1.
    GameClumps *clumps;
    GameCellSet *lifted;  // Gets the cells of the new clumps, which are still in the terrain.
    GameCellSet *waiting; // Gets those that stand on an object, or find too much falling already.
} GamePouring;

// Makes a clump of each column of loose cells that starts at one of these, and has nothing under
// it. False when out of memory.
bool game_pour(const GamePouring *pouring, const GameCellSet *suspects);
#endif
