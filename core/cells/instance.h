// A small voxel model placed in the world: what a game hands to a renderer.
#ifndef CORE_CELLS_INSTANCE_H
#define CORE_CELLS_INSTANCE_H
#include "core/cells/grid.h"

typedef struct {
    const CoreGrid *model; // Its box starts at (0, 0, 0), and its ids are the world's.
    // Model point p is at origin + p.x axes[0] + p.y axes[1] + p.z axes[2]. The axes are orthogonal
    // and equally long.
    CoreVec3 origin, axes[3];
    float flash;  // From 0 to 1: how far it is tinted red, as when hit.
    bool is_held; // In the viewer's hand: drawn over the world, and casts no shadow.
    bool is_shadowless;
    uint32_t owner; // The number of the object that it is part of, or 0.
    bool is_wall;   // It may part light from dark, and so is lit point by point.
} CoreInstance;

static inline bool core_instance_casts_shadow(const CoreInstance *instance) {
    return !instance->is_held && !instance->is_shadowless;
}

// From its origin to the centre of its box.
static inline CoreVec3 core_instance_half_diagonal(const CoreInstance *instance) {
    CoreVec3 half = core_vec3(0, 0, 0);
    for (int axis = 0; axis < 3; axis++)
        half = core_vec3_add(
            half, core_vec3_scale(instance->axes[axis], instance->model->box.high.at[axis] / 2.0));
    return half;
}
#endif
