// A camera that flies through everything. Its path does not depend on the frame rate.
#ifndef APP_WINDOW_FLIGHT_H
#define APP_WINDOW_FLIGHT_H
#include "app/input/input.h"
#include "core/math/camera.h"
#include "core/math/cell.h"

typedef struct {
    CoreVec3 position, velocity; // In cells, and cells a second.
    double azimuth, elevation;   // Degrees, as in core_vec3_from_angles.
    double speed;                // Cells a second, before any boost.
    double fov;
    double turned_for; // Seconds for which keys have been turning it.
    // The view as --camera and --look-at would give it, so that `render` can draw the same bits.
    CoreVec3 eye, target;
} AppFlight;

#define APP_FLIGHT_MIN_SPEED 0.25
#define APP_FLIGHT_MAX_SPEED 0x1p24 // With a boost, it crosses the world in half a minute.
enum { APP_FLIGHT_BOOST = 5, APP_FLIGHT_LANDSCAPE_SPEED = 40 };

// Crosses a model of this extent in a few seconds.
double app_flight_model_speed(CoreBox extent);

// `eye` is in the world, and differs from `target`.
AppFlight app_flight_start(CoreVec3 eye, CoreVec3 target, double fov, double speed);

// False if the view is at rest.
bool app_flight_step(AppFlight *flight, const AppInput *input, double seconds);

CoreCamera app_flight_camera(const AppFlight *flight);
#endif
