#include "core/cells/material.h"

#include "core/base/list.h"
#include "core/base/spelling.h"
#include "core/math/maths.h"

#include <assert.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

bool core_materials_look_alike(const CoreMaterial *a, const CoreMaterial *b) {
    return a->color == b->color && a->transparency == b->transparency && a->shine == b->shine &&
           a->glow == b->glow && a->variation == b->variation && a->liquid == b->liquid &&
           a->roughness == b->roughness && a->refraction == b->refraction &&
           a->density == b->density && a->cloud == b->cloud;
}

static uint64_t hash_material(const CoreMaterial *material) {
    uint64_t hash = core_mix64(material->color);
    for (const char *letter = material->name; *letter; letter++)
        hash = core_mix64(hash + (unsigned char)*letter);
    return hash;
}

bool core_palette_add(CorePalette *palette, const CoreMaterial *material, CoreMaterialId *id,
                      CoreError *error) {
    const uint64_t hash = hash_material(material);
    CORE_EACH_CANDIDATE (known, &palette->index, hash) {
        if (!core_materials_look_alike(&palette->materials[known], material) ||
            strcmp(palette->materials[known].name, material->name) != 0)
            continue;
        *id = (CoreMaterialId)known;
        return true;
    }
    if (palette->count == CORE_MAX_MATERIALS)
        return core_fail(error, "a world holds at most %d materials", CORE_MAX_MATERIALS - 1);
    const CoreMaterial copy = *material; // It may lie in the array that is about to move.
    const int added = palette->count ? (int)palette->count : 1;
    if (!CORE_RESERVE(palette->materials, palette->capacity, core_max(added + 1, FIRST_CAPACITY)) ||
        !core_index_add(&palette->index, hash, added))
        return core_fail_out_of_memory(error);
    if (palette->count == 0) palette->materials[CORE_AIR] = (CoreMaterial){0};
    palette->materials[added] = copy;
    palette->count = (uint32_t)added + 1;
    palette->has_glow |= copy.glow > 0;
    *id = (CoreMaterialId)added;
    return true;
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
    free(palette->materials);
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
