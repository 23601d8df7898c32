// The part of the ground plan that a tile depends on: a point, swept along each of a few lines.
#ifndef APP_MAP_FOOTPRINT_H
#define APP_MAP_FOOTPRINT_H
#include "app/map/layout.h"

enum { APP_MOST_SWEEPS = 7 };

typedef struct {
    CoreVec3 centre, halves[APP_MOST_SWEEPS]; // Their heights do not count.
    int count;
} AppFootprint;

AppFootprint app_footprint_seen(const AppMapLayout *layout,
                                AppTile tile); // By the tile's own rays.
// With all that can shade or light those cells, or be mirrored in water among them.
AppFootprint app_footprint_felt(const AppMapLayout *layout, AppTile tile);

double app_footprint_width(const AppFootprint *footprint); // Along x or z, whichever is more.
// The columns of `within` that lie round it. It may be empty.
CoreBox app_footprint_bounds(const AppFootprint *footprint, CoreBox within);
bool app_footprint_overlaps(const AppFootprint *footprint, CoreBox columns);
#endif
