// A tile before it has its colours. One pattern of planks serves every kind of wood, and colouring
// it is many times quicker than cutting a tile.
#ifndef FORMATS_MINECRAFT_BLOCKS_PATTERN_H
#define FORMATS_MINECRAFT_BLOCKS_PATTERN_H
#include "core/cells/texture.h"

enum { FORMAT_LAYERS = 2 }; // Each pixel takes the block's colour, or its second.

typedef struct {
    CoreTile tile; // Black where the other layer is. Of side 0 if it has no pixels.
    float mean[3]; // Of its own pixels, in linear light.
    float share;   // Of all that are not holes.
    bool keeps_color;
} FormatPatternLayer;

typedef struct {
    FormatPatternLayer layers[FORMAT_LAYERS];
} FormatPattern;

// `image` is a square whose side is a power of two, and `layers` has a byte for each of its pixels.
// Holes take the mean colour, times `hole_shade`. The texels go into `store`.
bool format_pattern_create(CoreTextures *store, const CoreImage *image, const uint8_t *layers,
                           float hole_shade, FormatPattern *pattern, CoreError *error);

// Adds a tile in which each layer's mean is its colour. Bit l of `glows` makes layer l emit.
bool format_pattern_paint(const CoreTextures *store, const FormatPattern *pattern,
                          const uint32_t colors[FORMAT_LAYERS], unsigned glows,
                          CoreTextures *textures, CoreTile *tile, CoreError *error);
// Adds to `sum` the mean of the layers whose bits are set, times their share, which it gives.
float format_pattern_add_mean(const FormatPattern *pattern, const uint32_t colors[FORMAT_LAYERS],
                              unsigned layers, float sum[3]);
#endif
