#include "app/window/hosting/palette_copy.h"

#include <stdlib.h>
#include <string.h>

void app_palette_copy_free(CorePalette *copy) {
    void *arrays[] = {copy->materials,
                      copy->variants,
                      copy->index.slots,
                      copy->posed.slots,
                      copy->textures.texels,
                      copy->textures.of_material,
                      copy->textures.turned.slots};
    for (size_t i = 0; i < CORE_COUNT(arrays); i++) free(arrays[i]);
    *copy = (CorePalette){0};
}

static void *duplicate(const void *items, size_t count, size_t size, bool *has_memory) {
    void *copy = count ? malloc(count * size) : NULL;
    *has_memory &= copy || !count;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

#define DUPLICATE(items, count) ((items) = duplicate(items, count, sizeof *(items), &has_memory))

bool app_palette_copy_follow(CorePalette *copy, const CorePalette *palette) {
    if (copy->count == palette->count) return true;
    bool has_memory = true;
    CorePalette next = *palette;
    DUPLICATE(next.materials, next.count);
    DUPLICATE(next.variants, next.count);
    DUPLICATE(next.index.slots, next.index.capacity);
    DUPLICATE(next.posed.slots, next.posed.capacity);
    CoreTextures *textures = &next.textures;
    DUPLICATE(textures->of_material, textures->material_count);
    DUPLICATE(textures->turned.slots, textures->turned.capacity);
    if (textures->texel_count == copy->textures.texel_count) { // They are many, and seldom grow.
        textures->texels = copy->textures.texels;
        copy->textures.texels = NULL;
    } else {
        DUPLICATE(textures->texels, textures->texel_count);
    }
    app_palette_copy_free(copy);
    *copy = next;
    if (!has_memory) app_palette_copy_free(copy);
    return has_memory;
}
