#include "core/cells/material.h"

#include "core/base/list.h"
#include "core/base/spelling.h"
#include "core/cells/flooding.h"
#include "core/math/maths.h"

#include <assert.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

bool core_materials_look_alike(const CoreMaterial *a, const CoreMaterial *b) {
    return a->color == b->color && a->transparency == b->transparency && a->shine == b->shine &&
           a->glow == b->glow && a->variation == b->variation && a->liquid == b->liquid &&
           a->roughness == b->roughness && a->refraction == b->refraction &&
           a->density == b->density && a->cloud == b->cloud &&
           core_material_shape_code(a) == core_material_shape_code(b);
}

uint32_t core_material_shape_code(const CoreMaterial *material) {
    return (uint32_t)material->shape.kind << 16 | (uint32_t)material->shape.thickness << 8 |
           core_pose_number(material->pose);
}

bool core_material_set_shape_code(CoreMaterial *material, uint32_t code) {
    const uint32_t kind = code >> 16, thickness = code >> 8 & 0xff, pose = code & 0xff;
    const bool has_thickness = kind == CORE_SHAPE_LAYER || kind == CORE_SHAPE_POST;
    if (kind >= CORE_SHAPE_COUNT || thickness > (has_thickness ? CORE_FULL_HEIGHT : 0) ||
        pose >= CORE_POSE_NUMBERS)
        return false;
    material->shape = (CoreShape){(uint8_t)kind, (uint8_t)thickness};
    material->pose = core_pose_from_number(pose);
    return true;
}

static uint64_t hash_material(const CoreMaterial *material) {
    uint64_t hash = core_mix64(material->color);
    for (const char *letter = material->name; *letter; letter++)
        hash = core_mix64(hash + (unsigned char)*letter);
    return hash;
}

static uint64_t hash_pose(CoreMaterialId base, CorePose pose) {
    return core_mix64((uint64_t)base * CORE_POSE_NUMBERS + core_pose_number(pose));
}

CoreMaterialId core_palette_find_posed(const CorePalette *palette, CoreMaterialId material,
                                       CorePose pose) {
    const CoreMaterialId base = core_material_base(palette, material);
    if (core_pose_number(pose) == 0) return base;
    CORE_EACH_CANDIDATE (known, &palette->posed, hash_pose(base, pose))
        if (palette->variants[known].base == base &&
            core_pose_number(palette->materials[known].pose) == core_pose_number(pose))
            return (CoreMaterialId)known;
    return CORE_AIR;
}

// Gives one more id, which is its own base. `material` must not lie in the palette.
static bool append(CorePalette *palette, const CoreMaterial *material, CoreMaterialId *id,
                   CoreError *error) {
    if (palette->count == CORE_MAX_MATERIALS)
        return core_fail(error, "a world holds at most %d materials", CORE_MAX_MATERIALS - 1);
    const int added = palette->count ? (int)palette->count : 1;
    const int room = core_max(added + 1, FIRST_CAPACITY);
    if (!CORE_RESERVE(palette->materials, palette->capacity, room) ||
        !CORE_RESERVE(palette->variants, palette->variant_capacity, room))
        return core_fail_out_of_memory(error);
    palette->materials[CORE_AIR] = (CoreMaterial){0};
    palette->variants[CORE_AIR] = (CoreVariant){0};
    const CoreMaterialId own = *id = (CoreMaterialId)added;
    palette->materials[own] = *material;
    palette->variants[own] =
        (CoreVariant){.base = own, .loose = own, .cube = own, .turned = {own, own, own, own}};
    palette->count = (uint32_t)added + 1;
    return true;
}

// Takes back what was appended, and is in no index yet. Always false.
static bool truncate_to(CorePalette *palette, uint32_t count) {
    for (; palette->count > count; palette->count--)
        free(palette->variants[palette->count - 1].geometry);
    if (palette->textures.material_count > count) palette->textures.material_count = count;
    return false;
}

// Tiles stay upright when a cell is flipped, and a stair's top stays in line with the floor's.
static bool pose_texture(CorePalette *palette, CoreMaterialId id, CoreError *error) {
    const CoreMaterial *material = &palette->materials[id];
    CoreVariant *variant = &palette->variants[id];
    const CoreTexture *upright = core_texture_of(&palette->textures, variant->base);
    if (!upright) return true;
    CorePose pose = material->pose;
    const CoreShapeKind kind = core_shape_in_pose(material->shape, pose).kind;
    if (pose.tilt == CORE_FLIPPED || kind == CORE_SHAPE_TORCH || core_shape_joins(kind))
        pose.tilt = CORE_UPRIGHT;
    CoreTexture texture;
    if (!core_texture_pose(&palette->textures, upright, pose,
                           pose.tilt == CORE_ON_WALL || kind == CORE_SHAPE_CUBE, &texture, error))
        return false;
    variant->is_cut_out = false;
    for (int face = 0; variant->geometry && material->transparency == 0 && face < CORE_FACES;
         face++)
        variant->is_cut_out |= core_tile_has_alpha(&palette->textures, texture.faces[face]);
    return core_textures_assign(&palette->textures, id, &texture, error);
}

bool core_palette_set_texture(CorePalette *palette, CoreMaterialId base, const CoreTexture *texture,
                              CoreError *error) {
    assert(palette->variants[base].base == base);
    if (!core_textures_assign(&palette->textures, base, texture, error)) return false;
    for (uint32_t id = base; id < palette->count; id++)
        if (palette->variants[id].base == base && !pose_texture(palette, (CoreMaterialId)id, error))
            return false;
    return true;
}

// The water round a model's boxes keeps out no light, and nothing leans on it.
static bool discount_liquid(const CorePalette *palette, CoreGeometry *geometry, CoreError *error) {
    if (!geometry || !geometry->has_own_materials) return true;
    CorePiece pieces[CORE_MAX_PIECES];
    int count = 0;
    for (int i = 0; i < geometry->count; i++)
        if (!palette->materials[geometry->pieces[i].material].liquid)
            pieces[count++] = geometry->pieces[i];
    if (count == 0 || count == geometry->count) return true;
    CoreGeometry *dry = core_geometry_from_pieces(pieces, count);
    if (!dry) return core_fail_out_of_memory(error);
    geometry->covers = dry->covers;
    geometry->volume = dry->volume;
    free(dry);
    return true;
}

// Whatever it joins, it has the liquid that its base has as its last piece.
static CoreGeometry *create_flooded(CoreShape shape, CorePose pose, unsigned joins,
                                    const CoreGeometry *base) {
    CoreGeometry *dry = core_geometry_create(shape, pose, joins);
    if (!dry) return NULL;
    CorePiece pieces[CORE_MAX_PIECES];
    memcpy(pieces, dry->pieces, (size_t)dry->count * sizeof *pieces);
    const int count = core_flood_pieces(pieces, dry->count, CORE_MAX_PIECES,
                                        base->pieces[base->count - 1].material);
    free(dry);
    return core_geometry_from_pieces(pieces, count);
}

// For an id that has its base.
static bool give_shape(CorePalette *palette, CoreMaterialId id, unsigned joins, CoreError *error) {
    CoreVariant *variant = &palette->variants[id];
    const CoreMaterial *material = &palette->materials[id];
    const CoreShape shape = core_shape_in_pose(material->shape, material->pose);
    const CoreGeometry *upright = palette->variants[variant->base].geometry;
    const bool is_model = shape.kind == CORE_SHAPE_MODEL;
    const bool is_flooded = core_shape_joins(shape.kind) && upright && upright->has_own_materials;
    if (!variant->geometry && (is_model ? upright != NULL : !core_shape_is_cube(shape))) {
        variant->geometry = is_model     ? core_geometry_posed(upright, material->pose)
                            : is_flooded ? create_flooded(shape, material->pose, joins, upright)
                                         : core_geometry_create(shape, material->pose, joins);
        if (!variant->geometry) return core_fail_out_of_memory(error);
        variant->cube = palette->variants[variant->base].cube;
    }
    return discount_liquid(palette, variant->geometry, error) && pose_texture(palette, id, error);
}

static bool append_joined(CorePalette *palette, CoreMaterialId loose, CoreError *error) {
    const CoreMaterial material = palette->materials[loose];
    if (!core_shape_joins(core_shape_in_pose(material.shape, material.pose).kind)) return true;
    palette->variants[loose].first_joined = (CoreMaterialId)palette->count;
    for (unsigned joins = 0; joins < CORE_JOININGS; joins++) {
        CoreMaterialId id = CORE_AIR;
        if (!append(palette, &material, &id, error)) return false;
        palette->variants[id] = palette->variants[loose];
        palette->variants[id].geometry = NULL;
        if (!give_shape(palette, id, joins, error)) return false;
    }
    return true;
}

static bool append_posed(CorePalette *palette, CoreMaterialId base, CorePose pose,
                         CoreMaterialId *id, CoreError *error) {
    CoreMaterial material = palette->materials[base];
    material.pose = pose;
    if (!append(palette, &material, id, error)) return false;
    palette->variants[*id].base = base;
    return give_shape(palette, *id, 0, error) && append_joined(palette, *id, error);
}

static bool is_turnable(CoreShape shape, CorePose pose) {
    return pose.turn || pose.tilt == CORE_ON_WALL ||
           core_shape_has_front(core_shape_in_pose(shape, pose).kind);
}

// With all its other turns, if it has them, so that readers can turn it.
static bool append_turns(CorePalette *palette, CoreMaterialId base, CorePose pose,
                         CoreError *error) {
    const CoreShape shape = palette->materials[base].shape;
    const uint32_t first = palette->count;
    const int count = is_turnable(shape, pose) ? CORE_TURNS : 1;
    CoreMaterialId ids[CORE_TURNS] = {0};
    for (pose.turn = 0; pose.turn < count; pose.turn++) {
        ids[pose.turn] = core_palette_find_posed(palette, base, pose);
        if (!ids[pose.turn] && !append_posed(palette, base, pose, &ids[pose.turn], error))
            return false;
    }
    for (uint32_t id = first - 1; id < palette->count; id++) {
        const CoreMaterialId member = id < first ? base : (CoreMaterialId)id;
        pose = palette->materials[member].pose;
        if (!is_turnable(shape, pose) || palette->variants[member].loose != ids[pose.turn])
            continue;
        for (int turns = 0; turns < CORE_TURNS; turns++)
            palette->variants[member].turned[turns] = ids[(pose.turn + turns) % CORE_TURNS];
    }
    return true;
}

// Lets all that was appended from `first` on be found.
static bool publish(CorePalette *palette, uint32_t first, CoreError *error) {
    const CoreMaterialId own = (CoreMaterialId)core_max((int)first, 1);
    const size_t variants = palette->count - own - (palette->variants[own].base == own);
    if (!core_index_reserve(&palette->index, palette->index.count + 1) ||
        (variants && !core_index_reserve(&palette->posed, palette->posed.count + variants)))
        return core_fail_out_of_memory(error);
    for (uint32_t id = own; id < palette->count; id++) {
        const CoreMaterial *material = &palette->materials[id];
        const CoreVariant *variant = &palette->variants[id];
        if (variant->base == id)
            core_index_add(&palette->index, hash_material(material), (int)id);
        else if (variant->loose == id)
            core_index_add(&palette->posed, hash_pose(variant->base, material->pose), (int)id);
        palette->has_glow |= material->glow > 0;
        palette->has_shapes |= variant->geometry != NULL;
        palette->has_joins |= variant->first_joined != CORE_AIR;
    }
    return true;
}

static bool append_family(CorePalette *palette, CoreMaterialId base, CoreError *error) {
    if (!give_shape(palette, base, 0, error)) return false;
    CoreMaterialId cube = base;
    if (palette->variants[base].geometry &&
        !append_posed(palette, base, (CorePose){.height = CORE_FULL_HEIGHT}, &cube, error))
        return false;
    palette->variants[base].cube = cube;
    return append_joined(palette, base, error) && append_turns(palette, base, (CorePose){0}, error);
}

bool core_palette_add_model(CorePalette *palette, const CoreMaterial *material,
                            CoreGeometry *geometry, CoreMaterialId *id, CoreError *error) {
    assert(core_pose_number(material->pose) == 0 &&
           (!geometry || material->shape.kind == CORE_SHAPE_MODEL ||
            core_shape_joins(material->shape.kind)));
    const CoreMaterial copy = *material; // It may lie in the array that is about to move.
    const uint32_t count = palette->count;
    CoreMaterialId base = CORE_AIR;
    if (!append(palette, &copy, &base, error)) {
        free(geometry);
        return false;
    }
    palette->variants[base].geometry = geometry;
    if (!append_family(palette, base, error) || !publish(palette, count, error))
        return truncate_to(palette, count);
    *id = base;
    return true;
}

bool core_palette_pose(CorePalette *palette, CoreMaterialId material, CorePose pose,
                       CoreMaterialId *id, CoreError *error) {
    assert(pose.turn < CORE_TURNS && pose.tilt < CORE_TILT_COUNT &&
           pose.height <= CORE_FULL_HEIGHT);
    const CoreMaterialId base = core_material_base(palette, material);
    const uint32_t count = palette->count;
    if (base && !core_palette_find_posed(palette, base, pose) &&
        !(append_turns(palette, base, pose, error) && publish(palette, count, error)))
        return truncate_to(palette, count);
    *id = core_palette_find_posed(palette, base, pose);
    return true;
}

bool core_palette_add(CorePalette *palette, const CoreMaterial *material, CoreMaterialId *id,
                      CoreError *error) {
    const CorePose pose = material->pose;
    CoreMaterial upright = *material;
    upright.pose = (CorePose){0};
    const uint64_t hash = hash_material(&upright);
    CORE_EACH_CANDIDATE (known, &palette->index, hash)
        if (core_materials_look_alike(&palette->materials[known], &upright) &&
            strcmp(palette->materials[known].name, upright.name) == 0)
            return core_palette_pose(palette, (CoreMaterialId)known, pose, id, error);
    CoreMaterialId base = CORE_AIR;
    return core_palette_add_model(palette, &upright, NULL, &base, error) &&
           core_palette_pose(palette, base, pose, id, error);
}

CoreMaterialId core_palette_find_named(const CorePalette *palette, const char *name) {
    for (uint32_t id = 1; name[0] && id < palette->count; id++)
        if (core_spelling_is_same(palette->materials[id].name, name)) return (CoreMaterialId)id;
    return CORE_AIR;
}

const CoreMaterial *core_palette_get(const CorePalette *palette, CoreMaterialId id) {
    static const CoreMaterial air = {0};
    if (id == CORE_AIR) return &air;
    assert(id < palette->count);
    return &palette->materials[id];
}

void core_palette_free(CorePalette *palette) {
    truncate_to(palette, 0);
    free(palette->materials);
    free(palette->variants);
    core_index_free(&palette->posed);
    core_index_free(&palette->index);
    core_textures_free(&palette->textures);
    *palette = (CorePalette){0};
}

bool core_parse_color(const char *text, uint32_t *color) {
    if (text[0] != '#') return false;
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + digits] || (digits != 3 && digits != 6)) return false;
    uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    if (digits == 3) value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    *color = value;
    return true;
}
