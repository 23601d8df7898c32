// Smooths the soft light, by a-trous passes that mix only samples of one plane, and less so where
// they differ by more than their noise.
//
// Each pair of pixels trades light evenly, so the filter keeps the picture's mean. Dividing by the
// sum of the weights instead would lose the rare bright samples, and darken a room by percents.
#include "raycast/path/picture/kernels.h"
#include "raycast/path/walk/vectors.h"

enum { PASSES = 4, VARIANCE = 3, FEWEST_SAMPLES = 4 };
_Static_assert(1 << PASSES == PATH_FILTER_REACH, "the passes and the variance reach that far");
#define TOLERANCE 3.0f // Of the square of a gap, over its variance.

// Of a pixel of the area, in the chunk.
static int word_at(PathRectangle area, int x, int y) {
    return (y - area.top + PATH_FILTER_REACH) * PATH_CHUNK_STRIDE + x - area.left +
           PATH_FILTER_REACH;
}

// What lies outside the sheet is on no plane.
static void copy_field(const PathSheet *sheet, PathRectangle area, int field, void *plane) {
    const int left = core_max(area.left - PATH_FILTER_REACH, sheet->area.left),
              right = core_min(area.right + PATH_FILTER_REACH, sheet->area.right);
    for (int y = area.top - PATH_FILTER_REACH; y < area.bottom + PATH_FILTER_REACH; y++) {
        const bool is_inside = y >= sheet->area.top && y < sheet->area.bottom;
        if (!is_inside || right - left < PATH_CHUNK_STRIDE)
            memset((float *)plane + word_at(area, area.left - PATH_FILTER_REACH, y), 0,
                   PATH_CHUNK_STRIDE * sizeof(float));
        if (is_inside)
            memcpy((float *)plane + word_at(area, left, y), path_sheet_at(sheet, field, left, y),
                   (size_t)(right - left) * sizeof(float));
    }
}

// One layer of a vector of pixels, and the same plane in those some way off.
typedef struct {
    Ints key;
    Floats share, light[4];
} Taps;

SIMD_INLINE void load_own(const PathChunk *chunk, const PathChunkLight *lights, int layer, int at,
                          Taps *own) {
    own->key = ints_load(&chunk->keys[layer][at]);
    own->share = floats_load(&chunk->shares[layer][at]);
    SIMD_UNROLL
    for (int part = 0; part < 4; part++)
        own->light[part] = floats_load(&lights[layer].light[part][at]);
}

// The share is 0 in a lane that has no such plane.
SIMD_INLINE void load_alike(const PathChunk *chunk, const PathChunkLight *lights, Ints key, int at,
                            Taps *other) {
    Ints rest = ~ints_equal(key, ints(PATH_NO_KEY));
    *other = (Taps){0};
    SIMD_UNROLL
    for (int layer = 0; layer < PATH_LAYERS; layer++) {
        const Ints lanes = rest & ints_equal(ints_load(&chunk->keys[layer][at]), key);
        other->share =
            (Floats)((Ints)other->share | (lanes & ints_load(&chunk->shares[layer][at])));
        SIMD_UNROLL
        for (int part = 0; part < 4; part++)
            other->light[part] = (Floats)((Ints)other->light[part] |
                                          (lanes & ints_load(&lights[layer].light[part][at])));
        rest &= ~lanes;
        if (!path_any(rest)) break;
    }
}

SIMD_INLINE Floats level_of(const Taps *taps) {
    return taps->light[0] + taps->light[1] + taps->light[2];
}

SIMD_INLINE int tap_offset(int tap, int step) {
    return ((tap / 3 - 1) * PATH_CHUNK_STRIDE + tap % 3 - 1) * step;
}

// The shares are still counts, and the variance a mean square. A pixel has too few samples to know
// its own variance, so it is at least that of its neighbours. One with a rare bright sample has
// more, and gives most of that away.
SIMD_INLINE void find_variance(const PathChunk *chunk, const PathChunkLight *lights, int at,
                               Taps *own) {
    Floats count = floats(0), sum = floats(0), squares = floats(0);
    for (int tap = 0; tap < 9; tap++) {
        Taps other;
        load_alike(chunk, lights, own->key, at + tap_offset(tap, 1), &other);
        count += other.share;
        sum += other.share * level_of(&other);
        squares += other.share * other.light[VARIANCE];
    }
    const Floats inverse = 1.0f / floats_max(count, floats(1)), mean = sum * inverse;
    const Floats variance = floats_max(squares * inverse - mean * mean, floats(0));
    const Floats alone = own->light[VARIANCE] - level_of(own) * level_of(own);
    own->light[VARIANCE] = floats_select(floats_less(count, floats(FEWEST_SAMPLES)),
                                         squares * inverse, floats_max(variance, alone)) /
                           floats_max(own->share, floats(1));
}

SIMD_INLINE void smooth(const PathChunk *chunk, const PathChunkLight *lights, int at, int step,
                        Taps *own) {
    const Floats level = level_of(own),
                 inverse_share = 1.0f / floats_max(own->share, floats(1e-9f));
    Floats sums[4] = {0}, kept = floats(1);
    SIMD_UNROLL
    for (int tap = 0; tap < 9; tap++) {
        if (tap == 4) continue;
        Taps other;
        load_alike(chunk, lights, own->key, at + tap_offset(tap, step), &other);
        const Floats gap = level_of(&other) - level;
        const Floats noise = TOLERANCE * (own->light[VARIANCE] + other.light[VARIANCE]);
        const Floats weight = floats_min(other.share * inverse_share, floats(1)) *
                              (tap & 1 ? 0.135f : 0.085f) * noise / (noise + gap * gap + 1e-30f);
        kept -= weight;
        PATH_EACH_AXIS (channel)
            sums[channel] += weight * (other.light[channel] - own->light[channel]);
        sums[VARIANCE] += weight * weight * other.light[VARIANCE];
    }
    PATH_EACH_AXIS (channel) own->light[channel] += sums[channel];
    own->light[VARIANCE] = kept * kept * own->light[VARIANCE] + sums[VARIANCE];
}

// Pass 0 finds the variance. Each covers only as much as the later ones will read.
static void run_pass(PathChunk *chunk, PathRectangle area, int pass) {
    const int border = PATH_FILTER_REACH - (1 << pass);
    const PathChunkLight *from = chunk->lights[pass & 1];
    for (int y = area.top - border; y < area.bottom + border; y++)
        for (int x = area.left - border; x < area.right + border; x += SIMD_LANES)
            for (int layer = 0, at = word_at(area, x, y); layer < PATH_LAYERS; layer++) {
                Taps own;
                load_own(chunk, from, layer, at, &own);
                if (!path_any(~ints_equal(own.key, ints(PATH_NO_KEY)))) break;
                if (pass == 0)
                    find_variance(chunk, from, at, &own);
                else
                    smooth(chunk, from, at, 1 << (pass - 1), &own);
                SIMD_UNROLL
                for (int part = 0; part < 4; part++)
                    floats_store(&chunk->lights[~pass & 1][layer].light[part][at], own.light[part]);
            }
}

// Blocks have different numbers of samples, so a layer counts by its share of its pixel.
static void make_shares(const PathSheet *sheet, PathRectangle area, PathChunk *chunk) {
    float *counts = chunk->lights[0][0].light[VARIANCE]; // The next pass writes over it.
    copy_field(sheet, area, PATH_SAMPLE_COUNT, counts);
    PATH_EACH_VECTOR (at, (area.bottom - area.top + 2 * PATH_FILTER_REACH) * PATH_CHUNK_STRIDE) {
        const Floats inverse = 1.0f / floats_max(floats_load(&counts[at]), floats(1));
        for (int layer = 0; layer < PATH_LAYERS; layer++)
            floats_store(&chunk->shares[layer][at],
                         floats_load(&chunk->shares[layer][at]) * inverse);
    }
}

void path_filter(const PathSheet *sheet, PathRectangle area, PathChunk *chunk) {
    for (int layer = 0; layer < PATH_LAYERS; layer++) {
        const int first = PATH_FIRST_LAYER + layer * PATH_LAYER_FIELDS;
        copy_field(sheet, area, first + PATH_KEY, chunk->keys[layer]);
        copy_field(sheet, area, first + PATH_COUNT, chunk->shares[layer]);
        for (int part = 0; part < 4; part++)
            copy_field(sheet, area, first + PATH_LIGHT + part, chunk->lights[0][layer].light[part]);
    }
    run_pass(chunk, area, 0);
    make_shares(sheet, area, chunk);
    for (int pass = 1; pass <= PASSES; pass++) run_pass(chunk, area, pass);
}

SIMD_INLINE void add_layers(const float *pixels, ptrdiff_t stride, const PathChunk *chunk, int at,
                            Floats color[4]) {
    for (int layer = 0; layer < PATH_LAYERS; layer++) {
        const Ints key = ints_load(&chunk->keys[layer][at]),
                   is_shadow = ints_equal(key, ints(PATH_SHADOW_KEY));
        const float *albedo =
            pixels + (PATH_FIRST_LAYER + layer * PATH_LAYER_FIELDS + PATH_ALBEDO) * stride;
        Floats soft[3];
        PATH_EACH_AXIS (channel) {
            soft[channel] = floats_load(albedo + channel * stride) *
                            floats_load(&chunk->lights[~PASSES & 1][layer].light[channel][at]);
            color[channel] +=
                raycast_where(~is_shadow & ~ints_equal(key, ints(PATH_NO_KEY)), soft[channel]);
        }
        color[3] += raycast_where(is_shadow, path_luminance(soft));
    }
}

void path_read_row(const PathSheet *sheet, PathRectangle area, const PathChunk *chunk, int y,
                   float exposure, PathRow row) {
    const ptrdiff_t stride = sheet->area.right - sheet->area.left;
    PATH_EACH_VECTOR (first, area.right - area.left) {
        const float *pixels = path_sheet_at(sheet, PATH_SHARP, area.left + first, y);
        Floats color[4];
        for (int part = 0; part < 4; part++) color[part] = floats_load(pixels + part * stride);
        if (sheet->fields == PATH_FIELDS)
            add_layers(pixels, stride, chunk, word_at(area, area.left + first, y), color);
        PATH_EACH_AXIS (channel)
            floats_store(&row.of[channel][first], floats_max(color[channel] * exposure, floats(0)));
        floats_store(&row.of[3][first], floats_clamp(color[3], 0, 1));
    }
}
