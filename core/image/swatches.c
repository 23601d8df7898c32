// Cuts the cloud of colours in two until there are enough parts, and then refines them by k-means.
#include "core/image/swatches.h"

#include "core/math/maths.h"

#include <stdlib.h>
#include <string.h>

enum { BIN_BITS = 6, BINS = 1 << 3 * BIN_BITS, REFINEMENTS = 4 };
// Two colours that lie farther apart than this would mix as speckles.
enum { MOST_MIXED_DISTANCE = 9 * 40 * 40 };

static const int weights[3] = {3, 4, 2}; // Roughly, what the eye makes of each channel.

typedef struct {
    uint64_t count, sums[3];
} Bin;

struct CoreColorTally {
    CoreSwatches exact;
    bool has_too_many;
    Bin bins[BINS];
};

CoreColorTally *core_color_tally_create(void) { return calloc(1, sizeof(CoreColorTally)); }
void core_color_tally_destroy(CoreColorTally *tally) { free(tally); }

static void note_exactly(CoreColorTally *tally, const uint8_t *pixel) {
    CoreSwatches *exact = &tally->exact;
    for (int i = 0; i < exact->count; i++)
        if (memcmp(exact->colors[i], pixel, 3) == 0) return;
    tally->has_too_many = exact->count == CORE_MOST_SWATCHES;
    if (!tally->has_too_many) memcpy(exact->colors[exact->count++], pixel, 3);
}

void core_color_tally_add(CoreColorTally *tally, const CoreImage *rgba) {
    const uint8_t *end = rgba->rgba + 4 * (size_t)rgba->width * (size_t)rgba->height;
    for (const uint8_t *pixel = rgba->rgba; pixel < end; pixel += 4) {
        if (pixel[3] < CORE_LEAST_SOLID_ALPHA) {
            tally->exact.has_holes = true;
            continue;
        }
        if (!tally->has_too_many && (pixel == rgba->rgba || memcmp(pixel, pixel - 4, 4) != 0))
            note_exactly(tally, pixel);
        int index = 0;
        for (int i = 0; i < 3; i++) index = index << BIN_BITS | pixel[i] >> (8 - BIN_BITS);
        Bin *bin = &tally->bins[index];
        bin->count++;
        for (int i = 0; i < 3; i++) bin->sums[i] += pixel[i];
    }
}

typedef struct {
    uint8_t color[3];
    float weight;
} Point;

typedef struct {
    double weight, sums[3], squares[3];
} Moments;

typedef struct {
    Point *first, *end;
    Moments moments;
} Cluster;

static void add_point(Moments *moments, const Point *point) {
    moments->weight += point->weight;
    for (int i = 0; i < 3; i++) {
        const double weighted = (double)point->weight * point->color[i];
        moments->sums[i] += weighted;
        moments->squares[i] += weighted * point->color[i];
    }
}

static void take_mean(const Moments *moments, uint8_t color[3]) {
    for (int i = 0; i < 3 && moments->weight > 0; i++)
        color[i] = (uint8_t)lround(moments->sums[i] / moments->weight);
}

static double spread_along(const Moments *moments, int channel) {
    const double sum = moments->sums[channel];
    return weights[channel] * (moments->squares[channel] - sum * sum / moments->weight);
}

static Cluster cluster_of(Point *first, Point *end) {
    Cluster cluster = {.first = first, .end = end};
    for (const Point *point = first; point < end; point++) add_point(&cluster.moments, point);
    return cluster;
}

// At the mean of the widest channel of any cluster. False if each is one point.
static bool split_widest(Cluster *clusters, int count) {
    Cluster *widest = NULL;
    int channel = 0;
    for (Cluster *cluster = clusters; cluster < clusters + count; cluster++)
        for (int i = 0; i < 3 && cluster->end - cluster->first > 1; i++)
            if (!widest ||
                spread_along(&cluster->moments, i) > spread_along(&widest->moments, channel)) {
                widest = cluster;
                channel = i;
            }
    if (!widest) return false;
    const double mean = widest->moments.sums[channel] / widest->moments.weight;
    Point *middle = widest->first;
    for (Point *point = widest->first; point < widest->end; point++) {
        if (point->color[channel] > mean) continue;
        const Point lower = *point;
        *point = *middle;
        *middle++ = lower;
    }
    if (middle == widest->first || middle == widest->end) return false;
    clusters[count] = cluster_of(middle, widest->end);
    *widest = cluster_of(widest->first, middle);
    return true;
}

static int distance_to(const uint8_t swatch[3], const int color[3]) {
    int distance = 0;
    for (int i = 0; i < 3; i++)
        distance += weights[i] * (swatch[i] - color[i]) * (swatch[i] - color[i]);
    return distance;
}

static int find_nearest(const CoreSwatches *swatches, const int color[3], int skipped) {
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < swatches->count; i++) {
        const int distance = distance_to(swatches->colors[i], color);
        if (distance >= least || i == skipped) continue;
        least = distance;
        nearest = i;
    }
    return nearest;
}

static void refine(CoreSwatches *swatches, const Point *first, const Point *end) {
    Moments moments[CORE_MOST_SWATCHES] = {0};
    for (const Point *point = first; point < end; point++) {
        const int color[3] = {point->color[0], point->color[1], point->color[2]};
        add_point(&moments[find_nearest(swatches, color, -1)], point);
    }
    for (int i = 0; i < swatches->count; i++) take_mean(&moments[i], swatches->colors[i]);
}

// The root of a bin's count is its weight, or a wide sky would leave small things no colours.
static Point *list_points(const CoreColorTally *tally, Point *end) {
    for (const Bin *bin = tally->bins; bin < tally->bins + BINS; bin++) {
        if (bin->count == 0) continue;
        for (int i = 0; i < 3; i++)
            end->color[i] = (uint8_t)((bin->sums[i] + bin->count / 2) / bin->count);
        end++->weight = sqrtf((float)bin->count);
    }
    return end;
}

bool core_color_tally_choose(const CoreColorTally *tally, CoreSwatches *swatches) {
    *swatches = tally->exact;
    swatches->count = core_max(swatches->count, 1);
    if (!tally->has_too_many) return true;
    Point *points = malloc(BINS * sizeof *points);
    if (!points) return false;
    Point *end = list_points(tally, points);
    Cluster clusters[CORE_MOST_SWATCHES] = {cluster_of(points, end)};
    swatches->count = 1;
    while (swatches->count < CORE_MOST_SWATCHES && split_widest(clusters, swatches->count))
        swatches->count++;
    for (int i = 0; i < swatches->count; i++) take_mean(&clusters[i].moments, swatches->colors[i]);
    for (int i = 0; i < REFINEMENTS; i++) refine(swatches, points, end);
    free(points);
    return true;
}

CoreSwatchMix core_swatches_mix(const CoreSwatches *swatches, const uint8_t color[3]) {
    const int wanted[3] = {color[0], color[1], color[2]};
    const int nearest = find_nearest(swatches, wanted, -1);
    const uint8_t *from = swatches->colors[nearest];
    int beyond[3];
    for (int i = 0; i < 3; i++) beyond[i] = 3 * wanted[i] - 2 * from[i];
    const int other = find_nearest(swatches, beyond, nearest);
    const uint8_t *to = swatches->colors[other];
    const int length = distance_to(to, (const int[]){from[0], from[1], from[2]});
    int along = 0;
    for (int i = 0; i < 3; i++) along += weights[i] * (wanted[i] - from[i]) * (to[i] - from[i]);
    const bool mixes = along > 0 && length <= MOST_MIXED_DISTANCE;
    return (CoreSwatchMix){(uint8_t)nearest, (uint8_t)other,
                           (uint8_t)(mixes ? core_min(64 * along / length, 64) : 0)};
}
