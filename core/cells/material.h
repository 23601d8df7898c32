// What cells are made of. A cell holds an id; the palette says what the id looks like.
#ifndef CORE_CELLS_MATERIAL_H
#define CORE_CELLS_MATERIAL_H
#include "core/base/index.h"
#include "core/cells/shape.h"
#include "core/cells/texture.h"

#include <stdint.h>

typedef uint16_t CoreMaterialId; // All that a cell holds, which bounds the number of materials.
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
    CoreShape shape;
    CorePose pose;
} CoreMaterial;

// Names aside, and the boxes of models.
bool core_materials_look_alike(const CoreMaterial *a, const CoreMaterial *b);

// Its shape, thickness and pose's number, a byte each from the highest, as saves hold them.
enum { CORE_MAX_SHAPE_CODE = 0xffffff };
uint32_t core_material_shape_code(const CoreMaterial *material);
bool core_material_set_shape_code(CoreMaterial *material, uint32_t code); // False if it is unsound.

// A voxel has an id for each pose that is in use, and a fence one more for each way to join. All
// have its name and looks. An unshaped material with no pose is all of these ids itself.
typedef struct {
    CoreGeometry *geometry;            // NULL if it fills its cell. It never moves.
    CoreMaterialId base;               // With no pose and no joins.
    CoreMaterialId loose;              // With its pose, but no joins: what edits and saves hold.
    CoreMaterialId cube;               // What stands for it in a coarse cell.
    CoreMaterialId first_joined;       // Air unless it joins. Add the joins.
    CoreMaterialId turned[CORE_TURNS]; // Loose, after so many more turns.
    bool is_cut_out; // It is opaque and has a geometry, with holes where its tiles' alpha is low.
} CoreVariant;

// Starts as {0}. Materials never change once added, and id 0 is air.
typedef struct {
    CoreMaterial *materials;
    uint32_t count; // Includes air, once anything was added.
    int capacity;
    CoreIndex index;
    CoreVariant *variants; // By id, too.
    int variant_capacity;
    CoreIndex posed;                      // By base and pose.
    bool has_glow, has_shapes, has_joins; // In any material.
    // Not a part of a material, which is saved and copied between palettes: one that loses its
    // Voxel definition keeps just its colour.
    CoreTextures textures;
} CorePalette;

// None of these may run while another thread reads the palette. Each fails, and adds nothing that
// is not whole, when the palette or memory is full.

// Gives the id of an equal material if there is one. Without its boxes, a model's shape is a cube.
bool core_palette_add(CorePalette *palette, const CoreMaterial *material, CoreMaterialId *id,
                      CoreError *error);
// Always a new one: a model, or a flooded shape that joins. It takes the geometry, even on failure.
bool core_palette_add_model(CorePalette *palette, const CoreMaterial *material,
                            CoreGeometry *geometry, CoreMaterialId *id, CoreError *error);
// The same voxel in this pose, in place of the one that it has. Air stays air.
bool core_palette_pose(CorePalette *palette, CoreMaterialId material, CorePose pose,
                       CoreMaterialId *id, CoreError *error);
// For all the variants of a base, now and later. Before any is first drawn.
bool core_palette_set_texture(CorePalette *palette, CoreMaterialId base, const CoreTexture *texture,
                              CoreError *error);

// As core_palette_pose, but air if the pose has not been added.
CoreMaterialId core_palette_find_posed(const CorePalette *palette, CoreMaterialId material,
                                       CorePose pose);
// The first of that name, which is a base. Air if there is none, or the name is empty.
CoreMaterialId core_palette_find_named(const CorePalette *palette, const char *name);
const CoreMaterial *core_palette_get(const CorePalette *palette, CoreMaterialId id);
void core_palette_free(CorePalette *palette);

// These accept air, even in an empty palette.
static inline const CoreGeometry *core_geometry_of(const CorePalette *palette, CoreMaterialId id) {
    return palette->has_shapes ? palette->variants[id].geometry : NULL;
}
static inline CoreMaterialId core_material_base(const CorePalette *palette, CoreMaterialId id) {
    return palette->posed.count ? palette->variants[id].base : id;
}
static inline CoreMaterialId core_material_loose(const CorePalette *palette, CoreMaterialId id) {
    return palette->posed.count ? palette->variants[id].loose : id;
}
// By quarter turns from north to east. What has no front stays as it is.
static inline CoreMaterialId core_material_turned(const CorePalette *palette, CoreMaterialId id,
                                                  int turns) {
    return palette->posed.count ? palette->variants[id].turned[turns & (CORE_TURNS - 1)] : id;
}
// Bit f is set if it fills all of face f of its cell, with no holes. It may still be clear.
static inline unsigned core_material_covers(const CorePalette *palette, CoreMaterialId id) {
    const CoreGeometry *geometry = core_geometry_of(palette, id);
    if (!geometry) return id ? (1U << CORE_FACES) - 1 : 0;
    return palette->variants[id].is_cut_out ? 0 : geometry->covers;
}

// Reads "#RGB" or "#RRGGBB", and nothing more.
bool core_parse_color(const char *text, uint32_t *color);
#endif
