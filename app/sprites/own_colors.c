#include "app/sprites/own_colors.h"

#include "core/base/bytes.h"
#include "core/image/swatches.h"
#include "core/math/maths.h"

#include <math.h>
#include <stdlib.h>

// How much more a change of hue or saturation counts than one of lightness, squared.
#define TINT_WEIGHT 12.0F

enum { CACHE_BITS = 14 };

typedef struct {
    float lightness, tint[2]; // Oklab's L; and its a and b over that, which shade leaves alone.
} Tone;

typedef struct {
    uint32_t color;
    Tone tone;
} Paint;

typedef struct {
    uint64_t key; // Both colours, plus 1.
    uint32_t color;
} Known;

typedef struct {
    Known cache[1 << CACHE_BITS];
    int count;
    Paint paints[];
} Painter;

static Tone tone_of(uint32_t color) {
    float c[3];
    core_linear_from_color(color, c);
    const float l = cbrtf(0.41222147F * c[0] + 0.53633254F * c[1] + 0.05144599F * c[2]);
    const float m = cbrtf(0.21190350F * c[0] + 0.68069955F * c[1] + 0.10739696F * c[2]);
    const float s = cbrtf(0.08830246F * c[0] + 0.28171884F * c[1] + 0.62997870F * c[2]);
    const float lightness = 0.21045426F * l + 0.79361779F * m - 0.00407205F * s;
    const float over = 1 / (lightness + 0.25F); // Near black, a hue means little.
    return (Tone){lightness,
                  {(1.97799850F * l - 2.42859221F * m + 0.45059371F * s) * over,
                   (0.02590404F * l + 0.78277177F * m - 0.80867577F * s) * over}};
}

static uint32_t choose(const Painter *painter, uint32_t lit, uint32_t unlit) {
    const Tone own = tone_of(unlit);
    const float lightness = tone_of(lit).lightness;
    uint32_t best = 0;
    float least = INFINITY;
    for (const Paint *paint = painter->paints; paint < painter->paints + painter->count; paint++) {
        const float l = paint->tone.lightness - lightness, a = paint->tone.tint[0] - own.tint[0],
                    b = paint->tone.tint[1] - own.tint[1];
        const float distance = l * l + TINT_WEIGHT * (a * a + b * b);
        if (distance >= least) continue;
        least = distance;
        best = paint->color;
    }
    return best;
}

static uint32_t paint_for(Painter *painter, const uint8_t *lit, const uint8_t *unlit) {
    const uint32_t colors[] = {(uint32_t)core_get_big(lit, 3), (uint32_t)core_get_big(unlit, 3)};
    const uint64_t key = ((uint64_t)colors[0] << 24 | colors[1]) + 1;
    Known *known = &painter->cache[core_mix64(key) >> (64 - CACHE_BITS)];
    if (known->key != key) *known = (Known){key, choose(painter, colors[0], colors[1])};
    return known->color;
}

bool app_keep_own_colors(const VxkWorld *world, const VxkImage *lit, const VxkImage *unlit,
                         uint32_t background, CoreError *error) {
    VxkWorldInfo info;
    if (!vxk_world_info(world, &info, error)) return false;
    Painter *painter = calloc(1, sizeof *painter + (size_t)info.material_count * sizeof(Paint));
    if (!painter) return core_fail_out_of_memory(error);
    VxkMaterial material;
    for (int id = 1; id < info.material_count; id++)
        if (vxk_material_get(world, (VxkMaterialId)id, &material, NULL))
            painter->paints[painter->count++] = (Paint){material.color, tone_of(material.color)};
    for (size_t at = 0; at < 4 * (size_t)lit->width * (size_t)lit->height; at += 4) {
        uint8_t *pixel = (uint8_t *)lit->pixels + at;
        const uint8_t *plain = (const uint8_t *)unlit->pixels + at;
        const bool shows = plain[3] >= CORE_LEAST_SOLID_ALPHA;
        core_put_big(pixel, shows ? paint_for(painter, pixel, plain) << 8 | 0xff : background, 4);
    }
    free(painter);
    return true;
}
