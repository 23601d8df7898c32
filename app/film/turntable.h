// A camera that circles an upright axis.
#ifndef APP_FILM_TURNTABLE_H
#define APP_FILM_TURNTABLE_H
#include "core/camera.h"
#include "core/source.h"

// Turned clockwise, as seen from above, round the upright line through `pivot`.
CoreCamera app_orbit(CoreCamera camera, CoreVec3 pivot, double degrees);

// Keeps the camera's direction and lens, and moves it so that the model stays whole in the picture
// through an orbit of the middle of its extent. With `fits_ortho`, it chooses ortho_height too.
CoreCamera app_frame_turntable(CoreSource model, CoreCamera camera, double aspect, bool fits_ortho);
#endif
