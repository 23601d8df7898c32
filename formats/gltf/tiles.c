#include "formats/gltf/tiles.h"

#include "core/image/png_encoder.h"

static uint8_t srgb_of_root(uint8_t root) {
    return (uint8_t)(255 * core_srgb_from_linear(root * root / (255.0 * 255)) + 0.5);
}

void format_tile_texel(const CoreTextures *textures, CoreTile tile, CoreMap map, size_t index,
                       uint8_t rgba[4]) {
    const CoreTexel *texel = core_tile_level(textures, tile, tile.side) + index;
    const uint8_t *roots = map == CORE_MAP_COLOR ? texel->color : texel->emission;
    for (size_t channel = 0; channel < 3; channel++) rgba[channel] = srgb_of_root(roots[channel]);
    rgba[3] =
        map == CORE_MAP_COLOR && core_tile_has_alpha(textures, tile) ? texel->cover : UINT8_MAX;
}

CoreBytes format_tile_png(const CoreTextures *textures, CoreTile tile, CoreMap map) {
    CoreImage image;
    if (!core_image_create(&image, (int)tile.side, (int)tile.side, CORE_IMAGE_RGBA,
                           &(CoreError){0}))
        return (CoreBytes){0};
    for (size_t i = 0; i < (size_t)tile.side * tile.side; i++)
        format_tile_texel(textures, tile, map, i, image.rgba + 4 * i);
    const CoreBytes png = core_png_encode(&image);
    core_image_free(&image);
    return png;
}
