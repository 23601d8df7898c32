// Turns a clump back into cells: as many as it has, each in a free place beside another cell or a
// large object, and never in an object.
#ifndef GAME_COLLAPSE_SETTLING_H
#define GAME_COLLAPSE_SETTLING_H
#include "game/collapse/batch.h"
#include "game/collapse/bystanders.h"
#include "game/collapse/cell_set.h"

typedef struct {
    GameTerrain *terrain;
    GameBatch *batch;     // Receives the cells.
    GameCellSet *claimed; // Those of the batch that are not in the terrain yet.
    GameBystanders bystanders;
    CorePalette *palette; // For the poses in which shapes land. May be NULL.

    // For the clump at hand: the cells that objects reach into, and those that can hold it up.
    GameCellSet occupied, bearing;
    bool is_beside_object; // Afterwards: there were some of the latter.
} GameSettling;

typedef enum { GAME_SETTLED, GAME_NO_ROOM, GAME_SETTLING_OUT_OF_MEMORY } GameSettled;

static inline CoreCell game_cell_in_world(CoreCell cell) {
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] = core_clamp(cell.at[axis], CORE_WORLD_MIN, CORE_WORLD_MAX);
    return cell;
}

// Adds all of its cells, or none. If it touches nothing, its cells stay where they are. Gives each
// of its parcels a place.
GameSettled game_settle_clump(GameSettling *settling, const GameClump *clump);
#endif
