#include "formats/meshes/tiles.h"

#include "core/image/png_encoder.h"

static uint8_t srgb_of_root(uint8_t root) {
    return (uint8_t)(255 * core_srgb_from_linear(root * root / (255.0 * 255)) + 0.5);
}

CoreBytes format_tile_png(const CoreTextures *textures, CoreTile tile, CoreMap map) {
    CoreImage image;
    if (!core_image_create(&image, (int)tile.side, (int)tile.side, CORE_IMAGE_RGBA,
                           &(CoreError){0}))
        return (CoreBytes){0};
    const bool has_holes = map == CORE_MAP_COLOR && core_tile_has_alpha(textures, tile);
    const CoreTexel *texels = core_tile_level(textures, tile, tile.side);
    for (size_t i = 0; i < (size_t)tile.side * tile.side; i++) {
        const uint8_t *roots = map == CORE_MAP_COLOR ? texels[i].color : texels[i].emission;
        for (size_t channel = 0; channel < 3; channel++)
            image.rgba[4 * i + channel] = srgb_of_root(roots[channel]);
        image.rgba[4 * i + 3] = has_holes ? texels[i].cover : UINT8_MAX;
    }
    const CoreBytes png = core_png_encode(&image);
    core_image_free(&image);
    return png;
}
