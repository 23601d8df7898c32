// Adds up the samples of a block of pixels, and judges how many it needs.
//
// They come in rounds, each as long as all before it. The gap between a round and those before it
// measures the error. That looks at no other block, so a region is drawn as in the whole picture.
#include "raycast/path/picture/kernels.h"
#include "raycast/path/walk/stages.h"
#include "raycast/shade/tone.h"

enum { FIRST_ROUND = 8, MOST_SAMPLES = 1024, MOST_UNBIASED_SAMPLES = 4096 };
#define IGNORED_LAMPLIGHT 0.003f // Of all the block's light.
#define WANTED_ERROR 1.1f        // In steps of 8 bits, as the root of the block's mean square.
// The filter divides the soft light's variance by so much, on a wide plane.
#define FILTER_GAIN 14.0f

// The brightness of each pixel, in three parts that have noise of their own.
typedef struct {
    _Alignas(64) float sharp[PATH_BLOCK_PIXELS], albedo[PATH_BLOCK_PIXELS], soft[PATH_BLOCK_PIXELS];
} Totals;

typedef struct {
    _Alignas(64) float of[PATH_FIELDS][PATH_BLOCK_PIXELS];
    Totals totals;
    int count; // Of samples, in each pixel.
    bool ignores_lamps;
} Sums;

SIMD_INLINE void add(float *to, Floats v) { floats_store(to, floats_load(to) + v); }

// Gives the lanes that found no layer.
SIMD_INLINE Ints add_to_layers(Sums *sums, int pixel, Ints key, const Floats albedo[3],
                               const Floats light[3]) {
    const Floats level = light[0] + light[1] + light[2];
    Ints rest = ~ints_equal(key, ints(PATH_NO_KEY));
    for (int layer = 0; layer < PATH_LAYERS && path_any(rest); layer++) {
        float(*fields)[PATH_BLOCK_PIXELS] = &sums->of[PATH_FIRST_LAYER + layer * PATH_LAYER_FIELDS];
        const Ints held = ints_load(&fields[PATH_KEY][pixel]);
        const Ints lanes = rest & (ints_equal(held, key) | ints_equal(held, ints(PATH_NO_KEY)));
        rest &= ~lanes;
        ints_store(&fields[PATH_KEY][pixel], held | (lanes & key));
        add(&fields[PATH_COUNT][pixel], raycast_where(lanes, floats(1)));
        add(&fields[PATH_SQUARE][pixel], raycast_where(lanes, level * level));
        PATH_EACH_AXIS (channel) {
            add(&fields[PATH_ALBEDO + channel][pixel], raycast_where(lanes, albedo[channel]));
            add(&fields[PATH_LIGHT + channel][pixel], raycast_where(lanes, light[channel]));
        }
    }
    return rest;
}

SIMD_INLINE void add_samples(const PathSamples *samples, int first, bool has_layers, Sums *sums) {
    const int pixel = first % PATH_BLOCK_PIXELS;
    const Ints key = ints_load(&samples->key[first]),
               is_shadow = ints_equal(key, ints(PATH_SHADOW_KEY));
    Floats albedo[3], light[3], sharp[3], soft[3];
    PATH_LOAD(samples->albedo, first, albedo);
    PATH_EACH_AXIS (channel)
        light[channel] = floats_load(&samples->light[channel][PATH_SETTLED + first]);
    const Ints is_unfiltered =
        has_layers ? add_to_layers(sums, pixel, key, albedo, light) : ints(-1);
    PATH_EACH_AXIS (channel) {
        const Floats product = albedo[channel] * light[channel];
        sharp[channel] =
            floats_load(&samples->light[channel][first]) + raycast_where(is_unfiltered, product);
        soft[channel] = raycast_where(~is_unfiltered, product);
        add(&sums->of[PATH_SHARP + channel][pixel], raycast_where(~is_shadow, sharp[channel]));
    }
    const Floats alpha = floats_load(&samples->alpha[first]), level = path_luminance(sharp);
    add(&sums->of[PATH_ALPHA][pixel], alpha + raycast_where(is_shadow, level));
    // What shows through is taken to be a light grey.
    add(&sums->totals.sharp[pixel],
        floats_select(is_shadow, -0.5f * level, level) + 0.5f * (1.0f - alpha));
    const Floats sign = floats_select(is_shadow, floats(-0.5f), floats(1));
    add(&sums->totals.albedo[pixel], raycast_where(~is_unfiltered, sign * path_luminance(albedo)));
    add(&sums->totals.soft[pixel], sign * path_luminance(soft));
}

// By day, most of a landscape's lamps are faint or buried, and aiming at them costs more than all
// else. The first batch tells whether they matter here.
static bool can_ignore_lamps(const PathWorker *worker, const Sums *sums) {
    float light = 0;
    for (int pixel = 0; pixel < PATH_BLOCK_PIXELS; pixel++)
        light += sums->totals.sharp[pixel] + sums->totals.soft[pixel];
    return (float)worker->lamplight <
           IGNORED_LAMPLIGHT * PATH_TALLY_UNIT * worker->frame->exposure * light;
}

static void add_round(PathWorker *worker, PathBlock block, int end, bool has_layers, Sums *sums) {
    while (sums->count < end && !worker->tracer.reader.is_starved) {
        block.first_sample = sums->count;
        block.samples = core_min(end - sums->count, sums->count ? PATH_BATCH_SAMPLES : FIRST_ROUND);
        block.ignores_lamps = sums->ignores_lamps;
        path_trace_block(worker, &block);
        PATH_EACH_VECTOR (first, block.samples * PATH_BLOCK_PIXELS)
            add_samples(&worker->samples, first, has_layers, sums);
        if (sums->count == 0) sums->ignores_lamps = can_ignore_lamps(worker, sums);
        sums->count += block.samples;
    }
}

// The share of the soft light's variance that the filter will leave, by how many of the pixels that
// it first mixes are on one plane.
static float left_by_filter(const Sums *sums) {
    const float *keys = sums->of[PATH_FIRST_LAYER + PATH_KEY];
    int alike = 0, pairs = 0;
    for (int pixel = 0; pixel + 2 * PATH_BLOCK_SIDE + 2 < PATH_BLOCK_PIXELS; pixel++)
        for (int apart = 2; apart <= 2 * PATH_BLOCK_SIDE; apart *= PATH_BLOCK_SIDE, pairs++)
            alike += core_float_bits(keys[pixel]) == core_float_bits(keys[pixel + apart]);
    const float share = (float)alike / (float)pairs;
    return 1 / (2 + (FILTER_GAIN - 2) * share * share);
}

// The mean square of the error, in steps of 8 bits. `half` is the totals of the first half.
static float measure_error(const Sums *sums, const Totals *half, float exposure) {
    const Totals *all = &sums->totals;
    const float scale = exposure / (float)sums->count, left = left_by_filter(sums);
    _Alignas(64) float squares[PATH_BLOCK_PIXELS];
    PATH_EACH_VECTOR (pixel, PATH_BLOCK_PIXELS) {
        const Floats sharp = floats_load(&all->sharp[pixel]),
                     albedo = floats_load(&all->albedo[pixel]),
                     soft = floats_load(&all->soft[pixel]);
        const Floats light = soft / floats_max(albedo, floats(1e-6f));
        const Floats of_albedo = (albedo - 2.0f * floats_load(&half->albedo[pixel])) * light;
        const Floats of_sharp = sharp - 2.0f * floats_load(&half->sharp[pixel]) + of_albedo;
        const Floats of_soft = soft - 2.0f * floats_load(&half->soft[pixel]) - of_albedo;
        const Floats error = floats_sqrt(of_sharp * of_sharp + left * of_soft * of_soft) * scale;
        const Floats mean = (sharp + soft) * scale + 0.003f;
        const Floats steps =
            127.5f * (raycast_tone_curve(mean + error) -
                      raycast_tone_curve(floats_max(mean - error, floats(0.003f))));
        floats_store(&squares[pixel], steps * steps);
    }
    float total = 0;
    for (int pixel = 0; pixel < PATH_BLOCK_PIXELS; pixel++) total += squares[pixel];
    return total / PATH_BLOCK_PIXELS;
}

static void take_means(Sums *sums, bool has_layers) {
    const float scale = 1 / (float)sums->count;
    PATH_EACH_VECTOR (pixel, PATH_BLOCK_PIXELS) {
        for (int field = PATH_SHARP; field <= PATH_ALPHA; field++)
            floats_store(&sums->of[field][pixel],
                         floats_load(&sums->of[field][pixel]) / (float)sums->count);
        floats_store(&sums->of[PATH_SAMPLE_COUNT][pixel], floats((float)sums->count));
        for (int layer = 0; has_layers && layer < PATH_LAYERS; layer++) {
            float(*fields)[PATH_BLOCK_PIXELS] =
                &sums->of[PATH_FIRST_LAYER + layer * PATH_LAYER_FIELDS];
            const Floats inverse =
                1.0f / floats_max(floats_load(&fields[PATH_COUNT][pixel]), floats(1));
            for (int field = PATH_ALBEDO; field <= PATH_SQUARE; field++)
                floats_store(&fields[field][pixel],
                             floats_load(&fields[field][pixel]) *
                                 (field < PATH_LIGHT ? floats(scale) : inverse));
        }
    }
}

void path_draw_block(PathWorker *worker, const PathSheet *sheet, int left, int top) {
    const PathFrame *frame = worker->frame;
    const RenderView *view = &frame->options.view;
    const PathBlock block = {left, top, .stride = 1};
    const bool has_layers = !view->is_unbiased;
    const int most = view->is_unbiased ? MOST_UNBIASED_SAMPLES : MOST_SAMPLES;
    Sums sums = {0};
    add_round(worker, block, view->samples ? view->samples * view->samples : FIRST_ROUND,
              has_layers, &sums);
    while (!view->samples && sums.count < most && !worker->tracer.reader.is_starved) {
        const Totals half = sums.totals;
        add_round(worker, block, 2 * sums.count, has_layers, &sums);
        if (measure_error(&sums, &half, frame->exposure) < WANTED_ERROR * WANTED_ERROR) break;
    }
    if (worker->tracer.reader.is_starved) return;
    take_means(&sums, has_layers);
    for (int row = 0; row < PATH_BLOCK_SIDE; row++) {
        float *to = path_sheet_at(sheet, 0, left, top + row);
        for (int field = 0; field < sheet->fields;
             field++, to += sheet->area.right - sheet->area.left)
            memcpy(to, &sums.of[field][(size_t)row * PATH_BLOCK_SIDE],
                   PATH_BLOCK_SIDE * sizeof *to);
    }
}
