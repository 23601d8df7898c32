// Remembered support: cells that are known to be joined to one another, and to be enough of them.
#ifndef GAME_COLLAPSE_FOOTING_H
#define GAME_COLLAPSE_FOOTING_H
#include "game/collapse/cell_set.h"
#include "game/physics/terrain.h"

enum {
    GAME_SUPPORT_CELLS = 1 << 16,
    GAME_STRUCTURE = GAME_SOLID | GAME_PASSABLE, // Liquid neither holds nor falls.
};

// Starts as {0}, which holds nothing.
typedef struct {
    GameCellSet cells;
    CoreBox bedrock; // If not empty, a solid box that is support by itself, and shares a cell.
    CoreCell centre; // One of the cells, once: a place for searches to head for.
    uint64_t last_used;
} GameFooting;

void game_footing_forget(GameFooting *footing);
// Gives up the cells that a change took. If that may have cut it in two, or leaves too few, it is
// forgotten.
void game_footing_follow(GameFooting *footing, GameTerrain *terrain, CoreBox change);
#endif
