// The boxes of bodies, and how they slide until they meet something. Internal to physics.
#ifndef GAME_PHYSICS_EXTENT_H
#define GAME_PHYSICS_EXTENT_H
#include "game/physics/block.h"
#include "game/physics/relief.h"

// A face aslant lies between units, so a box stops a little short of it, and counts as inside only
// when it is this far in, in cells.
#define GAME_SKIN (4.0 / GAME_UNITS)

// A static body.
typedef struct {
    GameExtent box;
    const GameBody *aslant; // NULL if it fills the box.
} GameObstacle;

// What can stop a box.
typedef struct {
    GameTerrain *terrain;
    const GameObstacle *obstacles; // The static bodies within reach.
    size_t obstacle_count;
    const GamePassages *plan; // See GameSweep.
} GameSurroundings;

// Inside the world, and within the limits of size, until it is turned. Then it is the box round it.
GameExtent game_extent_of(const GameBody *body);
CoreVec3 game_extent_position(const GameExtent *box);
GameBlock game_extent_block(const GameExtent *box);

static inline GameObstacle game_obstacle_of(const GameBody *body, GameExtent box) {
    return (GameObstacle){box, game_body_is_aslant(body) ? body : NULL};
}
GameBlock game_obstacle_block(const GameObstacle *obstacle);
bool game_obstacle_overlaps(const GameObstacle *obstacle, const GameExtent *box);

// Moves the box along an axis as far as it can go, up to `distance`. Returns how far that was.
int64_t game_extent_sweep_to(GameExtent *box, const GameSurroundings *around, int axis,
                             int64_t distance, GameContact *met);
static inline int64_t game_extent_sweep(GameExtent *box, const GameSurroundings *around, int axis,
                                        int64_t distance) {
    GameContact met;
    return game_extent_sweep_to(box, around, axis, distance, &met);
}
// If it is up against a face that is aslant, it goes along that by its share of a level way.
void game_extent_slide(GameExtent *box, const GameSurroundings *around, CoreVec3 way);
// Sweeps it out by the shortest way that is open, but not towards `barred`. False if there is none.
bool game_extent_leave_obstacle(GameExtent *box, const GameSurroundings *around,
                                const GameObstacle *obstacle, CoreVec3 barred);
void game_extent_leave_obstacles(GameExtent *box, const GameSurroundings *around); // Any way.
#endif
