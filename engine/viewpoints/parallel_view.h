// Parallel rays start on a plane through the camera, as large as the picture.
#ifndef ENGINE_VIEWPOINTS_PARALLEL_VIEW_H
#define ENGINE_VIEWPOINTS_PARALLEL_VIEW_H
#include "core/cells/source.h"
#include "core/math/camera.h"

// How far back that plane must go so as to cut no cell. It is 0 for a camera that is indoors or in
// a cell, and if there is no such place, as for a level view of endless land: those are sections.
// NaN when out of memory. `aspect` is the picture's width over its height.
double engine_parallel_setback(CoreSource source, const CoreCamera *camera, double aspect);

// Chooses ortho_height to hold all of a finite source, seen along the camera's direction from
// outside it. Unless it `keeps_aim`, the camera also moves sideways to centre it.
CoreCamera engine_fit_parallel(CoreSource model, CoreCamera camera, double aspect, bool keeps_aim);
#endif
