#include "engine/hud/view.h"

#define NEAREST_MARK 1e-3 // Any nearer the camera, a point could be anywhere in the picture.

EngineCrosshair engine_crosshair_on(const CoreCamera *camera, CoreVec3 point) {
    CoreVec3 offset = core_vec3_subtract(point, camera->position);
    double depth = core_vec3_dot(offset, camera->forward),
           height = core_camera_pixel_size(camera, 1);
    if (camera->ortho_height <= 0) height *= depth;
    if (!(depth > 0 && height > NEAREST_MARK)) return (EngineCrosshair){0};
    return (EngineCrosshair){true, core_vec3_dot(offset, camera->right) / height,
                             core_vec3_dot(offset, camera->up) / height};
}

UiPoint engine_crosshair_place(const UiBrush *brush, EngineCrosshair crosshair) {
    return (UiPoint){brush->width / 2.0 + crosshair.right * brush->height,
                     brush->height / 2.0 - crosshair.up * brush->height};
}
