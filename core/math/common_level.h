#ifndef CORE_MATH_COMMON_LEVEL_H
#define CORE_MATH_COMMON_LEVEL_H
#include "core/math/cell.h"

// The lowest level at which one cube of an octree over the world holds both cells.
static inline int core_common_level(CoreCell a, CoreCell b) {
    const uint32_t difference = (uint32_t)((a.x ^ b.x) | (a.y ^ b.y) | (a.z ^ b.z));
    return difference ? core_min(32 - __builtin_clz(difference), CORE_WORLD_LEVEL) : 0;
}
#endif
