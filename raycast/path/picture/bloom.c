// The glare is the mean of a pyramid of ever broader blurs, which falls off as a lens's does.
#include "raycast/path/picture/bloom.h"

#include "core/math/maths.h"

#include <stdlib.h>

// The blurs that count are from so many rows high down, so that glare is alike at any size.
enum { MOST_ROWS = 400, FEWEST_ROWS = 8 };

typedef struct {
    float *at;
    int width, height;
} Plane;

static float *word_at(Plane plane, int x, int y) {
    return &plane.at[(size_t)core_clamp(y, 0, plane.height - 1) * (size_t)plane.width +
                     (size_t)core_clamp(x, 0, plane.width - 1)];
}

static void halve(Plane from, Plane to) {
    static const float taps[4] = {0.125f, 0.375f, 0.375f, 0.125f};
    for (int y = 0; y < to.height; y++)
        for (int x = 0; x < to.width; x++) {
            float sum = 0;
            for (int tap = 0; tap < 16; tap++)
                sum += taps[tap & 3] * taps[tap >> 2] *
                       *word_at(from, 2 * x - 1 + (tap & 3), 2 * y - 1 + (tap >> 2));
            *word_at(to, x, y) = sum;
        }
}

// `to` becomes `kept` of itself, and the rest of `from`.
static void mix_doubled(Plane from, Plane to, float kept) {
    for (int y = 0; y < to.height; y++)
        for (int x = 0; x < to.width; x++) {
            const int column = x / 2 + (x & 1 ? 1 : -1), row = y / 2 + (y & 1 ? 1 : -1);
            const float broad = (9 * *word_at(from, x / 2, y / 2) + *word_at(from, column, row) +
                                 3 * (*word_at(from, column, y / 2) + *word_at(from, x / 2, row))) /
                                16;
            *word_at(to, x, y) = kept * *word_at(to, x, y) + (1 - kept) * broad;
        }
}

// `spare` has room for all the smaller planes. Gives the number of blurs in the mean.
static int blur(Plane plane, float *spare, bool counts) {
    if (plane.height < 2 * FEWEST_ROWS && counts) return 1;
    const Plane half = {spare, (plane.width + 1) / 2, (plane.height + 1) / 2};
    halve(plane, half);
    const int blurs =
        blur(half, spare + (size_t)half.width * (size_t)half.height, half.height <= MOST_ROWS);
    mix_doubled(half, plane, counts ? 1 / (float)(blurs + 1) : 0);
    return blurs + counts;
}

bool path_bloom(float *planes, int width, int height, float share) {
    const size_t count = (size_t)width * (size_t)height;
    float *glare = calloc(3 * count + 16, sizeof *glare), *alpha = planes + 3 * count;
    if (!glare) return false;
    for (float *light = planes; light < alpha; light += count) {
        for (size_t index = 0; index < count; index++)
            light[index] -= glare[index] = share * fmaxf(light[index] - 1, 0);
        blur((Plane){glare, width, height}, glare + count, false);
        for (size_t index = 0; index < count; index++) {
            light[index] += glare[index];
            alpha[index] = fmaxf(alpha[index], fminf(light[index], 1));
        }
    }
    free(glare);
    return true;
}
