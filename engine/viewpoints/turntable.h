// A camera that circles an upright axis.
#ifndef ENGINE_VIEWPOINTS_TURNTABLE_H
#define ENGINE_VIEWPOINTS_TURNTABLE_H
#include "core/cells/source.h"
#include "core/math/camera.h"

// Turned clockwise, as seen from above, round the upright line through `pivot`.
CoreCamera engine_orbit(CoreCamera camera, CoreVec3 pivot, double degrees);

// Keeps the camera's direction and lens, and moves it so that the model stays whole in the picture
// through an orbit of the middle of its extent. With `fits_ortho`, it chooses ortho_height too.
CoreCamera engine_frame_turntable(CoreSource model, CoreCamera camera, double aspect,
                                  bool fits_ortho);
#endif
