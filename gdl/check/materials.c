// Turns voxels, bare colours and models into ids in the palette.
#include "gdl/check/atlases.h"

#include "core/cells/optics.h"
#include "gdl/check/liquids.h"

enum { DEFAULT_COLOR = 0x888888, DEFAULT_STRENGTH = 100, MAX_GLOW = 100 };
static const double DEFAULT_CLOUD_DENSITY = 0.2;

static CoreMaterialId refuse_material(GdlLoader *loader, GdlPlace place, const CoreError *error) {
    if (!loader->is_palette_full) gdl_error(loader, place, "%s", error->message);
    loader->is_palette_full = true;
    return CORE_AIR;
}

static CoreMaterialId add_material(GdlLoader *loader, const CoreMaterial *material,
                                   GdlPlace place) {
    CoreMaterialId id = CORE_AIR;
    CoreError error;
    if (loader->is_palette_full || core_palette_add(loader->options.palette, material, &id, &error))
        return id;
    return refuse_material(loader, place, &error);
}

static CoreMaterialId add_voxel(GdlLoader *loader, const GdlDefinition *definition,
                                const CoreMaterial *material) {
    CoreGeometry *boxes = gdl_create_model_geometry(loader, definition->voxel);
    if (!boxes) return add_material(loader, material, definition->place);
    CoreMaterialId id = CORE_AIR;
    CoreError error;
    return core_palette_add_model(loader->options.palette, material, boxes, &id, &error)
               ? id
               : refuse_material(loader, definition->place, &error);
}

void gdl_check_pose(GdlLoader *loader, CoreMaterialId material, CorePose pose, GdlPlace place) {
    if (material == CORE_AIR || (pose.turn == 0 && pose.tilt != CORE_ON_WALL)) return;
    const CoreShape shape = core_palette_get(loader->options.palette, material)->shape;
    if (core_shape_joins(core_shape_in_pose(shape, pose).kind))
        gdl_warning(loader, place,
                    "a \"%s\" joins its neighbours by itself and only flips, so it takes no "
                    "direction and no 'wall'",
                    core_shape_names[shape.kind]);
}

CoreMaterialId gdl_pose_material(GdlLoader *loader, CoreMaterialId material, CorePose pose,
                                 GdlPlace place) {
    gdl_check_pose(loader, material, pose, place);
    CoreError error;
    return core_palette_pose(loader->options.palette, material, pose, &material, &error)
               ? material
               : refuse_material(loader, place, &error);
}

CoreMaterialId gdl_color_material(GdlLoader *loader, const GdlValue *color) {
    CoreMaterial material = {.color = gdl_read_color(loader, color, DEFAULT_COLOR)};
    return add_material(loader, &material, color->place);
}

static void refuse_in_cloud(GdlLoader *loader, const GdlProperties *properties, const char *key,
                            const char *rule) {
    gdl_error(loader, gdl_find_property(properties, key)->value.place,
              "a cloud's \"%s\" must be %s", key, rule);
}

static CoreMaterial read_look(GdlLoader *loader, const GdlProperties *properties) {
    const GdlValue *color = gdl_read_value(loader, properties, "Color", GDL_TYPE_STRING);
    CoreMaterial look = {.color = gdl_read_color(loader, color, DEFAULT_COLOR)};
    look.cloud = gdl_read_bool(loader, properties, "Cloud");
    look.transparency =
        (float)gdl_read_number(loader, properties, "Transparency", 0, 1, look.cloud);
    look.shine = (float)gdl_read_number(loader, properties, "Shine", 0, 1, 0);
    look.glow = (float)gdl_read_number(loader, properties, "Glow", 0, MAX_GLOW, 0);
    look.variation = (float)gdl_read_number(loader, properties, "Variation", 0, 1, 0);
    look.liquid = gdl_read_bool(loader, properties, "Liquid");
    look.roughness = (float)gdl_read_number(loader, properties, "Roughness", 0, 1, 0);
    look.refraction =
        (float)gdl_read_number(loader, properties, "Refraction", 1, CORE_MAX_REFRACTION, 0);
    look.density = (float)gdl_read_number(loader, properties, "Density", 0, 1,
                                          look.cloud ? DEFAULT_CLOUD_DENSITY : 0);
    if (look.cloud && look.transparency == 0)
        refuse_in_cloud(loader, properties, "Transparency", "more than 0");
    if (look.cloud && look.liquid) refuse_in_cloud(loader, properties, "Liquid", "false");
    look.cloud &= look.transparency > 0 && !look.liquid;
    return look;
}

static void check_conduct(GdlLoader *loader, GdlVoxel *voxel) {
    const GdlProperties *properties = &voxel->properties;
    const GdlValue *falls = gdl_read_value(loader, properties, "Collapse", GDL_TYPE_BOOL);
    if (falls) voxel->falling = falls->truth ? GDL_FALLS_LOOSELY : GDL_FALLS_NEVER;
    const GdlValue *look = gdl_read_value(loader, properties, "Damage", GDL_TYPE_STRING);
    voxel->cracks = gdl_read_choice(loader, look, gdl_damage_looks) == GDL_SHOWS_CRACKS;
    if (voxel->attributes.count > GDL_MAX_ATTRIBUTES)
        gdl_error(loader, voxel->attributes.items[GDL_MAX_ATTRIBUTES].place,
                  "a voxel has at most %d attributes", GDL_MAX_ATTRIBUTES);
    gdl_note_attributes(loader, &voxel->attributes);
}

void gdl_check_voxel(GdlLoader *loader, GdlEntry *entry) {
    static const char *const known[] = {
        "Color",      "Strength",  "Cooling",   "Transparency", "Liquid",    GDL_LIQUID_KEYS,
        "Shine",      "Glow",      "Variation", "Passable",     "Collapse",  "Damage",
        "Atlas",      "TileSize",  "Tint",      "Tile",         "TileSide",  "TileTop",
        "TileBottom", "TileNorth", "TileEast",  "TileSouth",    "TileWest",  "Roughness",
        "Refraction", "Density",   "Cloud",     "Shape",        "Thickness", GDL_SHAPE_MODEL_KEYS,
        NULL};
    const GdlDefinition *definition = &entry->definition;
    GdlVoxel *voxel = definition->voxel;
    if (voxel->is_checked) return;
    voxel->is_checked = true;
    const GdlProperties *properties = &voxel->properties;
    gdl_warn_of_unknown_keys(loader, properties, known);
    if (strcmp(definition->name, GDL_AIR_NAME) == 0)
        gdl_warning(loader, definition->place,
                    "in a behaviour tree, \"Air\" means an empty cell and not this voxel");

    CoreMaterial material = read_look(loader, properties);
    memcpy(material.name, definition->name, strlen(definition->name) + 1);
    material.shape = gdl_read_shape(loader, properties);
    if (voxel->model && !gdl_find_property(properties, "Color"))
        material.color = gdl_model_color(loader, voxel, material.color);
    CoreTexture texture = {0};
    bool is_textured = gdl_read_texture(loader, properties, &material, &texture);
    voxel->material = add_voxel(loader, definition, &material);
    CoreError error;
    if (is_textured && voxel->material != CORE_AIR &&
        !core_palette_set_texture(loader->options.palette, voxel->material, &texture, &error))
        gdl_error(loader, definition->place, "%s", error.message);
    voxel->strength = gdl_read_positive(loader, properties, "Strength", DEFAULT_STRENGTH);
    voxel->is_passable =
        gdl_find_property(properties, "Passable")
            ? gdl_read_bool(loader, properties, "Passable")
            : material.shape.kind == CORE_SHAPE_CROSS || material.shape.kind == CORE_SHAPE_TORCH;
    voxel->cooling = gdl_read_number(loader, properties, "Cooling", 0, GDL_MAX_REAL, 0);
    check_conduct(loader, voxel);
}
