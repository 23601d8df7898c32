// Planes, each pushed out along its normal until it just clears every cell of a source.
#ifndef ENGINE_VIEWPOINTS_HULL_H
#define ENGINE_VIEWPOINTS_HULL_H
#include "core/cells/source.h"

enum { ENGINE_MOST_HULL_PLANES = 6 };

typedef struct {
    int count;
    CoreVec3 normals[ENGINE_MOST_HULL_PLANES];
    double reach[ENGINE_MOST_HULL_PLANES]; // Fitting only ever raises it.
    bool spins; // It must then clear the cells as they turn about the vertical through the pivot,
    CoreVec3 pivot; // and its reach is from there.
} EngineHull;

void engine_hull_add_box(EngineHull *hull, CoreBox box);
// Adds the cells in a box; or all of the box, when out of memory or if the source has no type.
void engine_hull_add_cells(EngineHull *hull, CoreSource source, CoreBox within);
#endif
