// Where a walker can stand, and how it gets from one place to the next. Internal to physics.
#ifndef GAME_PHYSICS_WALKER_H
#define GAME_PHYSICS_WALKER_H
#include "game/physics/path.h"

enum { GAME_MAX_ROUTE_OBSTACLES = 128 }; // A search avoids the nearest static bodies.

typedef struct {
    GameTerrain *terrain;
    CoreCell size; // In whole cells.
    bool can_step, floats;
    CoreBox obstacles[GAME_MAX_ROUTE_OBSTACLES];
    int obstacle_count;
    GamePassages passages;
} GameWalker;

// The places that count as having arrived.
typedef struct {
    CoreCell place;
    double reach;
    bool has_height; // If not, any height will do.
    int32_t height_tolerance;
} GameDestination;

CoreCell game_walker_size(const GameBody *body);
void game_walker_init(GameWalker *walker, const GameJourney *journey);
GameDestination game_destination_of(const GameJourney *journey);

// The place that the body is at, or will sink or rise to. False if there is none.
bool game_walker_locate(const GameWalker *walker, const GameBody *body, CoreCell *place);
// Moves *place one cell along x or z, and up or down to where it stands there, if it can go.
bool game_walker_move(const GameWalker *walker, CoreCell *place, int32_t x, int32_t z);
// Is there room, and something to stand on or float in?
bool game_walker_can_stand(const GameWalker *walker, CoreCell place);
// Are its feet in liquid? A swimmer's place is at the surface, with them in the top layer.
bool game_walker_is_wet(const GameWalker *walker, CoreCell place);
#endif
