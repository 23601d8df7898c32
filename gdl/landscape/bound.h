// What a box of the landscape can hold, found without evaluating its cells.
#ifndef GDL_LANDSCAPE_BOUND_H
#define GDL_LANDSCAPE_BOUND_H
#include "gdl/landscape/reader.h"

// As CoreSourceType's `bound`.
CoreBound gdl_read_bound(GdlReader *reader, CoreCell origin, int level, int coarsest);
// A CoreLampFinder.
CoreBox gdl_find_lamps(void *reader, CoreCell origin, int level);
// Only air lies outside it, at full detail.
CoreBox gdl_step_extent(GdlReader *reader, const GdlLandStep *step);
#endif
