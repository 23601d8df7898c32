// A material's optics: its roughness, refraction, density and cloud.
#ifndef CORE_CELLS_OPTICS_H
#define CORE_CELLS_OPTICS_H
#include "core/cells/material.h"

enum { CORE_MAX_REFRACTION = 3 }; // A diamond's is 2.4.

// Files list them only if any is set.
static inline bool core_material_has_optics(const CoreMaterial *material) {
    return material->roughness > 0 || material->refraction > 0 || material->density > 0 ||
           material->cloud;
}

static inline bool core_material_optics_are_sound(const CoreMaterial *material) {
    return material->roughness >= 0 && material->roughness <= 1 && material->density >= 0 &&
           material->density <= 1 &&
           (material->refraction == 0 ||
            (material->refraction >= 1 && material->refraction <= CORE_MAX_REFRACTION)) &&
           (!material->cloud || (material->transparency > 0 && !material->liquid));
}
#endif
