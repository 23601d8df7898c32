// A few colours that stand for all those of some pictures.
#ifndef CORE_IMAGE_SWATCHES_H
#define CORE_IMAGE_SWATCHES_H
#include "core/image/image.h"

enum { CORE_MOST_SWATCHES = 255, CORE_LEAST_SOLID_ALPHA = 128 }; // A GIF keeps one for no colour.

typedef struct {
    int count; // At least 1.
    uint8_t colors[CORE_MOST_SWATCHES][3];
    bool has_holes; // Some pixel is less than half opaque.
} CoreSwatches;

// Takes 9 MB, however many pictures it sees.
typedef struct CoreColorTally CoreColorTally;

CoreColorTally *core_color_tally_create(void); // NULL when out of memory.
void core_color_tally_destroy(CoreColorTally *tally);
void core_color_tally_add(CoreColorTally *tally, const CoreImage *rgba);
// The very colours, if they are few enough. False when out of memory.
bool core_color_tally_choose(const CoreColorTally *tally, CoreSwatches *swatches);

// A colour as one swatch, with so many 64ths of another mixed in.
typedef struct {
    uint8_t nearest, other, share;
} CoreSwatchMix;

CoreSwatchMix core_swatches_mix(const CoreSwatches *swatches, const uint8_t color[3]);
#endif
