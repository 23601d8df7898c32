// A texel is drawn by its light above the cap, and a place round it by the same tent that filters
// the panorama. So every direction that shows more than the cap can be drawn.
#include "raycast/path/light/highlights.h"

#include "render/panorama.h"

#include <stdlib.h>

#define CAP_OVER_MEAN 4.0

typedef struct {
    const RenderLighting *lighting;
    const CoreImage *image;
    double cap, total; // At a strength of 1. The total is of the excess, over the sphere.
} Search;

static const float *texel_at(const CoreImage *image, int x, int y) {
    const size_t row = (size_t)core_clamp(y, 0, image->height - 1);
    return &image->linear[4 * (row * (size_t)image->width +
                               (size_t)((x + image->width) % image->width))];
}

static double excess_of(const float color[3], double cap) {
    return core_max_real(color[0] - cap, 0) + core_max_real(color[1] - cap, 0) +
           core_max_real(color[2] - cap, 0);
}

// Of a texel whose middle is so far down.
static double solid_angle(const CoreImage *image, double y) {
    return core_sin_degrees(180 * y / image->height) * 2 * CORE_PI * CORE_PI / image->width /
           image->height;
}

static double sum_excess(const CoreImage *image, double cap) {
    double total = 0;
    for (int y = 0; y < image->height; y++) {
        const float *row = texel_at(image, 0, y);
        double sum = 0;
        for (size_t x = 0; x < (size_t)image->width; x++) sum += excess_of(&row[4 * x], cap);
        total += sum * solid_angle(image, y + 0.5);
    }
    return total;
}

static double tent(double share) {
    share -= floor(share);
    return share < 0.5 ? sqrt(2 * share) - 1 : 1 - sqrt(2 - 2 * share);
}

static PathHighlight highlight_near(const Search *search, int column, int row, int number) {
    const CoreImage *image = search->image;
    const double x = column + tent(0.5 + number * 0.7548776662466927);
    const double y =
        core_clamp_real(row + tent(0.5 + number * 0.5698402909980532), -0.5, image->height - 0.5);
    double color[3] = {0}, density = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int left = (int)floor(x) + (corner & 1), top = (int)floor(y) + (corner >> 1);
        const double share = (1 - fabs(x - left)) * (1 - fabs(y - top));
        const float *texel = texel_at(image, left, top);
        for (int channel = 0; channel < 3; channel++) color[channel] += share * texel[channel];
        density += share * excess_of(texel, search->cap) *
                   solid_angle(image, core_clamp(top, 0, image->height - 1) + 0.5) / search->total;
    }
    const CoreVec3 direction = render_panorama_direction(search->lighting, x + 0.5, y + 0.5);
    const double scale = search->lighting->sky_strength * solid_angle(image, y + 0.5) /
                         (CORE_PI * fmax(density, 1e-30));
    PathHighlight highlight;
    for (int axis = 0; axis < 3; axis++) {
        highlight.direction[axis] = (float)direction.at[axis];
        highlight.light[axis] = (float)(fmax(color[axis] - search->cap, 0) * scale);
    }
    return highlight;
}

static void draw_highlights(const Search *search, PathHighlight *highlights) {
    int count = 0;
    double passed = 0;
    for (int y = 0; y < search->image->height; y++) {
        const float *row = texel_at(search->image, 0, y);
        const double scale = solid_angle(search->image, y + 0.5) * PATH_HIGHLIGHTS / search->total;
        for (int x = 0; x < search->image->width; x++) {
            passed += excess_of(&row[4 * (size_t)x], search->cap) * scale;
            for (; count < PATH_HIGHLIGHTS && count + 0.5 < passed; count++)
                highlights[count] = highlight_near(search, x, y, count);
        }
    }
}

bool path_find_highlights(PathHighlights *highlights, const RenderLighting *lighting) {
    *highlights = (PathHighlights){.cap = INFINITY};
    if (lighting->sky != RENDER_PANORAMA) return true;
    Search search = {lighting, lighting->panorama, .cap = 0};
    search.cap = CAP_OVER_MEAN * sum_excess(search.image, 0) / (3 * 4 * CORE_PI);
    search.total = sum_excess(search.image, search.cap);
    if (!(search.total > 0)) return true;
    highlights->at = calloc(PATH_HIGHLIGHTS, sizeof *highlights->at);
    if (!highlights->at) return false;
    highlights->cap = (float)(search.cap * lighting->sky_strength);
    draw_highlights(&search, highlights->at);
    for (int channel = 0; channel < 3; channel++) {
        double sum = 0;
        for (int index = 0; index < PATH_HIGHLIGHTS; index++)
            sum +=
                highlights->at[index].light[channel] * fmaxf(highlights->at[index].direction[1], 0);
        highlights->on_ground[channel] = (float)(sum / PATH_HIGHLIGHTS);
    }
    return true;
}
