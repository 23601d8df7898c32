// The facets of the smooth surface, one cube of eight cells' centres at a time.
#ifndef GAME_PHYSICS_SMOOTH_H
#define GAME_PHYSICS_SMOOTH_H
#include "core/cells/density.h"
#include "core/cells/marching.h"

typedef struct {
    CoreCell corners[3]; // In steps from the cube's lowest corner; anticlockwise from outside.
    uint8_t edges[3];    // Of the cube, on which they lie.
} GameFacet;

typedef struct {
    CoreCell low;    // The cell whose centre is the cube's lowest corner.
    unsigned inside; // As for core_derive_case.
    int count;
    GameFacet at[CORE_MOST_CASE_FACETS];
} GameFacets;

static inline CoreCell game_corner_offset(int corner) {
    return core_cell(corner & 1, corner >> 1 & 1, corner >> 2);
}

// Keeps the cubes lately marched, and what the density said of them, which no edit changes.
typedef struct GameSmoother GameSmoother;

GameSmoother *game_smoother_create(CoreDensity density); // NULL when out of memory.
void game_smoother_destroy(GameSmoother *smoother);      // Accepts NULL.
// Both results last until the next march. `age` is above 0, and grows whenever any cell changes.
// `pinned` has the corners that core_pins_surface.
const GameFacets *game_smoother_march(GameSmoother *smoother, CoreCell low, uint64_t age,
                                      unsigned inside, unsigned pinned);
// NULL unless that cube was marched at this age, and is still kept.
const GameFacets *game_smoother_recall(const GameSmoother *smoother, CoreCell low, uint64_t age);

// Points here are in cells from the cube's lowest corner.

typedef struct {
    double time;              // In lengths of the direction.
    CoreCell inside, outside; // The nearest two cells that the surface passes between.
} GameFacetHit;

// Where a ray first goes into the surface. It need not start in the cube.
bool game_facets_trace(const GameFacets *facets, CoreVec3 origin, CoreVec3 direction,
                       GameFacetHit *hit);
bool game_facets_hold(const GameFacets *facets, CoreVec3 point); // Not one on the surface.
#endif
