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

// Where rays go straight and reflect sharply, these two stand in for the optics.

// Clear glass shows by the way it bends rays, so without that it keeps a little body.
static inline float core_plain_transparency(const CoreMaterial *material) {
    const float most = 0.95f;
    if (material->cloud) return most - (material->density < 0.1f ? 5 * material->density : 0.5f);
    const bool is_bending_glass = material->refraction > 0 && !material->liquid;
    return is_bending_glass && material->transparency > most ? most : material->transparency;
}

// A reflection that cannot be blurred is fainter instead.
static inline float core_plain_shine(const CoreMaterial *material) {
    return material->cloud ? 0 : material->shine * (1 - material->roughness / 2);
}

static inline float core_refraction_of(const CoreMaterial *material) {
    if (material->refraction > 0) return material->refraction;
    return material->liquid ? 1.333f : 1.5f;
}
#endif
