// The public header's plain structs, to and from those that the engine computes with.
#ifndef ENGINE_VIEWPOINTS_PUBLIC_H
#define ENGINE_VIEWPOINTS_PUBLIC_H
#include "core/math/camera.h"
#include "core/math/cell.h"
#include "include/voxkiln.h"

_Static_assert((int)VXK_WORLD_MIN == (int)CORE_WORLD_MIN &&
                   (int)VXK_WORLD_MAX == (int)CORE_WORLD_MAX,
               "the header has the world's size");

static inline CoreVec3 engine_vec3_from(VxkVec3 v) { return core_vec3(v.x, v.y, v.z); }
static inline VxkVec3 engine_public_vec3(CoreVec3 v) { return (VxkVec3){v.x, v.y, v.z}; }
static inline CoreCell engine_cell_from(VxkCell cell) { return core_cell(cell.x, cell.y, cell.z); }
static inline VxkCell engine_public_cell(CoreCell cell) {
    return (VxkCell){cell.x, cell.y, cell.z};
}

static inline CoreBox engine_box_from(VxkBox box) {
    return (CoreBox){engine_cell_from(box.low), engine_cell_from(box.high)};
}

static inline VxkBox engine_public_box(CoreBox box) {
    if (core_box_is_empty(box)) return (VxkBox){{0, 0, 0}, {0, 0, 0}};
    return (VxkBox){engine_public_cell(box.low), engine_public_cell(box.high)};
}

static inline CoreCamera engine_camera_from(VxkCamera camera) {
    return (CoreCamera){engine_vec3_from(camera.position),
                        engine_vec3_from(camera.forward),
                        engine_vec3_from(camera.right),
                        engine_vec3_from(camera.up),
                        camera.fov,
                        camera.ortho_height};
}

static inline VxkCamera engine_public_camera(CoreCamera camera) {
    return (VxkCamera){engine_public_vec3(camera.position),
                       engine_public_vec3(camera.forward),
                       engine_public_vec3(camera.right),
                       engine_public_vec3(camera.up),
                       camera.fov,
                       camera.ortho_height};
}
#endif
