// A light that an object carries: what a game hands to a renderer.
#ifndef CORE_CELLS_LIGHT_H
#define CORE_CELLS_LIGHT_H
#include "core/math/maths.h"

enum { CORE_MAX_LIGHT_RANGE = 64 }; // Its shadows are then still finer than a cell in depth.

#define CORE_DEFAULT_AMBIENT 0.04 // The share of daylight that is left in a closed cave.

typedef struct {
    CoreVec3 position;
    float color[3];  // Linear, on a face right beside it. 1 is about full sun.
    float range;     // In cells. It has faded to nothing there.
    uint32_t bearer; // Unless it is 0, instances with this owner do not block it.
} CoreLight;
#endif
