// A small voxel model placed in the world: what a game hands to a renderer.
#ifndef CORE_INSTANCE_H
#define CORE_INSTANCE_H
#include "core/grid.h"

typedef struct {
    const CoreGrid *model; // Its box starts at (0, 0, 0), and its ids are the world's.
    // Model point p is at origin + p.x axes[0] + p.y axes[1] + p.z axes[2]. The axes are orthogonal
    // and equally long.
    CoreVec3 origin, axes[3];
    float flash;  // From 0 to 1: how far it is tinted red, as when hit.
    bool is_held; // In the viewer's hand: drawn over the world, and casts no shadow.
    bool is_shadowless;
} CoreInstance;
#endif
