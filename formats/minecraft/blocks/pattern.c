#include "formats/minecraft/blocks/pattern.h"

#include "core/math/maths.h"

#include <string.h>

enum { WHITE = 0xffffff };

static bool cut_layer(CoreTextures *store, const CoreImage *image, const uint8_t *layers, int layer,
                      float hole_shade, FormatPatternLayer *cut, CoreError *error) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    uint32_t sums[3] = {0}, own = 0, solid = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = image->rgba + 4 * i;
        solid += pixel[3] > 0;
        if (layers[i] != layer || pixel[3] == 0) continue;
        own++;
        for (int channel = 0; channel < 3; channel++) sums[channel] += pixel[channel];
    }
    if (own == 0 && layer > 0) return true;
    CoreImage maps[CORE_MAP_COUNT] = {0};
    if (!core_image_create(maps, image->width, image->height, CORE_IMAGE_RGBA, error)) return false;
    for (size_t i = 0; i < 4 * count; i++) {
        const bool is_hole = image->rgba[i | 3] == 0;
        if (i % 4 == 3 || (layers[i / 4] == layer && !is_hole))
            maps->rgba[i] = image->rgba[i];
        else if (is_hole && own && layer == 0)
            maps->rgba[i] = (uint8_t)(hole_shade * (float)sums[i % 4] / (float)own);
    }
    const CoreCutting cutting = {maps, 0, 0, image->width, WHITE, false, true};
    const bool is_cut = core_textures_cut(store, &cutting, &cut->tile, error);
    core_image_free(maps);
    cut->share = solid ? (float)own / (float)solid : 0;
    for (int channel = 0; own && channel < 3; channel++)
        cut->mean[channel] = (float)core_linear_from_srgb(sums[channel] / (255.0 * own));
    return is_cut;
}

bool format_pattern_create(CoreTextures *store, const CoreImage *image, const uint8_t *layers,
                           float hole_shade, FormatPattern *pattern, CoreError *error) {
    *pattern = (FormatPattern){0};
    for (int layer = 0; layer < FORMAT_LAYERS; layer++)
        if (!cut_layer(store, image, layers, layer, hole_shade, &pattern->layers[layer], error))
            return false;
    return true;
}

static void color_of(const FormatPatternLayer *layer, uint32_t color, float linear[3]) {
    if (layer->keeps_color || layer->share == 0)
        memcpy(linear, layer->mean, sizeof layer->mean);
    else
        core_linear_from_color(color, linear);
}

// Texels hold square roots of light.
static void find_scales(const FormatPatternLayer *layer, uint32_t color, float scales[3]) {
    color_of(layer, color, scales);
    for (int channel = 0; channel < 3; channel++)
        scales[channel] = sqrtf(scales[channel] / fmaxf(layer->mean[channel], 1e-4f));
}

static uint8_t to_byte(float root) { return (uint8_t)core_min((int)(root + 0.5f), UINT8_MAX); }

bool format_pattern_paint(const CoreTextures *store, const FormatPattern *pattern,
                          const uint32_t colors[FORMAT_LAYERS], unsigned glows,
                          CoreTextures *textures, CoreTile *tile, CoreError *error) {
    const FormatPatternLayer *layers = pattern->layers;
    if (!core_textures_make_room(textures, layers[0].tile.side, tile, error)) return false;
    float scales[FORMAT_LAYERS][3];
    for (int layer = 0; layer < FORMAT_LAYERS; layer++)
        find_scales(&layers[layer], colors[layer], scales[layer]);
    const uint32_t count = core_tile_texel_count(tile->side);
    CoreTexel *to = memcpy(textures->texels + tile->first, store->texels + layers[0].tile.first,
                           count * sizeof *to);
    if (!glows && !layers[1].tile.side) {
        for (int channel = 0; channel < 3; channel++) {
            const int scale = (int)(fminf(scales[0][channel], UINT8_MAX) * 256 + 0.5f);
            for (uint32_t i = 0; i < count; i++)
                to[i].color[channel] =
                    (uint8_t)core_min((to[i].color[channel] * scale + 128) >> 8, UINT8_MAX);
        }
        return true;
    }
    const CoreTexel *second = layers[1].tile.side ? store->texels + layers[1].tile.first : NULL;
    for (uint32_t i = 0; i < count; i++)
        for (int channel = 0; channel < 3; channel++) {
            const float a = (float)to[i].color[channel] * scales[0][channel];
            const float b = second ? (float)second[i].color[channel] * scales[1][channel] : 0;
            to[i].color[channel] = to_byte(sqrtf(a * a + b * b));
            if (!glows) continue;
            to[i].emission[channel] =
                to_byte(sqrtf((glows & 1 ? a * a : 0) + (glows & 2 ? b * b : 0)));
            to[i].emits |= to[i].emission[channel] > 0;
        }
    return true;
}

float format_pattern_add_mean(const FormatPattern *pattern, const uint32_t colors[FORMAT_LAYERS],
                              unsigned layers, float sum[3]) {
    float share = 0;
    for (int layer = 0; layer < FORMAT_LAYERS; layer++) {
        const FormatPatternLayer *own = &pattern->layers[layer];
        if (!(layers >> layer & 1) || own->share == 0) continue;
        float linear[3];
        color_of(own, colors[layer], linear);
        for (int channel = 0; channel < 3; channel++) sum[channel] += own->share * linear[channel];
        share += own->share;
    }
    return share;
}
