// What cells are made of. A cell holds an id; the palette says what the id looks like.
#ifndef CORE_CELLS_MATERIAL_H
#define CORE_CELLS_MATERIAL_H
#include "core/base/index.h"
#include "core/cells/texture.h"

#include <stdint.h>

typedef uint16_t CoreMaterialId;
enum { CORE_AIR = 0, CORE_MAX_MATERIALS = 1 << 16, CORE_MAX_NAME_BYTES = 128 };

typedef struct {
    char name[CORE_MAX_NAME_BYTES]; // Of its Voxel definition; empty for a bare colour.
    uint32_t color;                 // 0xRRGGBB in sRGB.
    float transparency;             // 0 (opaque) to 1.
    float shine;                    // 0 (matte) to 1 (a mirror).
    float glow;                     // Light given off, in multiples of its colour: 0 to 100.
    float variation;                // 0 to 1: how much brightness differs from cell to cell.
    float roughness;                // Of its shine and of its clear surface: 0 (polished) to 1.
    float refraction;               // Its index, or 0 for that of glass or of water.
    float density; // For each cell crossed: how much a cloud scatters, or a clear one absorbs.
    bool cloud;    // If transparent, it has no surface.
    bool liquid;   // If transparent, it darkens with depth and ripples.
} CoreMaterial;

bool core_materials_look_alike(const CoreMaterial *a, const CoreMaterial *b); // Names aside.

// Starts as {0}. Materials never change once added, and id 0 is air.
typedef struct {
    CoreMaterial *materials;
    uint32_t count; // Includes air, once anything was added.
    int capacity;
    CoreIndex index;
    bool has_glow; // In any material.
    // Not a part of a material, which is saved and copied between palettes: one that loses its
    // Voxel definition keeps just its colour.
    CoreTextures textures;
} CorePalette;

// Gives the id of an equal material if there is one. Fails when the palette or memory is full.
bool core_palette_add(CorePalette *palette, const CoreMaterial *material, CoreMaterialId *id,
                      CoreError *error);
// The first of that name. Air if there is none, or the name is empty.
CoreMaterialId core_palette_find_named(const CorePalette *palette, const char *name);
const CoreMaterial *core_palette_get(const CorePalette *palette, CoreMaterialId id);
void core_palette_free(CorePalette *palette);

// Reads "#RGB" or "#RRGGBB", and nothing more.
bool core_parse_color(const char *text, uint32_t *color);
#endif
