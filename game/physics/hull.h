// Convex solids, and exactly where they stop a box. Internal to physics.
#ifndef GAME_PHYSICS_HULL_H
#define GAME_PHYSICS_HULL_H
#include "core/cells/shape.h"
#include "game/physics/smooth.h"
#include "game/physics/units.h"

// Inside is where normal . (point - the hull's lowest corner) < offset.
typedef struct {
    int64_t normal[3], offset;
} GameSide;

// A box overlaps it if it reaches into `box`, and past each of the sides.
typedef struct {
    GameExtent box;
    int side_count;
    GameSide sides[20]; // A triangle's two faces, and two for each of its edges and each axis.
} GameHull;

// A sheet is as thick as its box.
void game_hull_of_piece(GameHull *hull, CoreCell cell, const CorePiece *piece);
// False, with the hull unfinished, as soon as it is clear that it misses the region.
bool game_hull_of_facet(GameHull *hull, const GameFacets *facets, int facet,
                        const GameExtent *region);

bool game_hull_overlaps(const GameHull *hull, const GameExtent *box);
// How far the box can go along an axis. Negative if the hull is not ahead of it, or holds it
// already. *is_aslant tells whether it is one of the sides that stops it.
int64_t game_hull_gap(const GameHull *hull, const GameExtent *box, int axis, bool forward,
                      bool *is_aslant);
#endif
