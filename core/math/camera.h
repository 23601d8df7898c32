// Where a picture is taken from. Right-handed, with Y up.
#ifndef CORE_MATH_CAMERA_H
#define CORE_MATH_CAMERA_H
#include "core/math/maths.h"

typedef struct {
    CoreVec3 position;           // The renderers refuse one outside the world.
    CoreVec3 forward, right, up; // Unit length and orthogonal. A camera never rolls: right.y is 0.
    double fov;                  // Vertical, in degrees, between 0 and 180.
    double ortho_height;         // In cells; 0 for perspective.
} CoreCamera;

enum { CORE_DEFAULT_FOV = 70 };

// `direction` has any length but zero. Looking straight up or down, right is +X.
CoreCamera core_camera_towards(CoreVec3 position, CoreVec3 direction, double fov);

// The width of a pixel: in cells for parallel rays, else at distance 1 along `forward`.
double core_camera_pixel_size(const CoreCamera *camera, int picture_height);
#endif
