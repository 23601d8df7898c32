#include "core/image/heights.h"

#include "core/image/png_decoder.h"
#include "core/math/maths.h"

#include <stdlib.h>

const char *const core_heights_kinds[] = {"grey", "terrain-rgb", "terrarium", "alpha", NULL};

// In metres: the Earth's, with some to spare. A photograph read as heights is far rougher.
enum { DEEPEST = -12000, HIGHEST = 10000, MOST_MEAN_STEP = 200 };

static float height_of(const uint8_t pixel[4], VxkHeights kind) {
    const int red = pixel[0], green = pixel[1], blue = pixel[2];
    switch (kind) {
    case VXK_TERRAIN_RGB:
        return (float)((red << 16 | green << 8 | blue) - 100000) / 10;
    case VXK_TERRARIUM:
        return (float)((red << 16 | green << 8 | blue) - (1 << 23)) / 256;
    case VXK_ALPHA_HEIGHTS:
        return pixel[3];
    default: // Rec. 709's weights, in 256ths.
        return (float)(54 * red + 183 * green + 19 * blue) / 256;
    }
}

static size_t pixel_count(const CoreImage *image) {
    return (size_t)image->width * (size_t)image->height;
}

static bool is_grey(const CoreImage *image) {
    for (size_t i = 0; i < pixel_count(image); i++) {
        const uint8_t *pixel = image->rgba + 4 * i;
        if (pixel[3] && (pixel[0] != pixel[1] || pixel[1] != pixel[2])) return false;
    }
    return true;
}

static bool is_partly_clear(const CoreImage *image) {
    for (size_t i = 0; i < pixel_count(image); i++)
        if (image->rgba[4 * i + 3] % UINT8_MAX) return true;
    return false;
}

static bool is_terrain(const CoreImage *image, VxkHeights kind) {
    double steps = 0, count = 0, last = 0;
    for (size_t i = 0; i < pixel_count(image); i++) {
        if (!image->rgba[4 * i + 3]) continue;
        const double height = height_of(image->rgba + 4 * i, kind);
        if (height < DEEPEST || height > HIGHEST) return false;
        if (count++ > 0 && i % (size_t)image->width) steps += fabs(height - last);
        last = height;
    }
    // Terrain-RGB's reds are 0 to 3, as no photograph's are.
    return kind == VXK_TERRAIN_RGB || steps <= MOST_MEAN_STEP * count;
}

// Leaves it as VXK_USUAL_HEIGHTS if it is none.
static VxkHeights guess_kind(const CoreImage *image) {
    return is_grey(image)                       ? VXK_GREY_HEIGHTS
           : is_partly_clear(image)             ? VXK_ALPHA_HEIGHTS
           : is_terrain(image, VXK_TERRAIN_RGB) ? VXK_TERRAIN_RGB
           : is_terrain(image, VXK_TERRARIUM)   ? VXK_TERRARIUM
                                                : VXK_USUAL_HEIGHTS;
}

// A pixel with no data gets the lowest height, since what it holds may be anything.
static void take_values(CoreHeights *heights, CoreImage *image, VxkHeights kind, bool is_deep) {
    float lowest = INFINITY;
    for (size_t i = 0; i < pixel_count(image); i++) {
        uint8_t *pixel = image->rgba + 4 * i;
        heights->values[i] = is_deep ? (float)core_get_big(pixel, 2) : height_of(pixel, kind);
        const bool has_data = kind == VXK_ALPHA_HEIGHTS || pixel[3] || (is_deep && pixel[2]);
        pixel[3] = has_data ? UINT8_MAX : 0;
        if (has_data && heights->values[i] < lowest) lowest = heights->values[i];
    }
    for (size_t i = 0; i < pixel_count(image); i++)
        if (!image->rgba[4 * i + 3]) heights->values[i] = isfinite(lowest) ? lowest : 0;
}

static int squares_along(int side, int level) { return ((side - 1) >> level) + 1; }

static CoreHeightRange join(CoreHeightRange a, CoreHeightRange b) {
    return (CoreHeightRange){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

CoreHeightRange core_heights_of_square(const CoreHeights *heights, int level, int x, int z) {
    if (level >= CORE_HEIGHTS_MAX_LEVEL && heights->squares[CORE_HEIGHTS_MAX_LEVEL])
        return heights->squares[CORE_HEIGHTS_MAX_LEVEL][0];
    const size_t index = (size_t)z * (size_t)squares_along(heights->width, level) + (size_t)x;
    return level ? heights->squares[level][index]
                 : (CoreHeightRange){heights->values[index], heights->values[index]};
}

// Of the squares from the first to the last, both included.
static CoreHeightRange join_squares(const CoreHeights *heights, int level, int first_x, int first_z,
                                    int last_x, int last_z) {
    CoreHeightRange range = {INFINITY, -INFINITY};
    for (int z = first_z; z <= last_z; z++)
        for (int x = first_x; x <= last_x; x++)
            range = join(range, core_heights_of_square(heights, level, x, z));
    return range;
}

static bool summarise(CoreHeights *heights) {
    for (int level = 1; level <= CORE_HEIGHTS_MAX_LEVEL; level++) {
        const int width = squares_along(heights->width, level),
                  depth = squares_along(heights->depth, level),
                  last_x = (heights->width - 1) >> (level - 1),
                  last_z = (heights->depth - 1) >> (level - 1);
        CoreHeightRange *squares = calloc((size_t)width * (size_t)depth, sizeof *squares);
        if (!squares) return false;
        for (int z = 0; z < depth; z++)
            for (int x = 0; x < width; x++)
                squares[z * width + x] =
                    join_squares(heights, level - 1, 2 * x, 2 * z, core_min(2 * x + 1, last_x),
                                 core_min(2 * z + 1, last_z));
        heights->squares[level] = squares;
        heights->range = squares[0];
    }
    return true;
}

static bool decode(CoreHeights *heights, CoreHeightsCover *cover, CoreBytes *file, const char *path,
                   VxkHeights kind, int max_side, CoreError *error) {
    CoreImage *image = &cover->image;
    const bool is_deep = kind <= VXK_GREY_HEIGHTS && core_png_is_deep(*file);
    if (!(is_deep ? core_png_decode_deep : core_png_decode)(
            image, file, path, core_min(max_side, CORE_HEIGHTS_MAX_SIDE), error))
        return false;
    if (!kind) kind = is_deep ? VXK_GREY_HEIGHTS : guess_kind(image);
    cover->is_doubtful = !kind;
    cover->has_colors =
        kind == VXK_ALPHA_HEIGHTS || (kind <= VXK_GREY_HEIGHTS && !is_deep && !is_grey(image));
    heights->width = image->width;
    heights->depth = image->height;
    heights->values = calloc(pixel_count(image), sizeof *heights->values);
    if (heights->values) take_values(heights, image, kind, is_deep);
    return (heights->values && summarise(heights)) ||
           core_fail_as(error, VXK_NO_MEMORY, "%s: out of memory", path);
}

bool core_heights_decode(CoreHeights *heights, CoreHeightsCover *cover, CoreBytes *file,
                         const char *path, VxkHeights kind, int max_side, CoreError *error) {
    CoreHeightsCover own = {0};
    *heights = (CoreHeights){0};
    const bool is_decoded = decode(heights, &own, file, path, kind, max_side, error);
    if (!is_decoded) core_heights_free(heights);
    if (!is_decoded || !cover) core_image_free(&own.image);
    if (cover) *cover = is_decoded ? own : (CoreHeightsCover){0};
    return is_decoded;
}

void core_heights_free(CoreHeights *heights) {
    free(heights->values);
    for (int level = 0; level <= CORE_HEIGHTS_MAX_LEVEL; level++) free(heights->squares[level]);
    *heights = (CoreHeights){0};
}

// Rounding never takes it past either end.
static double blend(double a, double b, double share) {
    return core_clamp_real(a + (b - a) * share, core_min_real(a, b), core_max_real(a, b));
}

// NaN counts as 0.
static double hold(double at, int side) { return core_min_real(core_max_real(at, 0), side - 1); }

double core_heights_at(const CoreHeights *heights, double x, double z) {
    x = hold(x, heights->width);
    z = hold(z, heights->depth);
    const int column = (int)x, row = (int)z, across = x > column;
    const float *near = heights->values + (size_t)row * (size_t)heights->width + column;
    const float *far = z > row ? near + heights->width : near;
    return blend(blend(near[0], near[across], x - column), blend(far[0], far[across], x - column),
                 z - row);
}

CoreHeightRange core_heights_between(const CoreHeights *heights, double low_x, double low_z,
                                     double high_x, double high_z) {
    enum { MOST_SQUARES_ALONG = 3 };
    const int first_x = (int)hold(low_x, heights->width),
              first_z = (int)hold(low_z, heights->depth);
    const int last_x = (int)ceil(hold(high_x, heights->width)),
              last_z = (int)ceil(hold(high_z, heights->depth));
    int level = 0;
    while (core_max((last_x >> level) - (first_x >> level),
                    (last_z >> level) - (first_z >> level)) >= MOST_SQUARES_ALONG)
        level++;
    return join_squares(heights, level, first_x >> level, first_z >> level, last_x >> level,
                        last_z >> level);
}
