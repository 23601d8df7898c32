// One body's step, among cells and obstacles. Internal to physics.
#ifndef GAME_PHYSICS_MOVER_H
#define GAME_PHYSICS_MOVER_H
#include "game/physics/extent.h"

// Has GAME_SOLID if the box reaches into solid matter, and another bit if it may be wet.
static inline unsigned game_matter_in(GameTerrain *terrain, const GameExtent *box) {
    const unsigned found =
        game_terrain_find(terrain, game_extent_cells(box), GAME_AIMABLE | GAME_LIQUID);
    if (!game_terrain_has_relief(terrain) ||
        !(found & GAME_SOLID || game_terrain_is_smooth(terrain)))
        return found;
    return (found ? GAME_LIQUID : 0U) | (game_relief_traps(terrain, box, NULL) ? GAME_SOLID : 0U);
}

// *box starts as the body's extent, and follows it; `found` is the matter in that. *from is where
// it set out, once it was free.
void game_body_move(GameBody *body, GameExtent *box, GameExtent *from, unsigned found,
                    const GameSurroundings *around, double gravity);
// No step moves the body further than this, unless it starts inside something.
double game_body_reach(const GameBody *body, double gravity);
// Takes it out of the solid cells that it is in, or finds it buried.
void game_body_escape(GameBody *body, GameExtent *box, const GameSurroundings *around);
#endif
