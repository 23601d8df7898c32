// Models that stay in their files, such as Minecraft's worlds, and are read through their sources.
#ifndef GDL_LANDSCAPE_IMPORTED_H
#define GDL_LANDSCAPE_IMPORTED_H
#include "gdl/landscape/canvas.h"

// A coarse sample takes the source's own coarse cell, so that distant land is not read in full.
void gdl_paint_imported(GdlCanvas *canvas, const GdlLandStep *step, const GdlCellSet *cells);

// Holds each cell of the box that is solid as a sample of any detail up to `coarsest`.
CoreBox gdl_imported_bound(GdlReader *reader, const GdlLandStep *step, CoreBox box, int coarsest);
CoreBox gdl_imported_lamps(GdlReader *reader, const GdlLandStep *step, CoreBox box);
#endif
