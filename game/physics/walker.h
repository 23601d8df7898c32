// Where a walker can stand, and how it gets from one place to the next.
#ifndef GAME_PHYSICS_WALKER_H
#define GAME_PHYSICS_WALKER_H
#include "game/physics/crowd.h"
#include "game/physics/units.h"

enum {
    GAME_MAX_DROP = 3,              // The furthest that a route falls, in cells.
    GAME_MAX_ROUTE_OBSTACLES = 128, // A search avoids the nearest static bodies.
    GAME_MAX_PATH_PLACES = 8192,    // That a search can keep, since it never allocates.
};

typedef struct {
    GameTerrain *terrain;
    GameBodies bodies; // The static ones are obstacles. May be empty.
    const GameBody *walker;
    CoreVec3 goal; // For its feet. In the air or underground, it means the ground nearest to that.
    double reach;  // How near is near enough, horizontally.
    GamePassages passages;
} GameJourney;

typedef struct {
    GameTerrain *terrain;
    CoreCell size;          // In whole cells.
    GameExtent box;         // At the place (0, 0, 0).
    int64_t step, own_step; // The first is up cubes, which may be smoothed into a slope.
    bool floats, has_relief;
    CoreBox obstacles[GAME_MAX_ROUTE_OBSTACLES];
    const GameBody *aslant[GAME_MAX_ROUTE_OBSTACLES]; // NULL for each that fills its box.
    int obstacle_count;
    GamePassages passages;
} GameWalker;

typedef struct {
    CoreCell place;
    int32_t lift; // How far its feet are above that, in units and less than a cell.
} GameStance;

// The places that count as having arrived.
typedef struct {
    CoreCell place;
    double reach;
    bool has_height; // If not, any height will do.
    int32_t height_tolerance;
} GameDestination;

CoreCell game_walker_size(const GameBody *body);
// Where the walker's position is, at a place.
CoreVec3 game_path_position(const GameBody *walker, CoreCell place);
void game_walker_init(GameWalker *walker, const GameJourney *journey);
GameDestination game_destination_of(const GameJourney *journey);

// The place that the body is at, or will sink or rise to. False if there is none.
bool game_walker_locate(const GameWalker *walker, const GameBody *body, GameStance *stance);
// Moves one cell along x or z, and up or down to where it stands there, if it can go.
bool game_walker_move(const GameWalker *walker, GameStance *stance, int32_t x, int32_t z);
// Can it go along both at once and stay level, given that it can along each?
bool game_walker_cuts_corner(const GameWalker *walker, GameStance from, int32_t x, int32_t z);
// Are its feet in liquid? A swimmer's place is at the surface, with them in the top layer.
bool game_walker_is_wet(const GameWalker *walker, CoreCell place);
#endif
