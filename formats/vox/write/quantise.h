// Fits any number of materials into the 255 colours of a .vox file.
#ifndef FORMATS_VOX_WRITE_QUANTISE_H
#define FORMATS_VOX_WRITE_QUANTISE_H
#include "core/cells/material.h"

enum { FORMAT_USABLE_COLORS = 255 };

typedef struct {
    uint8_t index_of[CORE_MAX_MATERIALS];          // From 1, for each material in use.
    CoreMaterial colors[FORMAT_USABLE_COLORS + 1]; // By index. They have no names.
    int count;
    bool is_exact; // Only materials that look the same share an index.
} FormatVoxPalette;

// `cells` counts the cells of each material, and common ones change least. Opaque, clear and
// glowing materials never share an index. False when out of memory.
bool format_quantise(const CorePalette *palette, const uint32_t *cells, FormatVoxPalette *result);
#endif
