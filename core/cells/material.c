#include "core/cells/material.h"

#include "core/math/maths.h"

#include <assert.h>
#include <stdlib.h>

static bool materials_equal(const CoreMaterial *a, const CoreMaterial *b) {
    return a->color == b->color && a->transparency == b->transparency && a->shine == b->shine &&
           a->glow == b->glow && a->variation == b->variation && a->liquid == b->liquid &&
           strcmp(a->name, b->name) == 0;
}

// The slot that holds an equal material, or the empty one where it belongs.
static CoreMaterialId *find_slot(const CorePalette *palette, const CoreMaterial *material) {
    uint64_t hash = core_mix64(material->color);
    for (const char *letter = material->name; *letter; letter++)
        hash = core_mix64(hash + (unsigned char)*letter);
    for (;; hash++) {
        CoreMaterialId *slot = &palette->index[hash & (2 * palette->capacity - 1)];
        if (*slot == CORE_AIR || materials_equal(&palette->materials[*slot], material)) return slot;
    }
}

static bool grow(CorePalette *palette) {
    uint32_t capacity = palette->capacity ? 2 * palette->capacity : 64;
    CoreMaterial *materials = realloc(palette->materials, capacity * sizeof *materials);
    if (!materials) return false;
    palette->materials = materials;
    CoreMaterialId *index = calloc(2 * (size_t)capacity, sizeof *index);
    if (!index) return false;
    free(palette->index);
    palette->index = index;
    palette->capacity = capacity;
    if (palette->count == 0) materials[palette->count++] = (CoreMaterial){0};
    for (uint32_t id = 1; id < palette->count; id++)
        *find_slot(palette, &materials[id]) = (CoreMaterialId)id;
    return true;
}

bool core_palette_add(CorePalette *palette, const CoreMaterial *material, CoreMaterialId *id,
                      CoreError *error) {
    if (palette->count == palette->capacity && palette->capacity < CORE_MAX_MATERIALS &&
        !grow(palette))
        return core_fail_out_of_memory(error);
    CoreMaterialId *slot = find_slot(palette, material);
    if (*slot == CORE_AIR) {
        if (palette->count == CORE_MAX_MATERIALS)
            return core_fail(error, "a world holds at most %d materials", CORE_MAX_MATERIALS - 1);
        palette->materials[palette->count] = *material;
        palette->has_glow |= material->glow > 0;
        *slot = (CoreMaterialId)palette->count++;
    }
    *id = *slot;
    return true;
}

const CoreMaterial *core_palette_get(const CorePalette *palette, CoreMaterialId id) {
    static const CoreMaterial air = {0};
    if (id == CORE_AIR) return &air;
    assert(id < palette->count);
    return &palette->materials[id];
}

void core_palette_free(CorePalette *palette) {
    free(palette->materials);
    free(palette->index);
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

double core_linear_from_srgb(double value) {
    return value <= 0.04045 ? value / 12.92 : core_power((value + 0.055) / 1.055, 2.4);
}

double core_srgb_from_linear(double value) {
    return value <= 0.04045 / 12.92 ? value * 12.92 : 1.055 * core_power(value, 1 / 2.4) - 0.055;
}
