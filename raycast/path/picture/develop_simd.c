// From linear light to the pixels of an image.
#include "raycast/path/picture/kernels.h"
#include "raycast/path/walk/vectors.h"
#include "raycast/shade/tone.h"

// A screen clips each channel alone, which would turn a bright orange yellow. So from here up,
// light levels off with its hue kept, and only pales.
#define SHOULDER 1.4f
#define HALF_PALE 14.0f

SIMD_INLINE void keep_hue(Floats color[3]) {
    const Floats brightest = floats_max(path_brightest(color), floats(SHOULDER)),
                 over = brightest - SHOULDER;
    const float room = RAYCAST_WHITE - SHOULDER;
    const Floats level = SHOULDER + room * over / (over + room), paling = over / (over + HALF_PALE);
    PATH_EACH_AXIS (channel)
        color[channel] = floats_mix(color[channel] * (level / brightest), level, paling * paling);
}

static void develop_bytes(const RenderView *view, PathRow row, int count, uint8_t *rgba) {
    const bool is_opaque = view->background != RENDER_BACKGROUND_TRANSPARENT;
    PATH_EACH_VECTOR (first, count) {
        const Floats alpha = floats_load(&row.of[3][first]);
        const Ints cover = ints_round(255.0f * alpha);
        Floats color[3];
        PATH_EACH_AXIS (channel)
            color[channel] =
                floats_min(floats_load(&row.of[channel][first]) / floats_max(alpha, floats(1e-3f)),
                           floats(1e9f));
        keep_hue(color);
        Uints words = (Uints)(is_opaque ? ints(255) : cover) << 24;
        PATH_EACH_AXIS (channel) {
            const float behind = (float)(view->background_color >> (16 - 8 * channel) & 0xff);
            const Floats own = 255.0f * raycast_tone_curve(color[channel]);
            const Ints byte = is_opaque ? ints_round(floats_mix(floats(behind), own, alpha))
                                        : ints_round(own) & ints_less(ints(0), cover);
            words |= (Uints)ints_min(byte, ints(255)) << 8 * channel;
        }
        memcpy(rgba + 4 * (size_t)first, &words, 4 * (size_t)core_min(count - first, SIMD_LANES));
    }
}

static void develop_floats(const RenderView *view, PathRow row, int count, float *linear) {
    const bool is_opaque = view->background != RENDER_BACKGROUND_TRANSPARENT;
    float behind[3] = {0};
    for (int channel = 0; view->background == RENDER_BACKGROUND_COLOR && channel < 3; channel++)
        behind[channel] = (float)core_linear_from_srgb(
            (view->background_color >> (16 - 8 * channel) & 0xff) / 255.0);
    for (int x = 0; x < count; x++, linear += 4) {
        PATH_EACH_AXIS (channel)
            linear[channel] = row.of[channel][x] + (1 - row.of[3][x]) * behind[channel];
        linear[3] = is_opaque ? 1 : row.of[3][x];
    }
}

void path_develop(const RenderView *view, PathRow row, int count, CoreImage *image, int x, int y) {
    const size_t word = 4 * ((size_t)y * (size_t)image->width + (size_t)x);
    if (image->format == CORE_IMAGE_LINEAR)
        develop_floats(view, row, count, image->linear + word);
    else
        develop_bytes(view, row, count, image->rgba + word);
}
