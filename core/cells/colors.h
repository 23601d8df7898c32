// Makes materials of a picture's or a texture's colours, which may be more than a palette holds.
#ifndef CORE_CELLS_COLORS_H
#define CORE_CELLS_COLORS_H
#include "core/cells/grid.h"
#include "core/image/image.h"

enum { CORE_MOST_IMPORTED_COLORS = 8192 };

// Finds how many low bits of each channel must go for there to be no more than that. Starts as {0}.
typedef struct {
    int dropped_bits;
    int count;
    uint32_t slots[4 * CORE_MOST_IMPORTED_COLORS]; // Each rounded key, plus 1.
} CoreColorRounding;

// A key is 0xRRGGBB, under 7 bits that tell apart those with other looks. Show it every key first.
void core_rounding_add(CoreColorRounding *rounding, uint32_t key);
uint32_t core_rounded_color(const CoreColorRounding *rounding, uint32_t color);

// A grid from (0, 0, 0) and one cell high, with a matte material for each pixel, or air for one
// that is less than half opaque. x runs along the rows, and z down them.
bool core_grid_from_picture(CoreGrid *grid, const CoreImage *picture, CorePalette *palette,
                            CoreError *error);
#endif
