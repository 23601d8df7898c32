#include "app/sound/synth.h"

#include "app/sound/recipes.h"
#include "core/math/maths.h"

#include <stdlib.h>

#define LEAST_ATTACK 0.001 // Seconds. A sudden start would click.
#define GRAIN_FADE 0.993   // The share of a crackle's grain that is left after a sample.
#define LOW_PASS_Q 0.7

enum { CONTROL_SAMPLES = 16 }; // Pitch, filter and loudness are worked out this often.

typedef struct {
    double step; // Waves a sample.
    double loudness, cutoff;
    double phase, grain, band, low;
    uint64_t chance;
} Oscillator;

// A parabola through the three points, in octaves.
static double glide(const float points[3], double time) {
    double first = log2((double)points[0]);
    double middle = points[1] > 0 ? log2((double)points[1]) : first;
    double last = points[2] > 0 ? log2((double)points[2]) : middle;
    return exp2(first * (1 - time) * (1 - 2 * time) + middle * 4 * time * (1 - time) +
                last * time * (2 * time - 1));
}

// `time` runs from 0 to 1.
static void tune(Oscillator *oscillator, const AppLayer *layer, double time) {
    double wobble = sin(2 * CORE_PI * layer->wobble * layer->length * time);
    double attack = fmax(layer->attack, LEAST_ATTACK / layer->length);
    double envelope = time < attack ? time / attack : pow((1 - time) / (1 - attack), layer->decay);
    oscillator->loudness = envelope * (1 - layer->tremolo * (1 + wobble) / 2);
    if (layer->pitch[0] > 0)
        oscillator->step =
            glide(layer->pitch, time) * (1 + layer->vibrato * wobble) / APP_SOUND_RATE;
    if (layer->filter[0] > 0)
        oscillator->cutoff = tan(CORE_PI * fmin(glide(layer->filter, time) / APP_SOUND_RATE, 0.45));
}

static double noise(Oscillator *oscillator) {
    return (double)(core_mix64(++oscillator->chance) >> 11) * 0x1p-52 - 1;
}

static double oscillate(Oscillator *oscillator, AppWave wave) {
    double phase = oscillator->phase += oscillator->step - floor(oscillator->phase);
    phase -= floor(phase);
    switch (wave) {
    case APP_WAVE_NOISE:
        return noise(oscillator);
    case APP_WAVE_CRACKLE:
        oscillator->grain *= GRAIN_FADE;
        if (fabs(noise(oscillator)) < oscillator->step)
            oscillator->grain = 1 + noise(oscillator) / 2;
        return oscillator->grain * noise(oscillator);
    case APP_WAVE_SINE:
        return sin(2 * CORE_PI * phase);
    case APP_WAVE_TRIANGLE:
        return 4 * fabs(phase - 0.5) - 1;
    case APP_WAVE_SQUARE:
        return phase < 0.5 ? 1 : -1;
    default:
        return 2 * phase - 1;
    }
}

// A state-variable filter with trapezoidal integrators, which is stable at any cutoff.
static double filter(Oscillator *oscillator, double sharpness, double input) {
    double cutoff = oscillator->cutoff, damping = 1 / (sharpness > 0 ? sharpness : LOW_PASS_Q);
    double band =
        (oscillator->band + cutoff * (input - oscillator->low)) / (1 + cutoff * (cutoff + damping));
    double low = oscillator->low + cutoff * band;
    oscillator->band = 2 * band - oscillator->band;
    oscillator->low = 2 * low - oscillator->low;
    return sharpness > 0 ? band : low;
}

static size_t samples_in(double seconds) { return (size_t)(seconds * APP_SOUND_RATE); }

float app_scale_for_peak(const float *wave, size_t count, float peak) {
    float most = 1e-9f;
    for (size_t i = 0; i < count; i++) most = fmaxf(most, fabsf(wave[i]));
    return peak / most;
}

static void add_layer(const AppLayer *layer, uint64_t seed, float *scratch, float *sum) {
    Oscillator oscillator = {.chance = core_mix64(seed)};
    size_t count = samples_in(layer->length);
    for (size_t i = 0; i < count; i++) {
        if (i % CONTROL_SAMPLES == 0) tune(&oscillator, layer, (double)i / (double)count);
        double value = oscillate(&oscillator, layer->wave);
        if (layer->filter[0] > 0) value = filter(&oscillator, layer->sharpness, value);
        scratch[i] = (float)(value * oscillator.loudness);
    }
    float scale = app_scale_for_peak(scratch, count, layer->gain);
    for (size_t i = 0; i < count; i++) sum[samples_in(layer->start) + i] += scratch[i] * scale;
}

AppSamples app_synthesise(GdlSound sound) {
    const AppRecipe *recipe = &app_sound_recipes[sound];
    const AppLayer *layers = recipe->layers;
    size_t count = 1, layer_count = 0;
    for (; layer_count < APP_SOUND_LAYERS && layers[layer_count].length > 0; layer_count++) {
        size_t end = samples_in(layers[layer_count].start) + samples_in(layers[layer_count].length);
        if (end >= count) count = end + 1;
    }
    float *sum = calloc(2 * count, sizeof *sum);
    AppSample *samples = sum ? malloc(count * sizeof *samples) : NULL;
    if (samples) {
        for (size_t i = 0; i < layer_count; i++)
            add_layer(&layers[i], (uint64_t)sound * APP_SOUND_LAYERS + i, sum + count, sum);
        float scale = app_scale_for_peak(sum, count, recipe->peak * INT16_MAX);
        for (size_t i = 0; i < count; i++)
            samples[i].left = samples[i].right = (int16_t)(sum[i] * scale);
    }
    free(sum);
    return (AppSamples){samples, samples ? count : 0};
}

static int16_t between(int16_t a, int16_t b, double fraction) {
    return (int16_t)(a + (b - a) * fraction);
}

AppSamples app_change_pitch(AppSamples samples, double pitch) {
    size_t count = samples.count < 2 ? 0 : (size_t)((double)(samples.count - 2) / pitch);
    AppSample *changed = calloc(count + 1, sizeof *changed);
    for (size_t i = 0; changed && i < count; i++) {
        double place = (double)i * pitch, fraction = place - floor(place);
        const AppSample *pair = &samples.at[(size_t)place];
        changed[i] = (AppSample){between(pair[0].left, pair[1].left, fraction),
                                 between(pair[0].right, pair[1].right, fraction)};
    }
    return (AppSamples){changed, changed ? count + 1 : 0};
}
