// The heights that a picture holds, in its own units: levels of grey, or metres.
#ifndef CORE_IMAGE_HEIGHTS_H
#define CORE_IMAGE_HEIGHTS_H
#include "core/base/bytes.h"
#include "core/image/image.h"

enum { CORE_HEIGHTS_MAX_LEVEL = 13, CORE_HEIGHTS_MAX_SIDE = 1 << CORE_HEIGHTS_MAX_LEVEL };

// As people write each VxkHeights after the first. Ends in NULL.
extern const char *const core_heights_kinds[];

typedef struct {
    float low, high;
} CoreHeightRange;

// x runs along the picture's rows, and z down them.
typedef struct CoreHeights {
    int width, depth;
    float *values;
    CoreHeightRange range;
    CoreHeightRange *squares[CORE_HEIGHTS_MAX_LEVEL + 1]; // Of each side 2^level from 2 up.
} CoreHeights;

// What else the picture tells.
typedef struct {
    // Its pixels. Alpha is 0 where it has no data, and otherwise 255. The caller frees it.
    CoreImage image;
    bool has_colors;  // Those of the pixels are the land's, and no code for its heights.
    bool is_doubtful; // It is of no known kind, so its brightness was taken.
} CoreHeightsCover;

// As core_png_decode. `cover` may be NULL. Both are {0} after a failure.
bool core_heights_decode(CoreHeights *heights, CoreHeightsCover *cover, CoreBytes *file,
                         const char *path, VxkHeights kind, int max_side, CoreError *error);
void core_heights_free(CoreHeights *heights); // Accepts {0}.

// Of the square of pixels of side 2^level that is so many across and down. It must hold a pixel.
CoreHeightRange core_heights_of_square(const CoreHeights *heights, int level, int x, int z);

// Straight from pixel to pixel, and level past the edges. Pixels are at whole numbers.
double core_heights_at(const CoreHeights *heights, double x, double z);
// Holds that everywhere from the first place to the second.
CoreHeightRange core_heights_between(const CoreHeights *heights, double low_x, double low_z,
                                     double high_x, double high_z);
#endif
