// Lists the cells of a landscape that reach an NPC or an Item.
//
// In an Over or a Sea, a spawn is air, so it lasts only if no branch is solid there; of several,
// the first counts. A scattered thing's spawns stand with it, and a bare NPC or Item is a thing of
// one cell. Solid cells of a scatter do not displace its own spawns: physics moves those out.
#ifndef GDL_LANDSCAPE_SPAWNS_H
#define GDL_LANDSCAPE_SPAWNS_H
#include "gdl/landscape/landscape.h"

typedef struct GdlSpawnFinder GdlSpawnFinder; // For one thread.

GdlSpawnFinder *gdl_spawn_finder_create(const GdlLandscape *landscape); // NULL when out of memory.
void gdl_spawn_finder_destroy(GdlSpawnFinder *finder);                  // Accepts NULL.

CoreBox gdl_spawn_extent(const GdlSpawnFinder *finder); // There is none outside it.
CoreBox gdl_spawn_bounds(GdlSpawnFinder *finder,
                         CoreBox box); // A part that holds all of the box's.

// A finder that is good only for those two, which then need hold only the spawns that it wants.
typedef bool GdlSpawnFilter(void *context, const GdlLand *spawn);
GdlSpawnFinder *gdl_spawn_sieve_create(const GdlLandscape *landscape, GdlSpawnFilter *wants,
                                       void *context);

// Visits the spawns in a box until `visit` returns false, in an order that depends only on the box.
// The time grows with the number of its columns.
typedef bool GdlSpawnVisitor(void *context, CoreCell cell, const GdlLand *spawn);
void gdl_find_spawns(GdlSpawnFinder *finder, CoreBox box, GdlSpawnVisitor *visit, void *context);

// One cell, in the plainest way. NULL if it has none.
const GdlLand *gdl_spawn_at(GdlSpawnFinder *finder, CoreCell cell);
#endif
