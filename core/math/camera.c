#include "core/math/camera.h"

CoreCamera core_camera_towards(CoreVec3 position, CoreVec3 direction, double fov) {
    CoreCamera camera = {.position = position, .fov = fov};
    camera.forward = core_vec3_normalize(direction);
    camera.right = direction.x == 0 && direction.z == 0
                       ? core_vec3(1, 0, 0)
                       : core_vec3_normalize(core_vec3(0 - direction.z, 0, direction.x));
    camera.up = core_vec3_cross(camera.right, camera.forward);
    return camera;
}

double core_camera_pixel_size(const CoreCamera *camera, int picture_height) {
    if (camera->ortho_height > 0) return camera->ortho_height / picture_height;
    double half = camera->fov / 2;
    return 2 * core_sin_degrees(half) / core_cos_degrees(half) / picture_height;
}
