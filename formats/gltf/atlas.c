#include "formats/gltf/atlas.h"

#include "core/base/list.h"
#include "core/cells/optics.h"
#include "core/image/png_encoder.h"
#include "formats/gltf/tiles.h"

#include <stdlib.h>

// GPUs compress a picture in blocks of 4 by 4, and each of those then has one exact colour.
enum { LEAST_SQUARE = 4, MOST_SIDE = 8192 };

typedef enum { COLORS, FINISH, GLOW } Layer;

static bool is_before(const void *item, const void *key) {
    const FormatSurfaceCoat *a = item, *b = key;
    if (a->material != b->material) return a->material < b->material;
    return a->tile.side != b->tile.side ? a->tile.side < b->tile.side
                                        : a->tile.first < b->tile.first;
}

int gltf_atlas_find(const GltfAtlas *atlas, FormatSurfaceCoat coat) {
    return (int)core_lower_bound(atlas->coats.at, (size_t)atlas->coats.count, sizeof coat, &coat,
                                 is_before);
}

bool gltf_atlas_add(GltfAtlas *atlas, const FormatSurface *surface) {
    for (uint32_t i = 0; i < surface->part_count; i++) {
        const FormatSurfaceCoat coat = surface->parts[i].coat;
        const int at = gltf_atlas_find(atlas, coat), later = atlas->coats.count - at;
        if (later && !is_before(&coat, &atlas->coats.at[at])) continue;
        if (!CORE_APPEND(atlas->coats, coat)) return false;
        memmove(atlas->coats.at + at + 1, atlas->coats.at + at, (size_t)later * sizeof coat);
        atlas->coats.at[at] = coat;
    }
    return true;
}

static double glow_of(const GltfAtlas *atlas, FormatSurfaceCoat coat) {
    const CoreMaterial *material = &atlas->palette->materials[coat.material];
    if (coat.tile.side && core_tile_emits(&atlas->palette->textures, coat.tile))
        return fmax(material->glow, 1);
    return material->color ? material->glow : 0;
}

static uint8_t byte_of(double share) { return (uint8_t)(255 * share + 0.5); }

static void find_texel(const GltfAtlas *atlas, FormatSurfaceCoat coat, Layer layer, int x, int y,
                       uint8_t rgba[4]) {
    const CoreMaterial *material = &atlas->palette->materials[coat.material];
    const CoreTextures *textures = &atlas->palette->textures;
    const uint32_t side = coat.tile.side, square = (uint32_t)atlas->square;
    core_put_big(rgba, material->color, 3);
    rgba[3] = byte_of(1.0 - core_plain_transparency(material));
    if (side)
        format_tile_texel(textures, coat.tile,
                          layer == GLOW && core_tile_emits(textures, coat.tile) ? CORE_MAP_EMISSION
                                                                                : CORE_MAP_COLOR,
                          (uint32_t)y * side / square * side + (uint32_t)x * side / square, rgba);
    if (layer == COLORS) return;
    if (layer == FINISH)
        core_put_big(rgba,
                     (uint32_t)byte_of(gltf_roughness_of(material)) << 8 | byte_of(material->shine),
                     3);
    for (int i = 0; layer == GLOW && i < 3; i++)
        rgba[i] = byte_of(core_srgb_from_linear(core_linear_from_srgb(rgba[i] / 255.0) *
                                                glow_of(atlas, coat) / atlas->most_glow));
    rgba[3] = UINT8_MAX;
}

static bool paint_layer(GltfAtlas *atlas, Layer layer) {
    const int square = atlas->square, side = square * atlas->columns;
    CoreImage image;
    if (!core_image_create(&image, side, side, CORE_IMAGE_RGBA, &(CoreError){0})) return false;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            uint8_t *rgba = image.rgba + 4 * ((size_t)y * (size_t)side + (size_t)x);
            const int coat = y / square * atlas->columns + x / square;
            rgba[3] = UINT8_MAX;
            if (coat < atlas->coats.count)
                find_texel(atlas, atlas->coats.at[coat], layer, x % square, y % square, rgba);
        }
    atlas->images[atlas->image_count] = core_png_encode(&image);
    core_image_free(&image);
    return atlas->images[atlas->image_count++].bytes != NULL;
}

bool gltf_atlas_paint(GltfAtlas *atlas) {
    if (atlas->coats.count == 0) return true;
    atlas->square = LEAST_SQUARE;
    for (int i = 0; i < atlas->coats.count; i++) {
        const FormatSurfaceCoat coat = atlas->coats.at[i];
        const CoreMaterial *material = &atlas->palette->materials[coat.material];
        atlas->square = core_max(atlas->square, (int)coat.tile.side);
        atlas->most_glow = fmax(atlas->most_glow, glow_of(atlas, coat));
        atlas->has_finish |= material->shine > 0 || gltf_roughness_of(material) < 1;
    }
    atlas->columns = 1;
    while (atlas->columns * atlas->columns < atlas->coats.count) atlas->columns *= 2;
    atlas->square = core_min(atlas->square, MOST_SIDE / atlas->columns);
    return paint_layer(atlas, COLORS) && (!atlas->has_finish || paint_layer(atlas, FINISH)) &&
           (atlas->most_glow == 0 || paint_layer(atlas, GLOW));
}

void gltf_atlas_free(GltfAtlas *atlas) {
    free(atlas->coats.at);
    for (int i = 0; i < atlas->image_count; i++) core_bytes_free(&atlas->images[i]);
}

void gltf_atlas_place(const GltfAtlas *atlas, int coat, const double on_tile[2], float place[2]) {
    const double margin = 0.02 / atlas->square; // Or its edge would show the next square.
    const int corner[2] = {coat % atlas->columns, coat / atlas->columns};
    for (int i = 0; i < 2; i++)
        place[i] =
            (float)((corner[i] + core_clamp_real(on_tile[i], margin, 1 - margin)) / atlas->columns);
}

bool gltf_atlas_is_blended(const GltfAtlas *atlas, FormatSurfaceCoat coat) {
    return !coat.tile.side && atlas->palette->materials[coat.material].transparency > 0;
}

json_t *gltf_atlas_describe_material(const GltfAtlas *atlas, bool is_blended) {
    json_t *surface = json_pack("{s{si}}", "baseColorTexture", "index", 0);
    surface = atlas->has_finish
                  ? gltf_with(surface, "metallicRoughnessTexture", json_pack("{si}", "index", 1))
                  : gltf_with(surface, "metallicFactor", json_real(0));
    json_t *result = json_pack("{ss so}", "name", is_blended ? "palette-clear" : "palette",
                               "pbrMetallicRoughness", surface);
    bool has_holes = false, has_backs = false, glows = false;
    for (int i = 0; i < atlas->coats.count; i++) {
        const FormatSurfaceCoat coat = atlas->coats.at[i];
        if (gltf_atlas_is_blended(atlas, coat) != is_blended) continue;
        has_holes |= coat.tile.side > 0;
        has_backs |= atlas->palette->materials[coat.material].shape.kind == CORE_SHAPE_CROSS;
        glows |= glow_of(atlas, coat) > 0;
    }
    if (is_blended || has_holes)
        result = gltf_with(result, "alphaMode", json_string(is_blended ? "BLEND" : "MASK"));
    if (has_backs) result = gltf_with(result, "doubleSided", json_true());
    if (!glows) return result;
    result =
        gltf_with(result, "emissiveTexture", json_pack("{si}", "index", atlas->image_count - 1));
    return gltf_with_glow(result, (const double[]){1, 1, 1}, atlas->most_glow);
}
