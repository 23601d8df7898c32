// Where a landscape's maps and spheres put its surface, between the cells that sample them.
#ifndef GDL_LANDSCAPE_DENSITY_H
#define GDL_LANDSCAPE_DENSITY_H
#include "core/cells/density.h"
#include "gdl/landscape/landscape.h"

// Boxes, models, scattered things and level planes have only their cells.
CoreDensity gdl_landscape_density(const GdlLandscape *landscape);
#endif
