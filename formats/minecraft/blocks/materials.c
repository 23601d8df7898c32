#include "formats/minecraft/blocks/materials.h"

#include "core/base/list.h"
#include "core/cells/flooding.h"
#include "core/math/maths.h"
#include "formats/minecraft/blocks/look.h"

#include <stdio.h>
#include <stdlib.h>

enum { WHITE = 0xffffff };

void format_materials_free(FormatBlockMaterials *materials) {
    for (int shape = 0; shape < materials->figures.count; shape++)
        free(materials->figures.at[shape]);
    free((void *)materials->figures.at);
    free((void *)materials->blocks.at);
    core_arena_free(&materials->arena);
}

// What is always under water is drawn with the water round it, and so has the water's colours.
static FormatTint tint_of(const FormatLook *look) {
    if (look->is_wet) return FORMAT_TINT_WATER;
    return look->tint == FORMAT_TINT_OWN ? FORMAT_UNTINTED : (FormatTint)look->tint;
}

FormatMadeBlock *format_materials_block(FormatBlockMaterials *materials, int block) {
    const FormatBlockTable *table = materials->table;
    while (materials->blocks.count <= block)
        if (!CORE_APPEND(materials->blocks, NULL)) return NULL;
    if (materials->blocks.at[block]) return materials->blocks.at[block];
    const FormatLook look = format_look_of_block(table, block);
    const FormatShape *shape = &table->shapes.at[look.shape];
    while (materials->figures.count <= look.shape)
        if (!CORE_APPEND(materials->figures, NULL)) return NULL;
    FormatFigure **figures = &materials->figures.at[look.shape];
    if (!*figures && !(*figures = format_figures_create(table, shape))) return NULL;
    const int biome_count = tint_of(&look) ? table->biomes.count : 1;
    FormatMadeBlock *made = core_arena_push(
        &materials->arena, 1,
        sizeof *made + (size_t)(shape->state_count * biome_count) * sizeof *made->ids);
    if (made) *made = (FormatMadeBlock){look, shape, biome_count, CORE_AIR};
    return materials->blocks.at[block] = made;
}

static void append(char name[CORE_MAX_NAME_BYTES], const char *before, const char *text) {
    char *end = name + strlen(name), *last = name + CORE_MAX_NAME_BYTES - 1;
    while (*before && end < last) *end++ = *before++;
    while (*text && end < last) *end++ = *text++;
    *end = '\0';
}

// As "oak_stairs[shape=inner_left]" or "grass_block@swamp". A colon would start a pose.
static void write_name(const FormatBlockTable *table, const FormatShape *shape, FormatBlockState of,
                       int biome, char name[CORE_MAX_NAME_BYTES]) {
    append(name, "", table->blocks.at[of.block].name);
    for (char *colon; (colon = strchr(name, ':'));) *colon = '.';
    const char *before = "[";
    for (int i = 0; of.state && i < shape->property_count; i++) {
        const FormatProperty *property = &shape->properties[i];
        const int value = of.state / property->stride % property->count;
        if (value == 0) continue;
        append(name, before, property->name);
        append(name, "=", property->values[value]);
        before = ",";
    }
    if (of.state) append(name, "]", "");
    if (biome) append(name, "@", table->biomes.at[biome].name);
}

static CoreMaterialId find_earlier(const FormatBlockMaterials *materials,
                                   const CoreMaterial *material) {
    for (uint32_t id = 1; id < materials->earlier_count; id++) {
        const CoreMaterial *known = &materials->palette->materials[id];
        if (known->color == material->color && strcmp(known->name, material->name) == 0 &&
            core_materials_look_alike(known, material))
            return (CoreMaterialId)id;
    }
    return CORE_AIR;
}

// It takes the geometry, which is NULL unless it is a model.
static bool add(FormatBlockMaterials *materials, int block, const FormatLook *look, uint32_t tint,
                CoreMaterial *material, CoreGeometry *geometry, CoreMaterialId *id,
                CoreError *error) {
    FormatCoats coats;
    const bool has_coats =
        format_paints_choose(materials->paints, block, look, tint, &coats, error);
    material->color = has_coats ? coats.color : 0;
    material->transparency = look->transparency;
    material->shine = look->shine;
    material->glow = look->glow;
    material->variation = look->variation;
    material->liquid = look->is_liquid;
    *id = find_earlier(materials, material);
    if (*id || !has_coats) {
        free(geometry);
        return has_coats;
    }
    return core_palette_add_model(materials->palette, material, geometry, id, error) &&
           format_paints_apply(materials->paints, &coats, materials->palette, *id, error);
}

static uint32_t tint_color(const FormatBlockTable *table, const FormatLook *look, int biome) {
    return tint_of(look) && !look->is_wet ? table->biomes.at[biome].colors[look->tint] : WHITE;
}

static bool find_cube(FormatBlockMaterials *materials, int block, CoreMaterialId *id,
                      CoreError *error);

// NOLINTNEXTLINE(misc-no-recursion)
static bool find_box_material(FormatBlockMaterials *materials, const FormatBox *box,
                              CoreMaterialId *id, CoreError *error) {
    *id = CORE_AIR;
    if (box && box->color)
        return core_palette_add(materials->palette, &(CoreMaterial){.color = box->color & WHITE},
                                id, error);
    return !box || box->block < 0 || find_cube(materials, box->block, id, error);
}

// The cell's own water must be that of the cells round it, or there would be a surface between.
// NOLINTNEXTLINE(misc-no-recursion)
static bool find_water(FormatBlockMaterials *materials, int biome, CoreMaterialId *id,
                       CoreError *error) {
    const int water = format_table_find(materials->table, FORMAT_NAMES_BLOCK, format_word("water"));
    const FormatMadeBlock *made = format_materials_block(materials, water);
    if (!made) return core_fail_out_of_memory(error);
    return materials->figures.at[made->look.shape]->kind == CORE_SHAPE_NONE
               ? format_materials_id(materials, (FormatBlockState){water, 0}, biome, id, error)
               : find_cube(materials, water, id, error);
}

// NOLINTNEXTLINE(misc-no-recursion)
static CoreGeometry *create_model(FormatBlockMaterials *materials, const FormatMadeBlock *made,
                                  const FormatFigure *figure, bool is_wet, int biome,
                                  CoreError *error) {
    FormatPieces pieces;
    CoreMaterialId water = CORE_AIR;
    if (is_wet && !find_water(materials, made->look.is_wet ? biome : 0, &water, error)) return NULL;
    CoreGeometry *geometry = NULL;
    if (format_figure_pieces(materials->table, made->shape, figure, &pieces)) {
        for (int i = 0; i < pieces.count; i++)
            if (!find_box_material(materials, pieces.boxes[i], &pieces.pieces[i].material, error))
                return NULL;
        if (is_wet)
            pieces.count =
                core_flood_pieces(pieces.pieces, pieces.count, FORMAT_MOST_PIECES, water);
        geometry = core_geometry_from_pieces(pieces.pieces, pieces.count);
    }
    if (!geometry) core_fail_out_of_memory(error);
    return geometry;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool add_base(FormatBlockMaterials *materials, FormatBlockState of, int biome,
                     CoreMaterialId *id, CoreError *error) {
    const FormatMadeBlock *made = materials->blocks.at[of.block];
    const FormatFigure *figure = &materials->figures.at[made->look.shape][of.state];
    FormatLook look = made->look;
    format_figure_restyle(materials->table, made->shape, figure, &look);
    CoreMaterial material = {.shape.kind = (uint8_t)figure->kind};
    write_name(materials->table, made->shape, of, biome, material.name);
    const bool is_wet = figure->is_waterlogged || (look.is_wet && figure->kind > CORE_SHAPE_CUBE);
    CoreGeometry *geometry = NULL;
    if (is_wet || figure->kind == CORE_SHAPE_MODEL) {
        if (!core_shape_joins(figure->kind)) material.shape.kind = CORE_SHAPE_MODEL;
        geometry = create_model(materials, made, figure, is_wet, biome, error);
        if (!geometry) return false;
    }
    return add(materials, of.block, &look, tint_color(materials->table, &look, biome), &material,
               geometry, id, error);
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool find_cube(FormatBlockMaterials *materials, int block, CoreMaterialId *id,
                      CoreError *error) {
    FormatMadeBlock *made = format_materials_block(materials, block);
    if (!made) return core_fail_out_of_memory(error);
    if (made->look.shape == 0)
        return format_materials_id(materials, (FormatBlockState){block, 0}, 0, id, error);
    CoreMaterial material = {0};
    write_name(materials->table, made->shape, (FormatBlockState){block, 0}, 0, material.name);
    append(material.name, "[]", "");
    if (!made->cube &&
        !add(materials, block, &made->look, tint_color(materials->table, &made->look, 0), &material,
             NULL, &made->cube, error))
        return false;
    *id = made->cube;
    return true;
}

// The first biome that gives it the same colour.
static int first_alike(const FormatBlockTable *table, const FormatMadeBlock *made, int biome) {
    const FormatTint tint = tint_of(&made->look);
    int first = 0;
    while (table->biomes.at[first].colors[tint] != table->biomes.at[biome].colors[tint]) first++;
    return first;
}

// NOLINTNEXTLINE(misc-no-recursion)
bool format_materials_id(FormatBlockMaterials *materials, FormatBlockState of, int biome,
                         CoreMaterialId *id, CoreError *error) {
    FormatMadeBlock *made = format_materials_block(materials, of.block);
    if (!made) return core_fail_out_of_memory(error);
    if (made->biome_count == 1) biome = 0;
    CoreMaterialId *known = &made->ids[of.state * made->biome_count + biome];
    *id = *known;
    if (*id || made->look.is_air) return true;
    const FormatFigure *figure = &materials->figures.at[made->look.shape][of.state];
    const FormatBlockState base = {of.block, figure->base_state};
    const int base_biome = first_alike(materials->table, made, biome);
    if (!(base.state == of.state && base_biome == biome
              ? add_base(materials, of, biome, id, error)
              : format_materials_id(materials, base, base_biome, id, error)) ||
        !core_palette_pose(materials->palette, *id, figure->pose, id, error))
        return false;
    *known = *id;
    return true;
}
