// Rays and thick rays against cells and bodies.
#ifndef GAME_PHYSICS_TRACE_H
#define GAME_PHYSICS_TRACE_H
#include "game/physics/crowd.h"

// Greater values act as these. A trace reads every cell that it passes.
enum { GAME_MAX_TRACE_RANGE = 4096, GAME_MAX_TRACE_RADIUS = 8 };

typedef struct {
    CoreVec3 origin;
    CoreVec3 direction; // Of any length. If it is zero or not finite, the ray hits nothing.
    double range;
    double radius; // Above 0, the ray is a moving cube that reaches this far from its centre.
} GameRay;

// A ray that starts inside something hits it at distance 0, with a zero normal.
typedef struct {
    double distance;
    CoreVec3 position; // Of the ray's centre.
    CoreCell normal;   // Of the face that was hit, or the nearest to a slope's.
    CoreCell cell;     // Of a hit on cells: the cell,
    CoreCell before;   // and its neighbour across that face, through which a thin ray came.
    uint32_t body;     // Of a hit on bodies: its place in the list.
} GameHit;

// Each leaves *hit untouched on a miss. `matter` holds the GameMatter bits that stop the ray. A
// thin ray meets shapes and smooth ground as they are drawn, but to a thick one all cells are
// cubes. One that GAME_PASSABLE stops is an aim, which takes a plant by its box, from outside.
bool game_trace_cells(GameTerrain *terrain, const GameRay *ray, unsigned matter, GameHit *hit);
// The first body on the ray, ghosts included, other than `ignored`, which may be NULL. Tests each
// one. To respect walls, trace cells first and shorten the range to that hit.
bool game_trace_bodies(GameBodies bodies, const GameBody *ignored, const GameRay *ray,
                       GameHit *hit);

bool game_is_solid_at(GameTerrain *terrain, CoreVec3 point);
// Is no solid cell between the points? False if they are more than GAME_MAX_TRACE_RANGE apart.
bool game_line_of_sight(GameTerrain *terrain, CoreVec3 from, CoreVec3 to);
#endif
