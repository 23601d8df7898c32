// Boxes against ground that is more than cubes: shaped cells, and the smooth surface. Internal to
// physics.
//
// The smooth surface meets a body only by its spine, which is thin, and its trunk, which is short.
// So it stands on the surface under its middle, and fits a tunnel whose corners are filled in.
#ifndef GAME_PHYSICS_RELIEF_H
#define GAME_PHYSICS_RELIEF_H
#include "game/physics/terrain.h"
#include "game/physics/types.h"
#include "game/physics/units.h"

typedef enum {
    GAME_MET_SHAPE = 1,
    GAME_MET_SLOPE = 2, // Of a shape or of the smooth surface.
    GAME_MET_SMOOTH = 4,
    GAME_MET_BARRIER = 8, // A fence, a wall or a pane.
} GameContactKind;

// What stopped a box.
typedef struct {
    unsigned kinds;   // None for cubes and bodies.
    GameExtent shape; // Round the pieces that it met, if it met a shape.
} GameContact;

typedef struct {
    GameTerrain *terrain;
    const GameExtent *box;
    int axis;
    bool forward;
    // For a route, or NULL. These are open but for standing on, and smooth ground is its cubes.
    const GamePassages *plan;
} GameSweep;

// Cuts the length to the first cell in the way, and adds that to *met. False, with nothing done, if
// there are only cubes about.
bool game_relief_cut(const GameSweep *sweep, int64_t *length, GameContact *met);

// Is any of the box in solid matter? `plan` is as above.
bool game_relief_traps(GameTerrain *terrain, const GameExtent *box, const GamePassages *plan);
// Is there a barrier in the box round these two, which the first is clear of?
bool game_relief_parts(GameTerrain *terrain, const GameExtent *start, const GameExtent *goal);

void game_extent_split(const GameExtent *box, GameExtent *spine, GameExtent *trunk);
#endif
