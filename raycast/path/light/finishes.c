#include "raycast/path/light/finishes.h"

#include "core/cells/optics.h"
#include "core/math/maths.h"
#include "render/look.h"

#include <stdlib.h>

#define LN_2 0.6931471805599453
#define DARKEST_FILTER 1e-4 // Keeps the absorption of a pure colour finite.

void path_finishes_free(PathFinishes *table) {
    free(table->paints);
    free(table->finishes);
    *table = (PathFinishes){0};
}

static int traits_of(const CoreMaterial *material) {
    const int clear = material->cloud    ? PATH_IS_CLOUD
                      : material->liquid ? PATH_IS_LIQUID
                                         : PATH_IS_GLASS;
    return (material->transparency > 0 ? clear | PATH_HAS_FINISH : 0) |
           (material->shine > 0 ? PATH_HAS_FINISH : 0) |
           (int)(material->variation * PATH_MOST_VARIATION + 0.5f);
}

static void add_texture(PathFinish *finish, const CoreMaterial *material,
                        const CoreTextures *textures, const CoreTexture *texture) {
    const float glow = fmaxf(material->glow, 1);
    float cover = 0;
    memset(finish->emission, 0, sizeof finish->emission);
    for (int face = 0; face < CORE_FACES; face++) {
        const CoreTexel *mean = core_tile_level(textures, texture->faces[face], 1);
        cover += (float)mean->cover / (255 * CORE_FACES);
        for (int channel = 0; channel < 3; channel++)
            finish->emission[channel] +=
                (float)(mean->emission[channel] * mean->emission[channel]) * glow /
                (255 * 255 * CORE_FACES);
    }
    finish->texel_glow = glow / core_emission_strength(material->glow);
    finish->mean_transparency *= 1 - cover;
    finish->traits |= PATH_IS_TEXTURED;
}

// The raycaster's liquid takes the colours that it lacks, and a little of all. Here that little is
// what scatters, and gives deep water its colour.
static void fill_liquid(PathFinish *finish, const RenderLook *look, const double color[3]) {
    const float *taken = look->absorption;
    const float of_all = fminf(fminf(taken[0], taken[1]), taken[2]);
    finish->scattering = 2 * of_all;
    for (int channel = 0; channel < 3; channel++) {
        finish->absorption[channel] += taken[channel] - of_all;
        finish->body[channel] =
            (float)fmin(0.75 * color[channel] * (double)taken[channel] / fmax(of_all, 1e-6), 0.8);
    }
}

static void fill_inside(PathFinish *finish, const CoreMaterial *material, const RenderLook *look,
                        const double color[3]) {
    const bool is_glass = finish->traits & PATH_IS_GLASS;
    const double brightest = fmax(fmax(color[0], color[1]), fmax(color[2], 0.04));
    for (int channel = 0; channel < 3; channel++) {
        finish->tint[channel] = is_glass ? (float)sqrt(color[channel] / brightest) : 1;
        finish->body[channel] = (float)color[channel];
        if (!material->cloud)
            finish->absorption[channel] = (float)(-material->density * LN_2 *
                                                  core_log2(fmax(color[channel], DARKEST_FILTER)));
    }
    if (!is_glass) finish->transparency = finish->mean_transparency = 1;
    if (material->cloud) {
        // With no density, it is as clear as one cell of it would be with a surface.
        finish->scattering = material->density > 0
                                 ? material->density
                                 : (float)(-LN_2 * core_log2(material->transparency));
        finish->alpha = 0;
        return;
    }
    finish->index = core_refraction_of(material);
    if (!is_glass) fill_liquid(finish, look, color);
}

static PathPaint paint_of(const double color[3], int traits) {
    PathPaint paint = {.traits = (uint16_t)traits};
    for (int channel = 0; channel < 3; channel++)
        paint.albedo[channel] = (uint16_t)(color[channel] * PATH_MOST_ALBEDO + 0.5);
    return paint;
}

static void describe(const CorePalette *palette, CoreMaterialId id, PathFinish *finish,
                     PathPaint paints[2]) {
    const CoreMaterial *material = core_palette_get(palette, id);
    *finish = (PathFinish){material->transparency,
                           material->shine,
                           material->transparency,
                           .alpha = material->roughness * material->roughness,
                           .index = 1,
                           .traits = traits_of(material)};
    double sides[3], top[3];
    for (int channel = 0; channel < 3; channel++) {
        sides[channel] = top[channel] =
            core_linear_from_srgb((material->color >> (16 - 8 * channel) & 0xff) / 255.0);
        finish->emission[channel] = (float)(material->glow * sides[channel]);
    }
    const CoreTexture *texture = core_texture_of(&palette->textures, id);
    if (texture) {
        const unsigned ends = 1 << CORE_TOP_FACE | 1 << CORE_BOTTOM_FACE;
        core_texture_mean(&palette->textures, texture, (1 << CORE_FACES) - 1 - ends, sides);
        core_texture_mean(&palette->textures, texture, 1 << CORE_TOP_FACE, top);
        add_texture(finish, material, &palette->textures, texture);
    }
    RenderLook look;
    render_find_looks(palette, id, id + 1U, &look);
    if (material->transparency > 0) fill_inside(finish, material, &look, sides);
    const bool is_torch = material->shape.kind == CORE_SHAPE_TORCH && core_geometry_of(palette, id);
    finish->seen_glow = is_torch ? PATH_TORCH_AREA / CORE_FACES : 1;
    for (int channel = 0; channel < 3; channel++) finish->emission[channel] /= finish->seen_glow;
    finish->brightness = (finish->emission[0] + finish->emission[1] + finish->emission[2]) / 3;
    finish->traits |= finish->brightness > 0 ? PATH_GLOWS : 0;
    paints[0] = paint_of(sides, finish->traits);
    paints[1] = paint_of(top, finish->traits);
}

bool path_finishes_follow(PathFinishes *table, const CorePalette *palette) {
    const uint32_t count = palette->count ? palette->count : 1;
    if (count == table->count) return true;
    path_finishes_free(table);
    table->paints = calloc(2 * (size_t)count, sizeof *table->paints);
    table->finishes = calloc(count, sizeof *table->finishes);
    if (!table->paints || !table->finishes) return false;
    table->count = count;
    table->finishes[CORE_AIR] = (PathFinish){.transparency = 1,
                                             .mean_transparency = 1,
                                             .index = 1,
                                             .tint = {1, 1, 1},
                                             .traits = PATH_HAS_FINISH};
    table->paints[0].traits = table->paints[1].traits = PATH_HAS_FINISH;
    for (size_t id = 1; id < count; id++) {
        describe(palette, (CoreMaterialId)id, &table->finishes[id], &table->paints[2 * id]);
        table->traits |= table->finishes[id].traits;
    }
    table->has_clear = table->traits & (PATH_IS_GLASS | PATH_IS_LIQUID | PATH_IS_CLOUD);
    return true;
}
