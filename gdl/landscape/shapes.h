// Bounds of the shapes in a landscape: boxes, spheres, models and scatters.
#ifndef GDL_LANDSCAPE_SHAPES_H
#define GDL_LANDSCAPE_SHAPES_H
#include "gdl/landscape/reader.h"

// What is left of `box` without `hole`. False if that is no box, in which case `box` is unchanged.
bool gdl_box_subtract(CoreBox *box, CoreBox hole);
bool gdl_sphere_covers(const GdlLandStep *sphere, CoreBox box);
// Hold the cells of the shape that lie in the box.
CoreBox gdl_sphere_bound(const GdlLandStep *sphere, CoreBox box);
CoreBound gdl_model_bound(const GdlLandStep *model, CoreBox box);
CoreBox gdl_scatter_bound(GdlReader *reader, const GdlScatter *scatter, CoreBox box);
// False only if that would be empty, and quicker.
bool gdl_scatter_may_reach(GdlReader *reader, const GdlScatter *scatter, CoreBox box);
#endif
